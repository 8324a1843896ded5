// A passing line, and a lasting one about the connection. Neither ever covers a board.

import { button, byId } from "./dom.js";
import { topDialog } from "./focus.js";

const TOAST_MS = 5000;
const [toastLine, outageLine] = [byId("toast"), byId("outage")];
let toastTimer = 0;

/** Nothing outside a dialog can be seen above it, and a room keeps a place for them. */
export function placeMessages() {
  const place = topDialog() ?? document.querySelector(".news") ?? document.body;
  if (toastLine.parentNode !== place) place.append(toastLine, outageLine);
}

/** @param {string} text */
export function toast(text) {
  placeMessages();
  toastLine.textContent = text;
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => (toastLine.textContent = ""), TOAST_MS);
}

/** @param {string} text @param {() => void} [retry] */
export function showOutage(text, retry) {
  outageLine.textContent = text;
  if (retry) outageLine.append(button("Try again", retry));
}
