// All that is known of the server, the room and our place in it, and questions about them.

import { applyFrame } from "./frame.js";
import { Pacer } from "./pacer.js";
import { root } from "./root.js";
import { forgetTiles, replayTile, takeDirector, takeTile } from "./tiles.js";

const CHAT_LINES = 200;
/** @type {You} */
const NOBODY = { role: "watch", seat: null, may: [] };

export const state = {
  name: "",
  /** Whether no name has been picked yet. */
  guest: true,
  /** Where others reach this page. */
  origin: location.origin + root,
  /** @type {Game[]} */
  games: [],
  /** False while the room is only previewed. */
  entered: false,
  room: /** @type {Room | null} */ (null),
  you: NOBODY,
  frame: /** @type {Frame | null} */ (null),
  /** When the frame's clock was last right. */
  movedAt: 0,
  /** @type {{name: string, text: string}[]} */
  chat: [],
  saved: /** @type {Saved | null} */ (null),
};

const pacer = new Pacer((message) => {
  state.frame = applyFrame(state.frame, message);
  if (message.full || "played_ms" in message || "mode" in message) state.movedAt = Date.now();
  if (message.status === "ready" || message.status === "playing") state.saved = null;
});

/** Says whether more frames wait. */
export const playFrames = () => pacer.play(state.frame?.hz || 1);

export function forgetRoom() {
  pacer.hurry();
  forgetTiles();
  Object.assign(state, { entered: false, room: null, you: NOBODY, frame: null, saved: null });
}

/** @param {Message} message */
export function takeMessage(message) {
  const { type, ...fields } = message;
  if (type === "tile") return takeTile(message);
  if (type === "director") return takeDirector(message, state.you.view === "wall");
  if (type === "frame") pacer.add(message);
  // Nothing else may get ahead of the frames that came before it.
  const paced = type === "frame" && !message.full && state.you.role === "watch" && state.frame?.hz;
  if (!paced && type !== "chat") pacer.hurry();

  if (type === "room") {
    if (message.room !== state.room?.room || message.room_id !== state.room?.room_id) {
      Object.assign(state, { chat: [], saved: null });
      forgetTiles(true);
    }
    state.room = /** @type {Room} */ (fields);
  } else if (type === "you") {
    state.you = /** @type {You} */ (fields);
    state.entered = true;
    if (!message.view) forgetTiles();
  } else if (type === "saved" && message.room === state.room?.room && !cup()) {
    state.saved = fields;
  } else if (type === "chat") {
    state.chat = [...state.chat.slice(1 - CHAT_LINES), { name: message.name, text: message.text }];
  } else if (type === "renamed") {
    Object.assign(state, { name: message.name, guest: false });
  } else if (type === "connected") {
    Object.assign(state, { name: message.name, guest: message.guest });
    state.origin = message.web?.url ?? location.origin + root;
    if (!message.room) forgetRoom();
  } else if (type === "left") {
    forgetRoom();
  }
}

/** @param {string | undefined} id */
export const findGame = (id) => state.games.find((game) => game.id === id);

/** The room's game, under the room's rules. */
export function currentGame() {
  const game = findGame(state.room?.game);
  return game?.earlier?.find((old) => old.rules === state.room?.rules) ?? game;
}

/** @param {string} key */
export const actionFor = (key) => currentGame()?.actions.find(({ keys }) => keys.includes(key));

/** @param {Room | null} room */
export const countPlayers = (room) => room?.seats.reduce((sum, seat) => sum + seat.count, 0) ?? 0;

export const cup = () => state.room?.cup;
/** Whether a cup has no board to show. */
export const isBetweenRounds = () => ["waiting", "break", "podium"].includes(cup()?.stage ?? "");
/** What is to be shown in place of the board, if anything. */
export const slowReplay = () => (state.frame?.mode === "review" ? undefined : replayTile());
export const showsSheet = () => isBetweenRounds() && !slowReplay();

export const isPlayer = () => state.you.role === "play";
export const hasPlace = () => isPlayer() || Boolean(state.you.place || state.you.entered);
export const inReplay = () => Boolean(state.room?.replay);
/** A cup's time may be up in mid-game. */
export const isOver = () =>
  cup()
    ? state.frame?.phase === "over" || isBetweenRounds()
    : state.frame?.status === "won" || state.frame?.status === "lost";
export const isStopped = () => state.frame?.mode === "frozen" || state.frame?.mode === "review";
export const isRunning = () => !isStopped() && !isOver() && state.frame?.status === "playing";
export const isSteering = () => isPlayer() && !isStopped() && !isOver();
/** @param {"steer" | "start" | "rewind" | "manage" | "moderate"} right */
export const may = (right) => state.you.may.includes(right);
export const playsAlone = () =>
  !cup() && isPlayer() && may("rewind") && countPlayers(state.room) <= 1;
/** A game of our own that waits for us, and for which nobody else waits. */
export const isAtRest = () => playsAlone() && !isRunning();
