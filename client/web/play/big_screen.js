// The big screen: it goes to the room that the server features, or wherever a friend plays.

import { ask } from "../link/link.js";
import {
  countPlayers,
  currentGame,
  hasPlace,
  isBetweenRounds,
  isOver,
  state,
} from "../link/state.js";
import { closeDialog } from "../shell/dialogs.js";
import { div, h, show, showText, span } from "../shell/dom.js";
import { isTyping, topDialog } from "../shell/focus.js";
import { toast } from "../shell/messages.js";
import { dotted } from "../shell/words.js";
import { cupSheet, roundLine } from "./cup_view.js";
import { followInvite, inviteCard } from "./invite.js";
import { peopleList } from "./people.js";
import { roomView } from "./room.js";
import { boardView } from "./board_view.js";
import { company, votes } from "./status.js";

const LOOK_MS = 2000;

/**
 * Only the game, for a projector or a stream.
 * @returns {View}
 */
function bareView() {
  const board = boardView();
  const [caption, link, people] = [span(""), span("faint"), div("people")];
  const [sheet, line, invite] = [cupSheet(true), roundLine(), inviteCard(true)];
  const side = h("aside", {}, people, invite.element);
  const footer = h("footer", { className: "news" }, line.element, caption, link);
  const element = div("tv", board.element, sheet.element, side, footer);
  return {
    element,
    draw() {
      const { room, frame } = state;
      link.hidden = Boolean(room?.cup) || followInvite()?.reach === "machine";
      line.element.hidden = !room?.cup || isBetweenRounds();
      element.classList.toggle("between", isBetweenRounds());
      showText(link, `Play at ${state.origin.replace(/^https?:\/\//, "")}`);
      element.classList.toggle("empty", !room);
      if (!room || !frame) return showText(caption, "Nobody is playing");
      const game = isBetweenRounds() ? null : currentGame();
      const about = room.cup?.title ?? company(room, false);
      showText(caption, dotted(game?.title, about, votes(frame)));
      side.hidden = !(room.match || room.cup) || isBetweenRounds();
      if (room.cup) sheet.draw(room.cup, frame);
      line.draw(frame);
      invite.draw();
      show(people, room, () => peopleList(room));
      board.say(frame);
      board.paint(frame);
      return undefined;
    },
  };
}

/** @param {boolean} bare @param {URLSearchParams} query may name someone to `follow` */
export function bigScreenView(bare, query) {
  const view = bare ? bareView() : roomView();
  const player = query.get("follow") ?? undefined;
  // Once we are put out of a room, the answer that everyone gets may not do for us.
  let [open, shared, lastTick] = [true, true, -1];
  /** @type {Room | null} */
  let shown = null;
  document.title = "Arcade";

  /** Someone who has joined in, paused, or is typing is not to be carried off. */
  const isBusy = () => hasPlace() || state.frame?.mode === "review" || topDialog() || isTyping();

  /** A person's game that is under way is never left, so a crowd that watches one asks nothing. */
  async function look() {
    const midway = countPlayers(state.room) > 0 && !isOver() && state.frame?.tick !== lastTick;
    lastTick = state.frame?.tick ?? -1;
    const room = (player || !midway) && (await ask("rooms", { shared, player })).featured;
    if (!room || room === state.room?.room || !open || (state.room && isBusy())) return;
    const { code, cause } = await ask("join", { room, careful: true });
    if (code === "denied" || cause === "cost") shared = false;
  }

  /** The server holds no place for a watcher, and any dialog was about the room that was shown. */
  async function comeBack() {
    const { room, room_id } = shown ?? {};
    if (room && (await ask("join", { room, room_id, careful: true })).type === "ok") return;
    closeDialog();
    look();
  }

  look();
  const timer = setInterval(look, LOOK_MS);
  return /** @type {View} */ ({
    ...view,
    event(message) {
      shown = state.room ?? shown;
      if (message.type === "connected" && !state.room) comeBack();
      if (message.type !== "left") return view.event?.(message);
      closeDialog();
      toast(`Out of that room: ${message.reason}`);
      shared = false;
      return look();
    },
    close() {
      open = false;
      clearInterval(timer);
      view.close?.();
    },
  });
}
