// Dialogs and toasts.

import { ask } from "../link/link.js";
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

/**
 * Makes a request, and shows why if it is refused.
 * @param {string} type @param {object} [fields]
 */
export async function request(type, fields) {
  const reply = await ask(type, fields);
  if (reply.type !== "ok") toast(reply.message);
  return reply.type === "ok" ? reply : null;
}

export function closeDialog() {
  const dialog = openDialogElement();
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

/** @param {string} question @param {string} answer @param {() => unknown} run */
export function confirmThen(question, answer, run) {
  const agree = () => (closeDialog(), run());
  const dialog = openDialog(
    question,
    div("row", button(answer, agree, "y", "primary"), button("Cancel", closeDialog, "Esc")),
  );
  dialog.onkeydown = (event) => void (event.key.toLowerCase() === "y" && agree());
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
