// What the browser remembers. The token stands for the person, and the name is for a server that
// has forgotten them. Every tab has both.
// The ticket stands for one tab's seat, and the password lasts as long as that tab.

/** @typedef {"token" | "old token" | "name" | "ticket" | "password"} Secret */

/** @type {Partial<Record<Secret, string>>} */
const inMemory = {};

/** @param {Secret} name */
const storageOf = (name) =>
  name === "ticket" || name === "password" ? sessionStorage : localStorage;

// A browser that is set to keep nothing throws, and then a secret lasts until the page is left.

/** @param {Secret} name */
export function recall(name) {
  try {
    return storageOf(name).getItem(name) || undefined;
  } catch {
    return inMemory[name] || undefined;
  }
}

/** @param {Secret} name @param {string} value */
export function remember(name, value) {
  try {
    storageOf(name).setItem(name, value);
  } catch {
    inMemory[name] = value;
  }
}
