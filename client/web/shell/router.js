// The address bar says what is shown, so links, reloading and the back button all take one path.
// What an address leaves out is in its entry of the browser's history: a Visit.

import { belowRoot, root } from "../link/root.js";
import { unstored } from "../link/secrets.js";
import { state } from "../link/state.js";
import { closeDialog, request } from "./dialogs.js";
import { toast } from "./messages.js";

/** Stands for a private room's name, which is its key, and so stays out of the address bar. */
export const PRIVATE = "~";

/** @type {() => unknown} */
let arrive = () => null;
let entering = false;

/** @param {() => unknown} handler shows what the address asks for */
export function onArrival(handler) {
  arrive = handler;
  addEventListener("popstate", () => (closeDialog(), toast(""), arrive()));
}

/** @returns {Visit} */
export const visit = () => history.state ?? {};

/** @param {Visit} facts @param {string} [path] in place of the address */
export function noteVisit(facts, path) {
  const next = { ...visit(), ...facts, unstored };
  if (path || JSON.stringify(next) !== JSON.stringify(visit()))
    history.replaceState(next, "", path && root + path);
}

/** @param {string} path @param {{replace?: boolean} & Visit} how */
export function go(path, { replace = false, ...facts } = {}) {
  const same = root + path === location.pathname + location.search;
  const stays = replace || (facts.room_id ? facts.room_id === visit().room_id : same);
  history[stays ? "replaceState" : "pushState"]({ ...facts, unstored }, "", root + path);
  closeDialog();
  if (!replace && !entering) toast("");
  return arrive();
}

/** @param {string} name */
export const roomPath = (name) => `/room/${encodeURIComponent(name)}`;
/** @param {string} run @param {number} [tick] at which to stand still */
export const runPath = (run, tick) => `/run/${run}${tick === undefined ? "" : `?tick=${tick}`}`;

/** @param {Room} room */
export const pathOf = (room) => roomPath(room.private ? PRIVATE : room.room);

/** @param {Room} room @param {string} [query] */
export const goToRoom = (room, query = "") =>
  go(room.run ? runPath(room.run) : pathOf(room) + query, {
    room: room.room,
    room_id: room.room_id,
  });

/**
 * Makes a request that enters a room, and goes there. Meanwhile no other is made.
 * @param {string} type @param {object} fields
 */
export async function enter(type, fields) {
  if (entering) return;
  entering = true;
  toast("");
  if ((await request(type, fields)) && state.room) {
    // Any place in the last room is given up, and Back must not ask for it again.
    noteVisit({ plays: false, entered: false });
    await goToRoom(state.room);
  }
  entering = false;
}

// A plain click on one of our own links keeps the connection.
addEventListener("click", (event) => {
  const link = event.target instanceof Element && event.target.closest("a");
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) return;
  event.preventDefault();
  go(belowRoot(link.pathname) + link.search);
});
