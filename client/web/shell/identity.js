// Who you are here: the name, the code that is you elsewhere, and the server's password.

import { connect } from "../link/link.js";
import { recall, remember } from "../link/secrets.js";
import { state } from "../link/state.js";
import { closeDialog, copyable, toast, openDialog, request } from "./dialogs.js";
import { button, div, field, form, h } from "./dom.js";

/** What the next `hello` tries, until the server has accepted or refused it. */
let change = /** @type {{name?: string, code?: string} | null} */ (null);

/** @param {{name?: string, code?: string}} wanted */
function become(wanted) {
  change = wanted;
  connect(wanted);
}

export function onConnected() {
  if (change) {
    remember("name", state.name);
    closeDialog();
    toast(`You are ${state.name}`);
  }
  change = null;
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
  if (!change) return () => connect();
  change = null;
  toast(refusal.message);
  connect();
  return null;
}

export function openIdentity() {
  const name = h("input", {
    value: recall("name") ?? "",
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
      () => become({ name: name.value.trim() }),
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
      () => become({ code: code.value.trim() }),
      field("Code", code),
      div("row", h("button", {}, "Use this code"), own),
    ),
  );
}

export const identityLabel = () => (recall("name") ? state.name : "Pick a name");
