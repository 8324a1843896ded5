// The way back to a room that was left for one of its runs.

import { recall, remember } from "../link/secrets.js";
import { cup, hasPlace, state } from "../link/state.js";
import { goToRoom } from "../shell/router.js";

/** @returns {[Room, string] | null} that room, and the query that enters it */
export const roomLeft = () => JSON.parse(recall("left") ?? "null");

export function goBack() {
  const left = roomLeft();
  if (left) goToRoom(...left);
}

/** Call it before leaving for one of the room's runs. */
export function noteWayBack() {
  const { room, room_id, private: hidden } = state.room ?? {};
  const way = [{ room, room_id, private: hidden, cup: Boolean(cup()) }, hasPlace() ? "?play" : ""];
  remember("left", JSON.stringify(way));
}
