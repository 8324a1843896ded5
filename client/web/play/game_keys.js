// The game's own keys, whether they come from a keyboard or a finger.

import { send } from "../link/link.js";
import { actionFor, isOver, isPlayer, state } from "../link/state.js";
import { request } from "../shell/dialogs.js";

/**
 * What each key of the keyboard, or each finger, is holding.
 * @type {Map<string, string>}
 */
const held = new Map();
let tickOnScreen = 0;
let situation = "";

/** @type {Record<string, string | undefined>} */
const SIGNS = { Slash: "/", Backslash: "\\" };

/** The game's key that a US keyboard has in that place, or "". */
export function keyInPlaceOf(/** @type {KeyboardEvent} */ { code, shiftKey }) {
  const key = code.startsWith("Key") ? code.slice(3).toLowerCase() : !shiftKey && SIGNS[code];
  return key && actionFor(key) ? key : "";
}

/** @param {string} key @param {string} event */
function sendKey(key, event) {
  if (actionFor(key)?.hint) request("key", { key });
  else send({ type: "key", key, event, tick: tickOnScreen });
}

/** @param {string} key */
export const tap = (key) => isPlayer() && sendKey(key, "tap");

/** @param {string} source @param {string} key */
export function press(source, key) {
  if (!isPlayer()) return;
  if (!actionFor(key)?.hold) {
    sendKey(key, "tap");
  } else if (!held.has(source) || state.frame?.votes) {
    held.set(source, key);
    sendKey(key, "press");
  }
}

/** @param {string} source */
export function release(source) {
  const key = held.get(source);
  held.delete(source);
  if (key && isPlayer() && ![...held.values()].includes(key)) sendKey(key, "release");
}

export const releaseAll = () => [...held.keys()].forEach(release);

/**
 * A freeze or a new game lets go of every key, so one that is still down must be sent again. Says
 * whether that has just happened.
 */
export function noteFrameShown(/** @type {Frame} */ { tick, mode }) {
  tickOnScreen = tick;
  const now = [mode, isOver(), state.room?.seed, state.room?.game].join();
  if (now === situation) return false;
  situation = now;
  releaseAll();
  return true;
}
