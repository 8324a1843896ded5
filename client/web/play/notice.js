// What is said on the board. The server's words are for everyone; this adds what is only for us.

import { countPlayers, cup, currentGame, isPlayer, may, state } from "../link/state.js";
import { isTouchScreen } from "../shell/dom.js";
import { takesSwipes } from "../shell/words.js";

/** @param {Saved} saved @param {number} score */
function standing(saved, score) {
  const { run, error, why, board, best, next, previous_best: before } = saved;
  if (!run) return [`this run wasn't saved: ${error}`];
  const reason =
    why && !state.room?.match && `${board ? `on the ${board} board` : "no rank"}: ${why}`;
  if (!board || !best?.score) return [reason];
  const gap = next && Math.abs(next.score - score);
  const margin = before ? `, by ${Math.abs(score - before)}` : "";
  const feat = saved.earlier_best ? "your best under these rules." : `a personal best${margin}!`;
  return [
    best.run === run
      ? `${feat} Rank ${best.rank} on the ${board} board`
      : `your best is ${best.score}, at rank ${best.rank}`,
    next && `${gap ? `${gap} behind` : "level with"} ${next.name} at rank ${next.rank}`,
    reason,
  ];
}

/** @param {Frame} frame @param {Notice} notice @param {boolean} acts whether a button goes in it */
export function personalNotice(frame, { title, lines, kind, winners, waits }, acts) {
  const won = winners?.includes(state.you.person ?? "");
  const crowns = kind === "champion";
  /** @type {Record<string, string>} */
  const tones = { pause: "warn", count: "warn count", end: isPlayer() ? "bad" : "" };
  const score = frame.scores.reduce((sum, each) => sum + each, 0);
  const swipes = !cup() && isPlayer() && isTouchScreen() && takesSwipes(currentGame());
  const lonely = state.room?.match && !cup() && acts && countPlayers(state.room) < 2;
  return {
    title: !won ? title : crowns ? "★ YOU ARE THE CHAMPION ★" : "YOU WIN!",
    tone: won || crowns ? "good" : (tones[kind] ?? ""),
    lines: [
      ...lines.slice(won && frame.scores.length === 1 ? 1 : 0, waits && acts ? -1 : undefined),
      ...(state.saved ? standing(state.saved, score) : []),
      kind === "ready" && swipes && "swipe to steer",
      kind === "ready" && lonely && "Share has the link that brings friends in",
      kind === "pause" &&
        frame.length > 0 &&
        !cup() &&
        (may("rewind") || frame.mode === "review") &&
        "drag the bar to rewind",
    ],
  };
}
