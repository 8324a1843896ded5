// What there is to measure a run against: a player's record and board, or a replay's branches.

import { today } from "../shell/words.js";
import { ask } from "./link.js";
import { currentGame, isOver, isPlayer, state } from "./state.js";

export const goals = {
  record: /** @type {Progress | null} */ (null),
  board: "",
  /** @type {Run[]} */
  rivals: [],
  /** @type {Run[]} */
  branches: [],
};
let subject = "";

export const forgetGoals = () => (subject = "");

/** Asks again whenever another run has begun. */
export async function followGoals() {
  const { room, frame } = state;
  if (!room || !frame) return;
  const board = (isPlayer() && frame.board) || "";
  const ended = isPlayer() && isOver();
  const next = room.cup ? "cup" : [room.room, room.seed, isPlayer(), ended, board].join();
  if (next === subject) return;
  subject = next;
  if (ended && !room.cup) return;

  Object.assign(goals, { record: null, board, rivals: [], branches: [] });
  if (room.cup || (!isPlayer() && !room.run)) return;
  if (frame.hz === 0) ask("par");
  const game = { game: room.game, rules: room.rules };
  const day = board === "daily" ? room.day : undefined;
  const [branches, record, rivals] = await Promise.all([
    room.run ? ask("forks", { run: room.run }) : null,
    isPlayer() ? ask("progress", { ...game, day: room.day ?? today() }) : null,
    board ? ask("scores", { ...game, board, day, per_person: true }) : null,
  ]);
  if (subject !== next) return;
  Object.assign(goals, {
    record: record?.bests ? record : null,
    rivals: rivals?.runs ?? [],
    branches: branches?.runs ?? [],
  });
}

export const ownBest = () => goals.record?.bests[goals.board];

/**
 * The lowest run above our own best that this score hasn't passed.
 * @param {number} score
 */
export function nextToBeat(score) {
  const own = goals.rivals.findIndex(({ run }) => run === ownBest()?.run);
  const above = own < 0 ? goals.rivals : goals.rivals.slice(0, own);
  const low = currentGame()?.best === "low";
  return above.filter(({ scores }) => (low ? scores[0] > score : scores[0] >= (score || 1))).pop();
}
