// Shows what the address asks for, and hands it every message, key and chance to draw.

import { forgetGoals } from "./link/goals.js";
import { forgetLag } from "./link/lag.js";
import { ask, connect, disconnect, listen } from "./link/link.js";
import { belowRoot } from "./link/root.js";
import { remember } from "./link/secrets.js";
import { forgetRoom, hasPlace, isAtRest, playFrames, state, takeMessage } from "./link/state.js";
import { lobbyView } from "./lobby/lobby.js";
import { scoresView } from "./lobby/scores.js";
import { bigScreenView } from "./play/big_screen.js";
import { forgetInvite } from "./play/invite.js";
import { roomView } from "./play/room.js";
import { askCarefully, confirm, followDialogs } from "./shell/dialogs.js";
import { byId, isTouchScreen } from "./shell/dom.js";
import { focusBoard, onViewKey, topDialog } from "./shell/focus.js";
import { onConnected, onRefused, onRenamed } from "./shell/identity.js";
import { placeMessages, showOutage, toast } from "./shell/messages.js";
import { go, goToRoom, noteVisit, onArrival, pathOf, visit } from "./shell/router.js";
import { intoReplay, intoRoom, takeSeat } from "./shell/ways_in.js";
import { answerCall, followCall, keepAwake } from "./sound/call.js";
import { forgetCues, soundCues } from "./sound/cues.js";
import { drawSoundControl, toggleSound } from "./sound/speaker.js";

/** @type {View | null} */
let view = null;
/** The room or the big screen that the view was made for, or "". */
let subject = "";
let isBigScreen = false;
let drawing = 0;
let arrivals = 0;
/** @type {Promise<Message> | null} */
let leaving = null;

/** It also runs when the tab is hidden, where nothing is drawn. The lobby's preview is silent. */
function followAttention() {
  if (subject) soundCues();
  else forgetCues();
  followCall();
  keepAwake(isBigScreen || Boolean(subject && isTouchScreen() && hasPlace() && !isAtRest()));
}

function redraw() {
  if (drawing) return;
  drawing = requestAnimationFrame(() => {
    drawing = 0;
    if (playFrames()) redraw();
    view?.draw?.();
    if (view && subject) drawSoundControl(view.element);
    followAttention();
    followDialogs();
  });
}

/** The view of a subject outlasts a dropped link, with what was typed and who had the keys. */
function present(/** @type {() => View} */ make, about = "") {
  redraw();
  if (about && about === subject) return;
  subject = about;
  isBigScreen = about === location.href;
  view?.close?.();
  view = make();
  byId("view").replaceChildren(view.element);
  forgetGoals();
  placeMessages();
  focusBoard();
}

/** @param {Room} room */
const presentRoom = (room) => present(roomView, room.room_id ?? room.room);

/** After a no to leaving. */
const stay = () => state.room && goToRoom(state.room);

/** @param {Room} room @param {boolean} plays */
async function showRoom(room, plays) {
  const seeksSeat = plays && !hasPlace();
  const path = belowRoot(location.pathname).startsWith("/run/") ? undefined : pathOf(room);
  noteVisit({ room: room.room, room_id: room.room_id }, path && path + (seeksSeat ? "?play" : ""));
  const own = arrivals;
  const seated = seeksSeat && takeSeat();
  if (!topDialog()) await seated;
  if (own === arrivals) presentRoom(room);
  await seated;
  if (own === arrivals) noteVisit({}, path);
}

/** @param {boolean} returning after a dropped link, rather than by the user's own doing */
async function arrive(returning = false) {
  const own = ++arrivals;
  const [, kind, name] = belowRoot(location.pathname).split("/");
  const query = new URLSearchParams(location.search);
  const { plays } = visit();
  // Our ticket has brought us back to a room, and any question about leaving belongs over it.
  if (!view && state.entered && state.room) presentRoom(state.room);
  if (kind === "room" || kind === "run") {
    const reply = await (kind === "run" ? intoReplay(name, query) : intoRoom(name, !returning));
    if (own !== arrivals || reply.code === "offline") return;
    if (reply.cause === "cost" && state.entered) return stay();
    if (reply.type === "ok" && state.room)
      return void showRoom(state.room, query.has("play") || Boolean(plays && !state.room.run));
    if (reply.type === "error" && reply.cause !== "cost") toast(reply.message);
    return go("/", { replace: true });
  }

  // A big screen finds its own way back.
  if (returning && subject === location.href) return;
  // A doubled click waits for the same answer.
  if (state.entered && !leaving) leaving = askCarefully("leave", { keep: true });
  const left = await leaving;
  leaving = null;
  if (own !== arrivals || left?.code === "offline") return;
  if (left?.cause === "cost") return stay();
  if (left?.type === "error" && left.code !== "conflict") {
    if (!(await confirm(`This game can't be kept: ${left.message}`, "Leave anyway"))) return stay();
    await ask("leave");
  }
  forgetRoom();
  remember("left", "");
  if (kind === "tv" || query.has("watch"))
    present(() => bigScreenView(kind === "tv", query), location.href);
  else present(query.has("scores") ? () => scoresView(query) : lobbyView);
}

/** @param {Message} message */
async function onMessage(message) {
  takeMessage(message);
  if (message.type === "connected" || message.type === "network") forgetInvite();
  view?.event?.(message);
  redraw();
  if (message.type === "connected") {
    showOutage("");
    forgetLag();
    forgetCues();
    forgetGoals();
    onConnected();
    state.games = (await ask("games")).games ?? state.games;
    if (state.games.length > 0) arrive(Boolean(view));
  } else if (message.type === "renamed") {
    onRenamed();
    if (!state.entered) arrive(true);
  } else if (message.type === "you" && message.news) {
    toast(message.news);
  } else if (message.type === "call") {
    answerCall(message.text);
  } else if (message.type === "stale") {
    showOutage(message.stale ? "This relay has lost the server, and is waiting for it" : "");
  } else if (message.type === "dropped") {
    showOutage(`Reconnecting: ${message.reason}`);
  } else if (message.type === "blocked") {
    showOutage(`Can't connect: ${message.reason}`);
  } else if (message.type === "dismissed") {
    showOutage(`Disconnected: ${message.reason}`, connect);
  } else if (message.type === "refused") {
    showOutage(`Not connected: ${message.message}`, onRefused(message));
  }
}

// A page that the browser keeps for its back button must not hold a seat meanwhile.
addEventListener("pagehide", disconnect);
addEventListener("pageshow", (event) => event.persisted && connect());
for (const type of ["resize", "click", "keydown", "focusin", "focus"])
  addEventListener(type, redraw);
document.addEventListener("visibilitychange", followAttention);
setInterval(redraw, 500);
onViewKey(
  (key, event) =>
    view?.key?.(key, event) || (key === "v" && subject && !event.repeat && toggleSound()),
);
onArrival(arrive);
listen(onMessage);
connect();
