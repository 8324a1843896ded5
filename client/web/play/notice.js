// What is said on the board: READY, the count, PAUSE, and how a game ended.

import { goals } from "../link/goals.js";
import { inCharge, inReplay, isOver, isPlayer, isTeam, ownerPlays, state } from "../link/state.js";
import { dotted, tallyOf } from "../shell/words.js";
import { canStart } from "./commands.js";

/** @typedef {{title: string, tone: string, lines: (string | false | null | undefined)[]}} Said */

/** @param {Frame} frame */
const ownScore = ({ scores }) =>
  isTeam() ? scores.reduce((sum, score) => sum + score) : scores[state.you.seat ?? 0];

/** @param {Room} room @param {Frame} frame */
function result({ match, seats }, frame) {
  if (frame.winner === null && isTeam()) return `team score ${ownScore(frame)}`;
  if (frame.winner === null) return match && seats[1] ? "a draw" : `score ${ownScore(frame)}`;
  if (inReplay()) return `seat ${frame.winner + 1} wins`;
  const seat = seats[frame.winner];
  const name = (match ? match.winner : seat?.away !== "autopilot" && seat?.name) || "the autopilot";
  return `${name} wins${match ? (match.champion ? " the match" : ` round ${match.round}`) : ""}`;
}

/** @param {Saved} saved @param {number} score */
function standing({ run, error, board, best, next, previous_best: before }, score) {
  if (!run) return [`this run wasn't saved: ${error}`];
  if (!board || !best?.score) return [];
  const gap = next && Math.abs(next.score - score);
  const margin = before ? `, by ${Math.abs(score - before)}` : "";
  return [
    best.run === run
      ? `a personal best${margin}! Rank ${best.rank} on the ${board} board`
      : `your best is ${best.score}, at rank ${best.rank}`,
    next && `${gap ? `${gap} behind` : "level with"} ${next.name} at rank ${next.rank}`,
  ];
}

/** @param {Room} room @param {Frame} frame @returns {Said} */
function ending(room, frame) {
  const { match, queue } = room;
  const contest = frame.winner !== null;
  const won = contest ? frame.winner === state.you.seat : frame.status === "won" && isPlayer();
  const usual = won ? "YOU WIN!" : match && contest ? "ROUND OVER" : "GAME OVER";
  const crowned = won ? "★ YOU ARE THE CHAMPION ★" : "★ WE HAVE A CHAMPION ★";
  return {
    title: inReplay() ? "END OF THE RUN" : match?.champion ? crowned : usual,
    tone: won || match?.champion ? "good" : inReplay() || !isPlayer() ? "" : "bad",
    lines: [
      result(room, frame),
      frame.ghost && `${frame.ghost.name}'s ghost had ${frame.ghost.score} by then`,
      ...(state.saved ? standing(state.saved, ownScore(frame)) : []),
      match && dotted(contest && tallyOf(match), queue?.[0] && `next up: ${queue[0]}`),
    ],
  };
}

/**
 * A key in any room with today's seed is the attempt.
 * @param {Room} room @param {Frame} frame
 */
export function dailyRule({ seed }, { marks }) {
  const { record } = goals;
  if (!isPlayer() || !record) return "";
  if (!marks.includes("daily"))
    return seed.startsWith("daily-") && seed.includes(record.day) && !record.daily_spent
      ? "this is today's daily seed: playing it uses up your one attempt"
      : "";
  const next = new Date(1000 * record.next_day).toLocaleTimeString([], { timeStyle: "short" });
  const rule = marks.includes("rewound")
    ? "practice: you have had your one attempt"
    : "one attempt, from your first key";
  return dotted(rule, `next daily at ${next}`);
}

/** @param {Room} room @param {Frame} frame @returns {Said | null} */
export function chooseOverlay(room, frame) {
  if (frame.tick < frame.length) return null;
  if (isOver() || (inReplay() && frame.length > 0)) return ending(room, frame);
  const drag = frame.length > 0 && "drag the bar to rewind";
  if (frame.mode === "review")
    return { title: "PAUSE", tone: "warn", lines: ["only for you", drag] };
  if (frame.mode === "frozen")
    return {
      title: "PAUSE",
      tone: "warn",
      lines: [inCharge() ? drag : "waiting for the room's owner"],
    };
  if (frame.countdown)
    return {
      title: String(frame.countdown),
      tone: "warn count",
      lines: [room.match && `round ${room.match.round}`],
    };
  if (frame.status !== "ready") return null;
  const alone = room.match && canStart() && room.seats.filter(({ name }) => name).length < 2;
  return {
    title: "READY",
    tone: "",
    lines: [
      !canStart() && `waiting for ${(ownerPlays() && room.owner) || "a player"} to start`,
      dailyRule(room, frame),
      frame.ghost && `you race ${frame.ghost.name}'s ghost`,
      alone && "Share has the link that brings friends in",
    ],
  };
}
