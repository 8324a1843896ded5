// Moving through history. One seek is under way at a time, and the next goes to the latest wish.

import { may, state } from "../link/state.js";
import { request } from "../shell/dialogs.js";

const [SLOWEST, FASTEST] = [0.25, 8];

/** Whether the user has asked to rewind since the game last ran. */
let asked = false;
let busy = false;
/** It lasts through pauses and seeks, until the game is live. */
let speed = 1;
/** @type {number | null} */
let goal = null;
/** @type {(() => unknown) | null} */
let next = null;

/** @param {string} type @param {object} [fields] */
async function run(type, fields) {
  busy = true;
  await request(type, fields);
  while (goal !== null) {
    const tick = goal;
    if (tick !== state.frame?.tick) await request("seek", { tick });
    if (goal === tick) goal = null;
  }
  busy = false;
  const then = next;
  next = null;
  then?.();
}

/** A mere pause doesn't count: a player still steering would drift into the past. */
export function isScrubbing() {
  const { mode, tick, length } = state.frame ?? {};
  const stopped = busy || mode === "review" || (mode === "frozen" && may("rewind"));
  return stopped && !next && (asked || tick !== length || !may("steer"));
}

/** Call it with each frame. */
export function followScrubbing() {
  if (busy) return;
  if (state.frame?.mode === "live") [asked, speed] = [false, 1];
  speed = state.frame?.speed || speed;
}

export const chosenSpeed = () => speed;

/** @param {number} wanted a speed, of which it takes the nearest that there is */
export function playAt(wanted) {
  if (wanted >= 1 && !busy && state.frame?.mode === "live") return;
  speed = Math.max(SLOWEST, Math.min(wanted, FASTEST));
  afterSeeking(() => run("playback", { speed }));
}

/** The tick that is shown, or soon will be. */
export const aimedTick = () => goal ?? state.frame?.tick ?? 0;

export function freeze(toRewind = false) {
  asked = toRewind;
  if (!busy) run("freeze");
}

/** @param {number} tick */
export function seek(tick) {
  asked = true;
  goal = Math.max(0, Math.min(Math.round(tick), state.frame?.length ?? 0));
  if (!busy) run("seek", { tick: goal });
}

/**
 * Does that once the moment that was asked for is the one shown.
 * @param {() => unknown} action
 */
export function afterSeeking(action) {
  if (busy) next = action;
  else action();
}
