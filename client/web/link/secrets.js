// What the browser remembers. All tabs share the token that stands for the person, their name,
// their former selves and the mute. Each tab has its own ticket, which stands for its seat,
// and its own password, draft of chat and way back to a room.

import { root } from "./root.js";

/**
 * @typedef {"token" | "old token" | "name" | "selves" | "muted" | "ticket" | "password" | "draft"
 *   | "left"} Secret
 */

/**
 * What a browser refuses to store goes into the tab's history, where it outlasts a reload.
 * @type {Partial<Record<Secret, string>>}
 */
export const unstored = history.state?.unstored ?? {};

/** @param {Secret} name */
const storageOf = (name) =>
  ["ticket", "password", "draft", "left"].includes(name) ? sessionStorage : localStorage;

/**
 * Arcades under several paths of one site share its storage.
 * @param {Secret} name
 */
const keyOf = (name) => (root ? `${root} ${name}` : name);

/** @param {Secret} name */
export function recall(name) {
  try {
    return (unstored[name] ?? storageOf(name).getItem(keyOf(name))) || undefined;
  } catch {
    return undefined;
  }
}

/** @param {Secret} name @param {string} value */
export function remember(name, value) {
  try {
    storageOf(name).setItem(keyOf(name), value);
    delete unstored[name];
  } catch {
    unstored[name] = value;
    history.replaceState({ ...history.state, unstored }, "");
  }
}
