// The big screen: it goes wherever there is most to see, or wherever a friend plays.

import { ask } from "../link/link.js";
import { countPlayers, currentGame, isOver, isPlayer, state } from "../link/state.js";
import { openDialogElement } from "../shell/dialogs.js";
import { div, h, show, showText, span } from "../shell/dom.js";
import { dotted } from "../shell/words.js";
import { peopleList } from "./people.js";
import { roomView } from "./room.js";
import { boardView } from "./board_view.js";
import { company, votes } from "./status.js";

const LOOK_MS = 2000;
// For how many seconds a room that stands still is worth looking at.
const PARTY_BREAK = 300;
const PAUSE = 120;
const BETWEEN_GAMES = 20;
const MOVING = 2;

/** @param {Room} room */
const isMidway = ({ status }) => status === "playing";

/** @param {Room} room */
const isLively = (room) =>
  Boolean(room.present) &&
  (room.still_seconds ?? 0) < (room.match ? PARTY_BREAK : isMidway(room) ? PAUSE : BETWEEN_GAMES);

/** @param {Room[]} rooms @param {Room | undefined} here @param {boolean} finished */
function choose(rooms, here, finished) {
  const lively = rooms.filter(isLively);
  const stays = here && lively.includes(here) ? here : undefined;
  if (stays && (stays.match || isMidway(stays))) return stays;
  const underWay = lively.filter(isMidway);
  const moving = underWay.find(({ still_seconds: still = 0 }) => still < MOVING);
  const demos = rooms.filter(({ demo }) => demo).sort((a, b) => a.room.localeCompare(b.room));
  const demo =
    here?.demo && !finished
      ? here
      : demos[(demos.findIndex((each) => each === here) + 1) % demos.length];
  return (
    moving ??
    underWay[0] ??
    stays ??
    lively[0] ??
    demo ??
    here ??
    rooms.find(({ deserted }) => !deserted)
  );
}

/**
 * Only the game, for a projector or a stream.
 * @returns {View}
 */
function bareView() {
  const board = boardView();
  const [caption, link, people] = [span(""), span("faint"), div("people")];
  const side = h("aside", {}, people);
  return {
    element: div("tv", board.element, side, h("footer", {}, caption, link)),
    draw() {
      const { room, frame } = state;
      showText(link, `Play at ${state.origin.replace(/^https?:\/\//, "")}`);
      if (!room || !frame) return showText(caption, "Nobody is playing");
      showText(caption, dotted(currentGame()?.title, company(room, false), votes(frame)));
      side.hidden = !room.match;
      show(people, room, () => peopleList(room));
      board.say(room, frame);
      board.paint(frame);
      return undefined;
    },
  };
}

/** @param {boolean} bare @param {URLSearchParams} query may name someone to `follow` */
export function bigScreenView(bare, query) {
  const view = bare ? bareView() : roomView();
  const friend = query.get("follow");
  let [open, finished, lastTick] = [true, false, -1];
  document.title = "Arcade";

  /** Someone who has joined in, paused, or is typing is not to be carried off. */
  const isJustWatching = () =>
    open &&
    !isPlayer() &&
    !state.you.queued &&
    state.frame?.mode !== "review" &&
    !openDialogElement() &&
    !document.activeElement?.matches("form input");

  /** A person's game that is under way is never left, so a crowd that watches one asks nothing. */
  async function look() {
    const midway = countPlayers(state.room) > 0 && !isOver() && state.frame?.tick !== lastTick;
    lastTick = state.frame?.tick ?? -1;
    const isHere = (/** @type {Room} */ { room }) => room === state.room?.room;
    /** @type {Room[]} */
    const friends = (friend && (await ask("rooms", { shared: true, player: friend })).rooms) || [];
    /** @type {Room[]} */
    const rooms = (!friends[0] && !midway && (await ask("rooms", { shared: true })).rooms) || [];
    const next = friends.find(isHere) ?? friends[0] ?? choose(rooms, rooms.find(isHere), finished);
    finished = false;
    if (next && !isHere(next) && isJustWatching()) await ask("join", { room: next.room });
  }

  look();
  const timer = setInterval(look, LOOK_MS);
  return /** @type {View} */ ({
    ...view,
    event(message) {
      if (message.type === "frame" && ["won", "lost"].includes(message.status)) finished = true;
      if (message.type !== "left") view.event?.(message);
    },
    close() {
      open = false;
      clearInterval(timer);
      view.close?.();
    },
  });
}
