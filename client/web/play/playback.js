// A watcher's commands for playing the past: slower, faster, and the last few seconds again.

import { cup, isBetweenRounds, isPlayer, state } from "../link/state.js";
import { request } from "../shell/dialogs.js";
import { afterSeeking, chosenSpeed, freeze, playAt } from "./scrubber.js";

const isPossible = () => !isPlayer() && state.frame?.length && !isBetweenRounds();
const isPrivate = () => isPossible() && state.frame?.mode === "review";
const isPlaying = () => isPrivate() && state.frame?.speed;
const hasSpeed = () =>
  (isPrivate() && !state.frame?.again) ||
  (state.frame?.mode === "replay" && state.frame.phase !== "over");
const offersAgain = () => isPossible() && ["live", "replay"].includes(state.frame?.mode ?? "");
const isLiveInCup = () => cup() && offersAgain();

const slower = () => playAt(chosenSpeed() / 2);
const faster = () => playAt(chosenSpeed() * 2);
const again = () => request("playback", { again: true });
const goLive = () => afterSeeking(() => request("resume"));

/** With nothing left to play, it is the present that they want. */
const play = () => (state.frame?.tick === state.frame?.length ? goLive() : playAt(chosenSpeed()));

/** @type {import("./commands.js").Command[]} */
export const playbackCommands = [
  { keys: ["p", "space"], run: () => freeze(), when: isPlaying, label: "Pause" },
  { keys: ["p", "space"], run: play, when: isPrivate, label: "Play" },
  { keys: ["p", "t"], run: () => freeze(), when: isLiveInCup },
  { keys: [",", "<"], run: slower, when: hasSpeed, label: "Slower" },
  { keys: [".", ">"], run: faster, when: hasSpeed, label: "Faster" },
  { keys: [",", "<"], run: slower, when: isPossible, help: "watch slower" },
  { keys: [".", ">"], run: faster, when: isPossible, help: "faster, to catch up" },
  { keys: ["z"], run: again, when: offersAgain, label: "See again" },
  { keys: ["z"], run: again, when: isPossible, help: "see the last five seconds again" },
];
