// Who you are here: the name, the code that is you elsewhere, and the server's password.

import { ask, become, connect, ownToken, redeem } from "../link/link.js";
import { recall, remember, unstored } from "../link/secrets.js";
import { playsAlone, state } from "../link/state.js";
import { closeDialog, closing, confirm, copyable, openDialog, request } from "./dialogs.js";
import { button, div, field, form, h } from "./dom.js";
import { toast } from "./messages.js";
import { noteVisit } from "./router.js";

const FORGETFUL = "This browser stores nothing, so you are forgotten when this tab closes";
const MOODS = "Bold Brisk Calm Deft Glad Keen Lucky Merry Nimble Sly Sunny Witty".split(" ");
const BEASTS = "Badger Crane Fox Gecko Hare Heron Lynx Moth Newt Otter Owl Wren".split(" ");

/** @typedef {{token: string, name: string, guest: boolean}} Self */

let warned = false;
/** @type {{dialog: HTMLDialogElement, closed: Promise<unknown>} | null} */
let naming = null;
/** The dialog that a name was sent from. The reply waits for the disk, but `renamed` doesn't. */
let sentFrom = /** @type {HTMLDialogElement | null} */ (null);

export function onRenamed() {
  sentFrom?.close();
  remember("name", state.name);
  toast(`You are ${state.name}`);
}

export function onConnected() {
  if (state.guest && recall("name")) ask("rename", { name: recall("name") });
  if (unstored.token && !warned) toast(FORGETFUL);
  warned = true;
}

function askForPassword() {
  const wrong = Boolean(recall("password"));
  const input = h("input", { type: "password", required: true, autocomplete: "current-password" });
  const submit = () => (remember("password", input.value), closeDialog(), connect());
  openDialog(
    "This arcade has a password",
    form(
      submit,
      field("Password", input),
      wrong && h("p", { className: "bad", role: "alert" }, "That password is wrong."),
      h("button", { className: "primary" }, "Come in"),
    ),
  );
}

/**
 * Returns what tries again.
 * @param {Message} refusal of a `hello`
 */
export function onRefused({ cause }) {
  if (cause === "password") askForPassword();
  return cause === "password" ? askForPassword : connect;
}

/** @param {string} value @param {string} label */
function nameForm(value, label) {
  const input = h("input", { value, required: true, maxLength: 40, autocomplete: "nickname" });
  input.onfocus = () => input.select();
  async function submit() {
    const dialog = (sentFrom = input.closest("dialog"));
    if (await request("rename", { name: input.value.trim() })) dialog?.close();
    if (sentFrom === dialog) sentFrom = null;
  }
  return form(submit, field("Name", input), h("button", { className: "primary" }, label));
}

/** @param {string[]} words */
const anyOf = (words) => words[Math.floor(Math.random() * words.length)];

/** Only once. Whoever closes it stays a guest. */
export function askForName() {
  if (!naming) {
    const offer = `${anyOf(MOODS)} ${anyOf(BEASTS)}`;
    const dialog = openDialog("Who are you?", nameForm(offer, "Join in"));
    naming = { dialog, closed: closing(dialog) };
  }
  return naming.closed;
}

/** If that question is still open, the answer is whatever stands in it. */
export function settleName() {
  if (!naming?.dialog.open) return;
  naming.dialog.querySelector("form")?.requestSubmit();
  closeDialog();
}

/** @returns {Self[]} those whom this browser has been */
function formerSelves() {
  try {
    return JSON.parse(recall("selves") ?? "[]");
  } catch {
    return [];
  }
}

/** Whoever has something to lose is asked first, and is kept to come back to. */
async function switchTo(/** @type {Self} */ { token, name, guest }) {
  if (token === ownToken()) return toast(`You are ${name} already`);
  const { total } = await ask("runs");
  const matters = total !== 0 || !state.guest || state.entered;
  const question =
    `Become ${name}? Your runs so far stay with ${state.name}, whom you can become again here.` +
    (state.entered ? " You leave your place in this room." : "");
  if (matters && !(await confirm(question, "Yes"))) return undefined;
  // A game played alone goes with its player, so the next one starts from the lobby.
  if (playsAlone()) noteVisit({ room: undefined, room_id: undefined, plays: false }, "/");
  if (state.entered) await ask("leave", { keep: true });
  const own = matters ? [{ token: ownToken(), name: state.name, guest: state.guest }] : [];
  const others = formerSelves().filter((self) => self.token !== token && self.token !== ownToken());
  remember("selves", JSON.stringify([...own, ...others]));
  remember("name", guest ? "" : name);
  closeDialog();
  become(token);
  return toast(`You are ${name}`);
}

/** @param {string} code */
async function useCode(code) {
  const reply = await redeem(code.trim());
  return reply.type === "ok" ? switchTo(/** @type {any} */ (reply)) : toast(reply.message);
}

/** @param {HTMLElement} place */
async function showCode(place) {
  const reply = await request("code", { token: ownToken() });
  if (!reply) return;
  place.replaceChildren(copyable("Your code. Whoever has it can be you.", reply.code));
  place.querySelector("input")?.focus();
}

export function openIdentity() {
  const code = h("input", { placeholder: "4k7m-x2qp-9d0w", required: true, autocapitalize: "off" });
  const own = div(
    "",
    button("Show my code", () => showCode(own)),
  );
  let busy = false;
  async function submit() {
    if (busy) return;
    busy = true;
    await useCode(code.value);
    busy = false;
  }
  openDialog(
    "You",
    nameForm(state.guest ? "" : state.name, "Use this name"),
    h("h3", {}, "Be the same person everywhere"),
    h(
      "p",
      { className: "faint" },
      unstored.token && `${FORGETFUL}. Your code brings you back. `,
      "In a terminal, “arcade code” shows your code, and “arcade code CODE” takes one.",
    ),
    form(submit, field("Code", code), div("row", h("button", {}, "Use this code"), own)),
    ...formerSelves().map((self) => button(`Be ${self.name} again`, () => switchTo(self))),
  );
}

export const identityLabel = () => (state.guest ? "Pick a name" : state.name);
