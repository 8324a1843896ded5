// The page's own keys in a room. One table gives the keys, the buttons and the help.

import { goals } from "../link/goals.js";
import {
  actionFor,
  countPlayers,
  cup,
  currentGame,
  findGame,
  hasPlace,
  inReplay,
  isBetweenRounds,
  isOver,
  isPlayer,
  isRunning,
  isSteering,
  isStopped,
  may,
  playsAlone,
  state,
} from "../link/state.js";
import { openHelp } from "../lobby/help.js";
import { play, race } from "../lobby/setup.js";
import { request } from "../shell/dialogs.js";
import { openIdentity } from "../shell/identity.js";
import { toast } from "../shell/messages.js";
import { enter, go, runPath } from "../shell/router.js";
import { toggleSound } from "../sound/speaker.js";
import { tap } from "./game_keys.js";
import { milestones, jumpToMilestone } from "./history_bar.js";
import {
  becomeCup,
  changeCup,
  openBranches,
  openGames,
  openMenu,
  openScores,
  switchRole,
} from "./menu.js";
import { openPeople } from "./people.js";
import { playbackCommands } from "./playback.js";
import { afterSeeking, aimedTick, freeze, isScrubbing, seek } from "./scrubber.js";
import { openStandings } from "./standings.js";
import { hasDirector, isDirected, isWatching, step, toggleDirector } from "./watching.js";
import { goBack, roomLeft } from "./way_back.js";

const SECONDS_TO_REACT = 4;
const SHIFT_SPEED = 10;

/**
 * The first row for a key whose `when` holds is the one that runs. A row with a `label` is also a
 * button, and one that is `chief` goes on the board, with whatever is said there.
 * @typedef {{keys: string[], run: (shift?: boolean) => unknown, when?: () => unknown,
 *   label?: string, chief?: boolean, repeats?: boolean, help?: string}} Command
 */

const isOwner = () => may("manage") && !inReplay();
const hasEnded = () => isOwner() && isOver() && !isScrubbing();
const roundHasEnded = () => may("start") && isOver() && !isScrubbing() && state.room?.match;
const isAtEnd = () => state.frame?.tick === state.frame?.length;
const isAtReplaysEnd = () => inReplay() && isAtEnd() && may("manage");
const isReviewing = () => state.frame?.mode === "review";
const practises = () =>
  playsAlone() && !state.room?.match && state.frame?.mode === "live" && !isScrubbing();
const inFork = () => may("rewind") && !inReplay() && state.frame?.parent_tick;
const canPause = () => isRunning() && (inReplay() || (may("rewind") && state.frame?.hz));
// A stray space must not hide a game from a player for whom it would go on.
const spaceMayPause = () =>
  isRunning() && state.frame?.length && (!isPlayer() || may("rewind"));
const isSpaceSpare = () => (isStopped() || spaceMayPause()) && (inReplay() || !actionFor("space"));
const canJump = () => (isScrubbing() || inReplay()) && milestones().length > 0;
const isNameless = () =>
  state.guest && (cup() ? isBetweenRounds() : state.room?.match && isPlayer() && !isRunning());
const isOnlooker = () => !hasPlace() && state.room?.takes_players;
const canHint = () => isSteering() && actionFor("tab")?.hint;

const isPaused = () =>
  (may("rewind") || may("manage")) && state.frame?.phase === "paused" && isAtEnd() && !inReplay();
const canStart = () =>
  may("start") && state.frame?.phase === "ready" && !inReplay() && countPlayers(state.room) > 0;

/** @param {Cup["stage"]} stage @param {"start" | "manage"} right */
const mayIn = (stage, right) => () => cup()?.stage === stage && may(right);
const mayHold = mayIn("break", "manage");
const isHolding = () => mayHold() && cup()?.held;
const canTryAgain = () => mayIn("round", "start")() && isPlayer() && state.frame?.notice?.waits;
const offersCup = () => state.room?.offers_cup && may("manage") && !isRunning();

/** Whoever asks to steer our game. */
export const asker = () => may("moderate") && state.room?.asker;
/** @param {"admit" | "decline"} type */
export const answer = (type) => request(type, { person: state.room?.asker_person });

function hasJustDied() {
  const { tick = 0, hz = 0 } = state.frame ?? {};
  return state.frame?.deaths?.some(
    (death) => tick >= death && tick - death <= SECONDS_TO_REACT * hz,
  );
}

function resume() {
  if (isScrubbing() || isReviewing() || isPaused()) afterSeeking(() => request("resume"));
  else if (isStopped()) toast("Only the room's owner can resume it");
}

const togglePause = () => (isStopped() || isScrubbing() ? resume() : freeze());

const rewind = () => freeze(true);

/** A fork of a replay joins that run's branches, and so is listed unless the run is private. */
const fork = () =>
  afterSeeking(() => enter("fork", { playable: true, ...(inReplay() && { private: false }) }));

/**
 * By a tenth of a second, or one move.
 * @param {number} way
 */
const scrub =
  (way) =>
  (shift = false) =>
    seek(aimedTick() + way * Math.ceil((state.frame?.hz || 1) / 10) * (shift ? SHIFT_SPEED : 1));

const start = () => request("start");
const restart = () => request("restart");
const retry = () => request("retry");
const retryFork = () => request("retry", { from_fork: true });
const openParent = () => go(runPath(state.room?.parent ?? "", state.frame?.parent_tick ?? 0));

function playOwn() {
  const game = findGame(state.room?.game);
  if (game) play(game);
}

export function help() {
  const game = findGame(cup()?.next ?? "") ?? currentGame();
  const rows = commands().flatMap(({ keys, help: label }) => (label ? [{ keys, label }] : []));
  if (game) openHelp(game, rows);
}

/** @type {Command[]} */
const whileWatching = [
  {
    keys: ["]", "pagedown"],
    run: () => step(1),
    when: () => isWatching() && !isReviewing(),
    label: "Next",
  },
  { keys: ["]", "pagedown"], run: () => step(1), when: isWatching, help: "watch the next one" },
  { keys: ["[", "pageup"], run: () => step(-1), when: isWatching, help: "the one before" },
  { keys: ["h"], run: toggleDirector, when: () => isDirected() && !isReviewing(), label: "Stay" },
  {
    keys: ["h"],
    run: toggleDirector,
    when: () => hasDirector() && !isReviewing(),
    label: "Follow the action",
  },
  { keys: ["h"], run: toggleDirector, when: isWatching, help: "stay, or follow the director" },
];

/** @type {Command[]} */
const everywhere = [
  ...whileWatching,
  { keys: ["escape"], run: resume, when: isReviewing },
  { keys: [], run: openIdentity, when: isNameless, label: "Pick a name" },
  { keys: ["m"], run: () => openMenu(help), help: "the menu" },
  { keys: ["v"], run: toggleSound, help: "sound, off or on" },
  { keys: ["?"], run: help },
  { keys: ["q", "escape"], run: () => go("/"), help: "leave; an unfinished game is kept" },
];

/** Space, which fires, starts nothing but another try. */
const inCup = /** @type {Command[]} */ ([
  { keys: ["enter", "space"], run: start, when: canTryAgain, label: "Try again", chief: true },
  { keys: ["enter"], run: start, when: mayIn("waiting", "start"), label: "Start the cup" },
  { keys: ["enter"], run: start, when: mayIn("break", "start"), label: "Skip the break" },
  { keys: ["enter"], run: start, when: mayIn("podium", "start"), label: "Next cup" },
  { keys: ["enter"], run: switchRole, when: isOnlooker, label: "Join in" },
  { keys: ["j"], run: switchRole, when: () => isOnlooker() && may("start"), label: "Play too" },
  { keys: ["o"], run: changeCup, when: mayIn("waiting", "manage"), label: "Change the cup" },
  { keys: ["p"], run: () => request("resume"), when: isHolding, label: "Go on" },
  { keys: ["p"], run: () => request("freeze"), when: mayHold, label: "Hold", help: "hold a break" },
  { keys: ["r"], run: resume, when: isReviewing, label: "Back to live", help: "back to live" },
  ...playbackCommands,
  { keys: ["left"], run: scrub(-1), when: isReviewing },
  { keys: ["right"], run: scrub(1), when: isReviewing },
  {
    keys: ["s"],
    run: openStandings,
    when: () => cup()?.round && !isSteering(),
    label: "Standings",
    help: "the standings, when you aren't steering",
  },
  ...everywhere,
]);

/** @type {Command[]} */
const inRoom = [
  { keys: ["b"], run: goBack, when: () => roomLeft()?.[0].cup, label: "Back to the cup" },
  { keys: ["b"], run: goBack, when: roomLeft, label: "Back to the room" },
  { keys: ["space", "enter"], run: start, when: canStart, label: "Start", chief: true },
  { keys: ["enter", "n"], run: start, when: roundHasEnded, label: "Next round", chief: true },
  { keys: ["enter"], run: start, when: hasEnded, label: "Go again", chief: true },
  { keys: ["r", "enter"], run: resume, when: isPaused, label: "Resume", chief: true },
  {
    keys: ["r", "backspace"],
    run: retry,
    label: "Retry 3 s",
    when: () => practises() && state.frame?.status === "lost",
  },
  {
    keys: ["backspace"],
    run: retry,
    when: () => practises() && hasJustDied(),
    label: "Retry 3 s",
    help: "retry a death: back three seconds",
  },
  { keys: ["y"], run: () => answer("admit"), when: asker },
  { keys: ["x"], run: () => answer("decline"), when: asker },
  { keys: ["tab"], run: () => tap("tab"), when: canHint, label: "Hint", repeats: true },
  { keys: ["enter"], run: playOwn, when: () => state.room?.demo, label: "Play" },
  { keys: ["enter"], run: switchRole, when: isOnlooker, label: "Join in" },
  { keys: ["r"], run: resume, when: isReviewing, label: "Back to live" },
  { keys: ["r"], run: restart, when: () => isAtReplaysEnd() && isOver(), label: "Watch again" },
  { keys: ["r"], run: restart, when: isAtReplaysEnd, label: "Play from the start" },
  { keys: ["r"], run: resume, when: () => isScrubbing() && inReplay(), label: "Play on" },
  { keys: ["r"], run: resume, when: isScrubbing, label: "Resume here" },
  { keys: ["r"], run: resume, help: "resume from the moment shown" },
  ...playbackCommands,
  { keys: ["p"], run: togglePause, when: canPause, label: "Pause" },
  { keys: ["p"], run: togglePause, help: "pause, or play on" },
  {
    keys: ["t"],
    run: rewind,
    when: () => !isScrubbing() && state.frame?.length && !canPause(),
    label: "Rewind",
  },
  { keys: ["t"], run: rewind, help: "freeze, to rewind; or just drag the bar" },
  { keys: ["f"], run: fork, when: () => isScrubbing() || !isPlayer(), label: "Take over" },
  { keys: ["f"], run: fork, help: "fork: take over a copy" },
  {
    keys: ["c"],
    run: retryFork,
    when: () => inFork() && (isScrubbing() || isOver()),
    label: "From the fork",
  },
  { keys: ["c"], run: retryFork, when: inFork },
  { keys: ["c"], run: restart, help: "clear, and start again" },
  { keys: ["n"], run: () => request("restart", { fresh: true }), help: "a new game" },
  {
    keys: ["g"],
    run: openGames,
    when: () => hasEnded() && state.room?.match,
    label: "Another game",
  },
  { keys: ["g"], run: () => race(state.room?.run ?? ""), when: inReplay, label: "Race the ghost" },
  {
    keys: ["enter"],
    run: openBranches,
    when: () => inReplay() && goals.branches.length,
    label: "Branches",
  },
  {
    keys: ["backspace"],
    run: openParent,
    when: () => inReplay() && state.room?.parent,
    label: "Parent",
  },
  {
    keys: ["s"],
    run: openPeople,
    when: () => isOver() && state.room?.match && !state.frame?.board,
    label: "Standings",
  },
  {
    keys: ["s"],
    run: openScores,
    when: () => isOver() && isPlayer() && !isScrubbing(),
    label: "Scores",
  },
  { keys: ["u"], run: becomeCup, when: offersCup, label: "All play: a cup" },
  { keys: ["left"], run: scrub(-1), when: isScrubbing, help: "scrub back; faster with Shift" },
  { keys: ["right"], run: scrub(1), when: isScrubbing, help: "scrub on" },
  { keys: ["up"], run: () => jumpToMilestone(true), when: canJump, help: "the milestone before" },
  { keys: ["down"], run: () => jumpToMilestone(), when: canJump, help: "the next milestone" },
  { keys: ["home"], run: () => seek(0), when: isScrubbing },
  { keys: ["end"], run: () => seek(Infinity), when: isScrubbing },
  { keys: ["space"], run: togglePause, when: isSpaceSpare },
  ...everywhere,
];

const commands = () => (cup() ? inCup : inRoom);

/** @param {string} key */
export const commandFor = (key, among = commands()) =>
  among.find(({ keys, when }) => keys.includes(key) && (!when || when()));
/** @param {string} key */
export const watchingCommandFor = (key) => commandFor(key, whileWatching);

/** Those that deserve a button now. */
export const offeredCommands = () =>
  commands().filter(
    (command) =>
      command.label &&
      (command.keys[0] ? commandFor(command.keys[0]) === command : command.when?.()),
  );
