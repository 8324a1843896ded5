// The address bar says what is shown, so links, reloading and the back button all take one path.

import { belowRoot, root } from "../link/root.js";
import { state } from "../link/state.js";
import { closeDialog, request } from "./dialogs.js";

/** @type {() => void} */
let arrive = () => {};

/** @param {() => void} handler shows what the address asks for */
export function onArrival(handler) {
  arrive = handler;
  addEventListener("popstate", () => (closeDialog(), arrive()));
}

/** @param {string} path @param {{replace?: boolean, entered?: boolean}} how */
export function go(path, { replace = false, entered = false } = {}) {
  const same = root + path === location.pathname + location.search;
  history[replace || same ? "replaceState" : "pushState"]({ entered }, "", root + path);
  closeDialog();
  arrive();
}

/** @param {string} name */
export const roomPath = (name) => `/room/${encodeURIComponent(name)}`;
/** @param {string} run @param {number} [seconds] */
export const runPath = (run, seconds) => `/run/${run}${seconds ? `?at=${seconds}` : ""}`;

/**
 * Makes a request that enters a room, and goes there.
 * @param {string} type @param {object} fields
 */
export async function enter(type, fields) {
  const reply = await request(type, fields);
  const run = state.room?.run;
  if (reply) go(run ? runPath(run) : roomPath(reply.room), { entered: true });
}

// A plain click on one of our own links keeps the connection.
addEventListener("click", (event) => {
  const link = event.target instanceof Element && event.target.closest("a");
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) return;
  event.preventDefault();
  go(belowRoot(link.pathname) + link.search);
});
