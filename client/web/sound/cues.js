// Sounds each cue once, as the frame that has it is shown.

import { currentGame, findGame, isPlayer, slowReplay, state } from "../link/state.js";
import { sound } from "./speaker.js";

/** A longer step than this between two pictures is a seek. A click in a puzzle is a few moves. */
const [LONGEST_STEP_SECONDS, LONGEST_STEP_MOVES] = [0.9, 4];
/** A distant player's forecast may move a cue to another tick. */
const [ECHO_MS, RARE_ECHO_MS] = [70, 400];

let [board, shownTick] = ["", 0];
/** @type {Map<string, number>} for a kind and a seat, the latest tick that has been dealt with */
const heard = new Map();
/** @type {Map<string, number>} and when it last sounded */
const soundedAt = new Map();

/** The next picture is a new beginning, whose cues are already past. */
export const forgetCues = () => (board = "");

/** @param {string} kind @param {number | null} seat @param {Voice} voice */
function soundOnce(kind, seat, voice) {
  const [key, now] = [`${kind} ${seat}`, performance.now()];
  const echo = ["move", "shot", "score"].includes(kind) ? ECHO_MS : RARE_ECHO_MS;
  if (now - (soundedAt.get(key) ?? -Infinity) < echo) return;
  soundedAt.set(key, now);
  sound(kind, voice, !isPlayer() || seat === null ? 0.7 : seat === state.you.seat ? 1 : 0.35);
}

export function soundCues() {
  const [{ room }, replay] = [state, slowReplay()];
  const frame = replay ?? state.frame;
  const voice = (replay ? findGame(replay.state.game) : currentGame())?.voice;
  if (!room || !frame || !voice || document.hidden) {
    forgetCues();
    return;
  }
  const { tick, hz, mode, cues = [] } = frame;
  const now = [room.room, room.room_id, room.game, frame.showing, replay?.state.label].join();
  const step = tick - shownTick;
  const reach = Math.max(LONGEST_STEP_MOVES, hz * LONGEST_STEP_SECONDS);
  const isForecastRedone = mode === "live" && hz > 0 && tick > 0 && -step < reach;
  const isStill = mode === "frozen" || (mode === "review" && !replay && !frame.speed);
  const jumped = isStill || now !== board || step > reach || (step < 0 && !isForecastRedone);
  [board, shownTick] = [isStill ? "" : now, tick];
  if (jumped) heard.clear();
  // The newest get the voices first.
  for (const [at, kind, seat] of [...cues].reverse()) {
    if (at <= (heard.get(`${kind} ${seat}`) ?? 0)) continue;
    heard.set(`${kind} ${seat}`, at);
    if (!jumped && tick - at <= reach) soundOnce(kind, seat, voice);
  }
}
