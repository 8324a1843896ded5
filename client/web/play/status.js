// The words and figures above the board.

import { poorLag } from "../link/lag.js";
import { nextToBeat, ownBest, goals } from "../link/goals.js";
import { isOver, isPlayer, isRunning, may, state } from "../link/state.js";
import { clock, dotted, keyLabel, namesOf, playersOf } from "../shell/words.js";

/** @param {Room} room */
function role({ seats, replay, cup }) {
  const { place, seat, entered } = state.you;
  if (entered) return cup?.stage === "final" && !isPlayer() ? "you watch" : "you play";
  if (place) return place > 1 ? `you are number ${place} in line` : "you are next in line";
  if (replay) return "";
  return isPlayer() ? `you play${seats[1] ? ` seat ${(seat ?? 0) + 1}` : ""}` : "you watch";
}

/** A private room's name is the way in, so it stays off a screen that others may see. */
export const company = (/** @type {Room} */ room, ours = true) =>
  dotted(
    room.cup?.title,
    ours && role(room),
    room.replay ? "replay" : room.private ? "private" : room.room,
    playersOf(room),
    !room.replay && room.watchers && `${room.watchers} watching`,
  );

/**
 * Why the board stands still, or what a first move would cost, where no box on it says so.
 * @param {Room} room @param {Frame} frame
 */
export function caution(room, { notice, mode, tick, length }) {
  if (notice) return notice.lines.join(" · ");
  if (room.replay) return tick === length ? "the game was saved here" : "";
  return mode === "frozen" && !may("rewind") ? `${room.owner ?? "someone"} has rewound it` : "";
}

/** Of more than fit it has our own, and the board has the rest. */
export const scoresOf = (/** @type {Frame} */ { scores }) =>
  scores.filter((_, seat) => scores.length <= 4 || seat === state.you.seat).join(" : ");

/** @param {Frame} frame */
export function votes(frame) {
  const tally = (frame.vote_seconds ? frame.running_votes : frame.votes)?.[state.you.seat ?? 0];
  if (!frame.votes) return "";
  const counts = Object.entries(tally ?? {}).map(([key, count]) => `${keyLabel(key)} ${count}`);
  return dotted(
    `votes ${counts.join("  ") || "–"}`,
    frame.vote_seconds && `${frame.vote_seconds} s left`,
  );
}

/** @param {Frame} frame */
function playedTime({ hz, length, played_ms: played = 0 }) {
  const since = isRunning() && state.frame?.mode === "live" ? Date.now() - state.movedAt : 0;
  return hz === 0 && length > 0 && played > 0 && clock((played + since) / 1000);
}

/**
 * What there is to measure the score against.
 * @param {Room} room @param {Frame} frame
 */
export function figuresOf(room, frame) {
  const best = !isOver() && ownBest()?.score;
  const rival = !isOver() && nextToBeat(frame.scores[0]);
  const branch = goals.branches.find(
    (run) => Math.abs((run.parent_tick ?? 0) - frame.tick) <= 2 * (frame.hz || 1),
  );
  // A party, a cup or a race is custom by nature, so there only these two are news.
  const marks = frame.marks.filter(
    (mark) => /rewound|slowed/.test(mark) || !(room.match || room.cup || frame.ghost || room.demo),
  );
  return dotted(
    poorLag() && `lag ${poorLag()} ms`,
    ...marks,
    branch && `taken over here: ${namesOf(branch.names)} ${branch.scores[0]}`,
    frame.ghost && `ghost ${frame.ghost.name} ${frame.ghost.score}`,
    best && `best ${best}`,
    rival && `beat ${namesOf(rival.names)} ${rival.scores[0]}`,
    frame.par && `par ${frame.par}`,
    !room.cup && playedTime(frame),
  );
}
