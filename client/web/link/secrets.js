// What the browser remembers. The token stands for the person, and the name is for a server that
// has forgotten them. Every tab has both.
// The ticket stands for one tab's seat, and the password lasts as long as that tab.

import { root } from "./root.js";

/** @typedef {"token" | "old token" | "name" | "ticket" | "password"} Secret */

/** @type {Partial<Record<Secret, string>>} */
const inMemory = {};

/** @param {Secret} name */
const storageOf = (name) =>
  name === "ticket" || name === "password" ? sessionStorage : localStorage;

/**
 * Arcades under several paths of one site share its storage.
 * @param {Secret} name
 */
const keyOf = (name) => (root ? `${root} ${name}` : name);

// A browser that is set to keep nothing throws, and then a secret lasts until the page is left.

/** @param {Secret} name */
export function recall(name) {
  try {
    return storageOf(name).getItem(keyOf(name)) || undefined;
  } catch {
    return inMemory[name] || undefined;
  }
}

/** @param {Secret} name @param {string} value */
export function remember(name, value) {
  try {
    storageOf(name).setItem(keyOf(name), value);
  } catch {
    inMemory[name] = value;
  }
}
