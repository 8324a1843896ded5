// What a watcher is shown: the director's choice, or a room or player of their own.

import { ask } from "../link/link.js";
import {
  cup,
  hasPlace,
  inReplay,
  isPlayer,
  may,
  showsSheet,
  slowReplay,
  state,
} from "../link/state.js";
import { director } from "../link/tiles.js";
import { request } from "../shell/dialogs.js";
import { toast } from "../shell/messages.js";
import { go, roomPath } from "../shell/router.js";

/** A big screen `roams` from room to room, unless its user has said that it `stays`. */
export const bigScreen = { roams: false, stays: false };
const roomForWall = matchMedia(
  "(orientation: landscape) and (min-height: 34.01rem), (min-height: 39rem)",
);

/** One key must not cost a host their room, or anyone the way into a private one. */
const isTied = () => (may("moderate") || state.room?.private) && !bigScreen.roams && !cup();
export const isWatching = () => state.entered && !hasPlace() && !inReplay() && !isTied();
export const hasDirector = () => isWatching() && (bigScreen.roams || Boolean(cup()));
export const isDirected = () => hasDirector() && !state.you.looks_at && !bigScreen.stays;
export const fittingView = () => (roomForWall.matches ? "wall" : "show");

/** The `you` at which a view was last asked for, and that view. */
let asked = { you: state.you, view: "" };

/** Call it on each draw. */
export function followView() {
  const view = hasDirector() ? fittingView() : "screen";
  if (view === (state.you.view ?? "screen") || (asked.you === state.you && asked.view === view))
    return;
  asked = { you: state.you, view };
  ask("view", { view });
}

/** @param {string} room */
function stayAt(room) {
  bigScreen.stays = bigScreen.roams;
  return bigScreen.roams ? request("join", { room, view: fittingView() }) : go(roomPath(room));
}

/** @param {number} way 1 or -1 */
export async function step(way) {
  const reply = await ask("look", { step: way });
  if (reply.type !== "ok") toast(reply.message);
  else if (reply.room && isWatching()) stayAt(reply.room);
}

/** @param {Tile} tile */
export const pick = ({ state: { person, room } }) =>
  person ? request("look", { person }) : room && stayAt(room);

export function toggleDirector() {
  if (!hasDirector()) return go("/?watch");
  const stays = isDirected();
  const person = (stays && state.frame?.showing) || undefined;
  bigScreen.stays = stays && !person;
  if (cup()) request("look", { person });
  return toast(stays ? "Staying here" : "The director chooses");
}

/** What has just happened, or else why the director shows this. Nothing is said to a player. */
export function commentary() {
  const replay = slowReplay();
  if (isPlayer() || showsSheet()) return "";
  return (replay ?? state.frame)?.commentary || (!replay && isDirected() && director.why) || "";
}
