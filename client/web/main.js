// Shows what the address asks for, and hands it every message, key and chance to draw.

import { forgetGoals } from "./link/goals.js";
import { forgetLag } from "./link/lag.js";
import { ask, connect, disconnect, listen } from "./link/link.js";
import { belowRoot } from "./link/root.js";
import { forgetRoom, playFrames, state, takeMessage } from "./link/state.js";
import { lobbyView } from "./lobby/lobby.js";
import { scoresView } from "./lobby/scores.js";
import { bigScreenView } from "./play/big_screen.js";
import { roomView } from "./play/room.js";
import { askCarefully, confirm, toast, openDialogElement } from "./shell/dialogs.js";
import { button, byId } from "./shell/dom.js";
import { onConnected, onRefused, onRenamed } from "./shell/identity.js";
import { go, onArrival, roomPath } from "./shell/router.js";

/** @type {View | null} */
let view = null;
let drawing = 0;
let arrivals = 0;

function redraw() {
  if (drawing) return;
  drawing = requestAnimationFrame(() => {
    drawing = 0;
    if (playFrames()) redraw();
    view?.draw?.();
  });
}

/** @param {() => View} make */
function present(make) {
  view?.close?.();
  view = make();
  byId("view").replaceChildren(view.element);
  /** @type {HTMLElement | null} */ (view.element.querySelector("[data-first]"))?.focus();
  redraw();
}

/**
 * Seconds, or M:SS.
 * @param {string | null} text
 */
const millisecondsOf = (text) =>
  Math.round(1000 * (text ?? "").split(":").reduce((sum, part) => 60 * sum + Number(part), 0));

/** The request that enters what the address names, or null if we are there. */
function wayIn(kind = "", name = "", query = new URLSearchParams()) {
  if (kind === "run") {
    const there = state.entered && state.room?.run === name && history.state?.entered;
    const fields = { run: name, at_ms: millisecondsOf(query.get("at")) || 0 };
    return there ? null : askCarefully("open", fields);
  }
  const there = state.entered && state.room?.room.toLowerCase() === name.toLowerCase();
  const plays = query.has("play") || history.state?.plays;
  if (there && !query.has("play")) return null;
  const watch = () => askCarefully("join", { room: name, role: "watch", reclaim: true });
  if (!plays) return watch();
  return askCarefully("join", { room: name, role: "play", queue_if_full: true }).then((reply) =>
    reply.code === "denied" ? (toast(reply.message), watch()) : reply,
  );
}

const stay = () => go(roomPath(state.room?.room ?? ""), { entered: true });

async function arrive() {
  const own = ++arrivals;
  const [, kind, name] = belowRoot(location.pathname).split("/");
  const query = new URLSearchParams(location.search);
  if (kind === "room" || kind === "run") {
    const reply = await wayIn(kind, name, query);
    if (own !== arrivals || reply?.code === "offline") return;
    if (reply?.cause === "cost") return state.entered ? stay() : go("/", { replace: true });
    if (reply?.type === "error") {
      go("/", { replace: true });
      toast(reply.message);
      return;
    }
    const address = kind === "room" ? location.pathname : location.href;
    history.replaceState({ ...history.state, entered: true }, "", address);
    present(roomView);
    return;
  }

  const left = state.entered ? await askCarefully("leave", { keep: true }) : null;
  if (own !== arrivals || left?.code === "offline") return;
  if (left?.cause === "cost") return stay();
  if (left?.type === "error" && left.code !== "conflict") {
    if (!(await confirm(`This game can't be kept: ${left.message}`, "Leave anyway"))) return stay();
    await ask("leave");
  }
  forgetRoom();
  if (kind === "tv" || query.has("watch")) present(() => bigScreenView(kind === "tv", query));
  else present(query.has("scores") ? () => scoresView(query) : lobbyView);
}

/** @param {string} text @param {(() => void) | null} [retry] */
function showOutage(text, retry) {
  byId("outage").replaceChildren(...(text ? [text] : []));
  if (retry) byId("outage").append(button("Try again", retry));
}

/** @param {Message} message */
async function onMessage(message) {
  takeMessage(message);
  view?.event?.(message);
  redraw();
  if (message.type === "connected") {
    showOutage("");
    forgetLag();
    forgetGoals();
    onConnected();
    state.games = (await ask("games")).games ?? state.games;
    if (state.games.length > 0) arrive();
  } else if (message.type === "renamed") {
    onRenamed();
    if (!state.entered) arrive();
  } else if (message.type === "you" && message.news) {
    toast(message.news);
  } else if (message.type === "stale") {
    showOutage(message.stale ? "This relay has lost the server, and is waiting for it" : "");
  } else if (message.type === "dropped") {
    showOutage(`Reconnecting: ${message.reason}`);
  } else if (message.type === "blocked") {
    showOutage(`Can't connect: ${message.reason}`);
  } else if (message.type === "dismissed") {
    showOutage(`Disconnected: ${message.reason}`, () => connect());
  } else if (message.type === "refused") {
    const retry = onRefused(message);
    if (retry) showOutage(`Not connected: ${message.message}`, retry);
  }
}

/** As the protocol names it. On another alphabet, a letter is the US key in its place. */
function keyOf(/** @type {KeyboardEvent} */ { key, code }) {
  if (/^\P{ASCII}$/u.test(key) && code.startsWith("Key")) return code.slice(3).toLowerCase();
  return key === " " ? "space" : key.replace("Arrow", "").toLowerCase();
}

addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey || openDialogElement() || !event.key) return;
  const key = keyOf(event);
  const target = event.target instanceof Element ? event.target : document.body;
  const activates = (key === "enter" || key === "space") && target.matches("a, button");
  if (activates || target.matches("input:not([type=range]), select")) return;
  if (view?.key?.(key, event)) event.preventDefault();
  redraw();
});

// A page that the browser keeps for its back button must not hold a seat meanwhile.
addEventListener("pagehide", disconnect);
addEventListener("pageshow", (event) => event.persisted && connect());
for (const type of ["resize", "click"]) addEventListener(type, redraw);
setInterval(redraw, 500);
onArrival(arrive);
listen(onMessage);
connect();
