// Dialogs, and the requests that may lead to one.

import { ask } from "../link/link.js";
import { isPlayer, isRunning, playsAlone, state } from "../link/state.js";
import { button, div, h, isTouchScreen } from "./dom.js";
import { focusBoard, isTyping, topDialog } from "./focus.js";
import { placeMessages, toast } from "./messages.js";

/** Those of which a second means something of its own. */
const REPEATABLE = ["key", "click", "say"];
/** @type {Map<string, Promise<Message | null>>} */
const underWay = new Map();
/** The run that we froze to show a dialog, or "". */
let paused = "";
/** @type {(() => void) | null} */
let refresh = null;

/** A game that is played alone waits while a dialog or a phone's keyboard is in the way. */
export function followDialogs() {
  const run = `${state.room?.room} ${state.room?.seed}`;
  const covered = topDialog() || (isTyping() && isTouchScreen());
  if (covered && paused !== run && playsAlone() && isRunning() && state.frame?.length) {
    paused = run;
    ask("freeze");
  } else if (!covered) {
    if (paused === run && isPlayer()) ask("resume");
    paused = "";
  }
  if (topDialog()) refresh?.();
  placeMessages();
}

/**
 * If the server says that a request would cost the user something, they are asked first. After a
 * no, the reply's `cause` is still "cost".
 * @param {string} type @param {object} [fields]
 */
export async function askCarefully(type, fields) {
  const reply = await ask(type, { ...fields, careful: true });
  if (reply.cause !== "cost" || !(await confirm(reply.message, "Yes"))) return reply;
  followDialogs();
  return ask(type, fields);
}

/**
 * Makes a request, unless the same is under way, and shows why if it is refused.
 * @param {string} type @param {object} [fields]
 */
export function request(type, fields) {
  const name = JSON.stringify([type, fields]);
  const answer =
    underWay.get(name) ??
    askCarefully(type, fields).then((reply) => {
      underWay.delete(name);
      if (reply.type !== "ok" && reply.cause !== "cost") toast(reply.message);
      return reply.type === "ok" ? reply : null;
    });
  if (!REPEATABLE.includes(type)) underWay.set(name, answer);
  return answer;
}

export function closeDialog() {
  while (topDialog()) topDialog()?.close();
  refresh = null;
  placeMessages();
}

/** @param {string} title @param {import("./dom.js").Child[]} children */
function addDialog(title, ...children) {
  const close = button("✕", () => dialog.close(), "", "plain close");
  close.setAttribute("aria-label", "Close");
  const dialog = h(
    "dialog",
    { "aria-label": title },
    div("sheet", h("h2", {}, title), ...children, close),
  );
  dialog.onpointerdown = (event) => event.target === dialog && dialog.close();
  dialog.oninput = () => toast("");
  dialog.onclose = () => (placeMessages(), dialog.remove());
  // A dialog gives the focus back to whatever had it.
  if (!isTyping()) focusBoard();
  document.body.append(dialog);
  dialog.showModal();
  followDialogs();
  return dialog;
}

/**
 * In place of any other.
 * @param {string} title @param {import("./dom.js").Child[]} children
 */
export const openDialog = (title, ...children) => (closeDialog(), addDialog(title, ...children));

/** @param {() => void} draw is called now, and after every change while the dialog is open */
export function keepFresh(draw) {
  refresh = draw;
  draw();
}

/** @param {HTMLDialogElement} dialog @returns {Promise<unknown>} */
export const closing = (dialog) =>
  new Promise((resolve) => dialog.addEventListener("close", resolve));

/**
 * Above any other dialog, which a no goes back to.
 * @param {string} question @param {string} answer
 */
export async function confirm(question, answer) {
  const agree = () => dialog.close("yes");
  const cancel = button("Cancel", () => dialog.close(), "Esc");
  const dialog = addDialog(question, div("row", button(answer, agree, "y", "primary"), cancel));
  dialog.onkeydown = (event) => {
    event.stopPropagation();
    if (event.key.toLowerCase() === "y") agree();
  };
  await closing(dialog);
  return dialog.returnValue === "yes";
}

/**
 * Something to hand to someone else.
 * @param {string} label @param {string} value
 */
export function copyable(label, value) {
  const input = h("input", { value, readOnly: true, onfocus: () => input.select() });
  // The newer clipboard is missing over plain http, which is how a LAN has the page.
  const copy = () => (input.select(), toast(document.execCommand("copy") ? "Copied" : "Selected"));
  return div("copyable", h("label", {}, h("small", {}, label), input), button("Copy", copy));
}
