// Who you are here: the name, the code that is you elsewhere, and the server's password.

import { ask, connect } from "../link/link.js";
import { recall, remember } from "../link/secrets.js";
import { state } from "../link/state.js";
import { closeDialog, copyable, toast, openDialog, request } from "./dialogs.js";
import { button, div, field, form, h } from "./dom.js";

/** Whether the next `hello` tries a code, until the server has accepted or refused it. */
let triesCode = false;

/** @param {string} code */
function become(code) {
  triesCode = true;
  connect(code);
}

export function onRenamed() {
  remember("name", state.guest ? "" : state.name);
  toast(`You are ${state.name}`);
}

export function onConnected() {
  if (triesCode) {
    closeDialog();
    onRenamed();
  } else if (state.guest && recall("name")) {
    ask("rename", { name: recall("name") });
  }
  triesCode = false;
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
 * Returns what tries again, unless that is under way.
 * @param {Message} refusal of a `hello`
 */
export function onRefused(refusal) {
  if (refusal.cause === "password") {
    askForPassword();
    return askForPassword;
  }
  if (!triesCode) return () => connect();
  triesCode = false;
  toast(refusal.message);
  connect();
  return null;
}

export function openIdentity() {
  const name = h("input", {
    value: state.guest ? "" : state.name,
    placeholder: state.name,
    required: true,
    maxLength: 40,
    autocomplete: "nickname",
  });
  const code = h("input", { placeholder: "4k7m-x2qp-9d0w", required: true, autocapitalize: "off" });
  const own = div(
    "",
    button("Show my code", async () => {
      const reply = await request("code", { token: recall("token") });
      if (reply) own.replaceChildren(copyable("Your code. Whoever has it can be you.", reply.code));
    }),
  );
  openDialog(
    "You",
    form(
      async () => (await request("rename", { name: name.value.trim() })) && closeDialog(),
      field("Name", name),
      h("button", { className: "primary" }, "Use this name"),
    ),
    h("h3", {}, "Be the same person everywhere"),
    h(
      "p",
      { className: "faint" },
      "In a terminal, ",
      h("code", {}, "arcade code"),
      " shows your code, and ",
      h("code", {}, "arcade code CODE"),
      " takes one.",
    ),
    form(
      () => become(code.value.trim()),
      field("Code", code),
      div("row", h("button", {}, "Use this code"), own),
    ),
  );
}

export const identityLabel = () => (state.guest ? "Pick a name" : state.name);
