// The big screen: it goes to the room that the server features, or wherever a friend plays.

import { ask } from "../link/link.js";
import { state } from "../link/state.js";
import { director } from "../link/tiles.js";
import { closeDialog } from "../shell/dialogs.js";
import { isTyping, topDialog } from "../shell/focus.js";
import { toast } from "../shell/messages.js";
import { roomView } from "./room.js";
import { tvView } from "./tv.js";
import { bigScreen, fittingView, isDirected } from "./watching.js";

const LOOK_MS = 2000;

/** Someone who has joined in, paused, or is typing is not to be carried off. */
const isBusy = () =>
  state.room && (!isDirected() || state.frame?.mode === "review" || topDialog() || isTyping());

/** @param {string} room @param {string} [room_id] */
const watch = (room, room_id) =>
  ask("join", { room, room_id, view: fittingView(), careful: true });

/** @param {boolean} bare @param {URLSearchParams} query may name someone to `follow` */
export function bigScreenView(bare, query) {
  const view = bare ? tvView() : roomView();
  const player = query.get("follow") ?? undefined;
  // Once we are put out of a room, the answer that everyone gets may not do for us.
  let [open, shared] = [true, true];
  /** @type {Room | null} */
  let shown = null;
  Object.assign(bigScreen, { roams: true, stays: false });
  document.title = "Arcade";

  /** The director tells everyone in a room where to go, so a crowd asks nothing. */
  async function look() {
    if (isBusy()) return;
    if (director.featured === state.room?.room) shared = true;
    const asks = player || !shared || !state.room;
    const question = { shared: shared && Boolean(state.room), player };
    const room = asks ? (await ask("rooms", question)).featured : director.featured;
    if (!room || room === state.room?.room || !open || isBusy()) return;
    bigScreen.stays = false;
    const { code, cause } = await watch(room);
    if (code === "denied" || cause === "cost") shared = false;
  }

  /** The server holds no place for a watcher, and any dialog was about the room that was shown. */
  async function comeBack() {
    if (shown && (await watch(shown.room, shown.room_id)).type === "ok") return;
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
      if (message.type === "director" && shared && !player) look();
      if (message.type !== "left") return view.event?.(message);
      closeDialog();
      toast(`Out of that room: ${message.reason}`);
      shared = false;
      return look();
    },
    close() {
      open = false;
      Object.assign(bigScreen, { roams: false, stays: false });
      clearInterval(timer);
      view.close?.();
    },
  });
}
