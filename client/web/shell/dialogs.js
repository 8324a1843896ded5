// Dialogs and toasts, and the requests that may lead to one.

import { ask } from "../link/link.js";
import { isPlayer, isRunning, playsAlone, state } from "../link/state.js";
import { button, byId, div, h } from "./dom.js";

const TOAST_MS = 5000;
let toastTimer = 0;
const toastLine = byId("toast");

/** One that Esc has closed stays in the document until the next frame. */
export const openDialogElement = () =>
  /** @type {HTMLDialogElement | null} */ (document.querySelector("dialog[open]"));

/** @param {string} text */
export function toast(text) {
  // Nothing outside a modal dialog can be seen above it.
  (openDialogElement() ?? document.body).append(toastLine);
  toastLine.textContent = text;
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => (toastLine.textContent = ""), TOAST_MS);
}

/** The run that we froze to show a dialog, or "". */
let paused = "";
const currentRun = () => `${state.room?.room} ${state.room?.seed}`;

/**
 * A game that is played alone waits until the dialogs are closed.
 * @template T @param {() => T} open
 */
export function pauseDuring(open) {
  if (playsAlone() && isRunning() && state.frame?.length) {
    paused = currentRun();
    ask("freeze");
  }
  return open();
}

export function resumeAfterDialogs() {
  if (!paused || openDialogElement()) return;
  if (paused === currentRun() && isPlayer()) ask("resume");
  paused = "";
}

/**
 * If the server says that a request would cost the user something, they are asked first. After a
 * no, the reply's `cause` is still "cost".
 * @param {string} type @param {object} [fields]
 */
export async function askCarefully(type, fields) {
  const reply = await ask(type, { ...fields, careful: true });
  if (reply.cause !== "cost" || !(await pauseDuring(() => confirm(reply.message, "Yes"))))
    return reply;
  resumeAfterDialogs();
  return ask(type, fields);
}

/**
 * Makes a request, and shows why if it is refused.
 * @param {string} type @param {object} [fields]
 */
export async function request(type, fields) {
  const reply = await askCarefully(type, fields);
  if (reply.type !== "ok" && reply.cause !== "cost") toast(reply.message);
  return reply.type === "ok" ? reply : null;
}

export function closeDialog() {
  const dialog = openDialogElement();
  document.body.append(toastLine);
  dialog?.close();
  dialog?.remove();
}

/**
 * One at a time.
 * @param {string} title @param {import("./dom.js").Child[]} children
 */
export function openDialog(title, ...children) {
  closeDialog();
  const close = button("✕", closeDialog, "", "plain close");
  close.setAttribute("aria-label", "Close");
  const dialog = h(
    "dialog",
    { "aria-label": title },
    div("sheet", h("h2", {}, title), ...children, close),
  );
  dialog.onpointerdown = (event) => event.target === dialog && closeDialog();
  dialog.onclose = () => dialog.remove();
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}

/** @param {string} question @param {string} answer @returns {Promise<boolean>} */
export const confirm = (question, answer) =>
  new Promise((resolve) => {
    const agree = () => (closeDialog(), resolve(true));
    const dialog = openDialog(
      question,
      div("row", button(answer, agree, "y", "primary"), button("Cancel", closeDialog, "Esc")),
    );
    dialog.onkeydown = (event) => void (event.key.toLowerCase() === "y" && agree());
    dialog.addEventListener("close", () => resolve(false));
  });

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
