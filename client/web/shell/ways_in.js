// From an address into a room or a replay, and from there into a seat.

import { ask } from "../link/link.js";
import { state } from "../link/state.js";
import { askCarefully, request } from "./dialogs.js";
import { askForName } from "./identity.js";
import { PRIVATE, noteVisit, runPath, visit } from "./router.js";

/** @type {Message} */
const THERE = { type: "ok" };

/**
 * Seconds, or M:SS.
 * @param {string | null} text
 */
const millisecondsOf = (text) =>
  Math.round(1000 * (text ?? "").split(":").reduce((sum, part) => 60 * sum + Number(part), 0));

/** @param {string} run @param {URLSearchParams} query */
export async function intoReplay(run, query) {
  if (state.entered && state.room?.room_id === visit().room_id) return THERE;
  const tick = query.get("tick");
  // What is no number goes to the server as it is, to be refused in words.
  const moment = tick
    ? { tick: /^\d/.test(tick) ? parseInt(tick) : tick, still: true }
    : { at_ms: millisecondsOf(query.get("at")) || 0 };
  return askCarefully("open", { run, ...moment });
}

/**
 * To watch it, unless a place or a game of ours is there. If it has closed, its ending stands in.
 * @param {string} name @param {boolean} reclaim whether to take our place from another window
 * @returns {Promise<Message>}
 */
export async function intoRoom(name, reclaim) {
  const { room_id, ending, plays, entered } = visit();
  const room = name === PRIVATE ? visit().room : name;
  if (!room) return { type: "error", message: "That room is private: ask for its link, in Share" };
  const here = state.entered ? state.room : null;
  if (room_id ? here?.room_id === room_id : here?.room.toLowerCase() === room.toLowerCase())
    return THERE;
  const stored = (reclaim || plays) && (await ask("unfinished", { room, room_id })).stored;
  if (stored) return askCarefully("continue", { run: stored.run });
  // To come back as a watcher would be to withdraw from a cup.
  const role = plays && entered ? "play" : undefined;
  const reply = await askCarefully("join", { room, room_id, reclaim, role });
  if (reply.code !== "not_found" || !ending) return reply;
  noteVisit({ plays: false }, name === PRIVATE ? undefined : runPath(ending.run, ending.tick));
  return askCarefully("open", { ...ending, still: true });
}

/**
 * Or a share of one, or a place in line. A newcomer says who they are first, if the question would
 * otherwise cover a game that others are in.
 */
export async function takeSeat() {
  const { room, room_id, match, cup } = state.room ?? {};
  if ((cup ? cup.stage !== "waiting" : match) && state.guest) await askForName();
  if (state.room?.room_id === room_id && visit().room_id === room_id)
    await request("join", { room, room_id, role: "play", queue_if_full: true, reclaim: true });
}
