// A room: the board, the history bar, the buttons that apply now, and the people beside it.

import { measureLag } from "../link/lag.js";
import { followGoals } from "../link/goals.js";
import { root } from "../link/root.js";
import {
  actionFor,
  countPlayers,
  currentGame,
  isOver,
  isPlayer,
  isRunning,
  isStopped,
  playsAlone,
  state,
} from "../link/state.js";
import { pauseDuring, resumeAfterDialogs, toast } from "../shell/dialogs.js";
import { button, div, h, show, showText, span } from "../shell/dom.js";
import { go } from "../shell/router.js";
import { isDirection, keyLabel } from "../shell/words.js";
import { chatPanel } from "./chat.js";
import { asker, commandFor, help, offeredCommands } from "./commands.js";
import { noteFrameShown, press, release, releaseAll } from "./game_keys.js";
import { historyBar } from "./history_bar.js";
import { openMenu, openSharing } from "./menu.js";
import { peopleList } from "./people.js";
import { followScrubbing, freeze } from "./scrubber.js";
import { boardView } from "./board_view.js";
import { company, figuresOf, votes } from "./status.js";
import { takeSwipes, touchPad } from "./touch.js";

const LAG_MS = 2000;

/**
 * Arrows that only say their own direction make one hint.
 * @param {Action[]} actions
 */
function keyHints(actions) {
  const hint = (/** @type {Action[]} */ own, label = "") =>
    span("hint", ...own.map(({ keys }) => h("kbd", {}, keyLabel(keys[0]))), label);
  const directions = actions.filter(isDirection);
  return [
    directions.length > 0 && hint(directions, "steer"),
    ...actions
      .filter((action) => !isDirection(action))
      .map((action) => hint([action], action.label)),
  ];
}

/** @returns {View} */
export function roomView() {
  const board = boardView();
  const focusBoard = () => board.element.focus({ preventScroll: true });
  const bar = historyBar(focusBoard);
  const pad = touchPad();
  const chat = chatPanel(focusBoard);
  const [title, who, tally, figures, score] = [
    h("h1"),
    span("faint who"),
    span("warn"),
    span("faint goals"),
    span("score"),
  ];
  const [hints, actions, people] = [div("hints"), div("row"), div("people")];
  /**
   * Whether the panel was opened or closed by hand.
   * @type {boolean | null}
   */
  let panelWanted = null;
  const panel = h("aside", { "aria-label": "People and chat" }, people, chat.element);
  const togglePanel = () => (panelWanted = !panel.offsetParent);

  const element = div(
    "room",
    h(
      "header",
      {},
      h(
        "a",
        { className: "button plain back", href: `${root}/`, "aria-label": "Back to the lobby" },
        "‹",
      ),
      div("titles", title, who),
      div("figures", tally, figures, score),
      h(
        "nav",
        {},
        button("Share", () => pauseDuring(openSharing)),
        button("Chat", togglePanel, "i"),
        button("Menu", () => openMenu(help), "m"),
      ),
    ),
    board.element,
    bar.element,
    h("footer", {}, hints, actions),
    ...pad.thumbs,
    panel,
  );
  Object.assign(board.element, { tabIndex: 0 }).dataset.first = "";
  takeSwipes(element, board.canvas);

  /** @param {import("./commands.js").Command} command */
  const commandButton = ({ label = "", run, keys, chief }) =>
    button(
      label,
      () => (run(), focusBoard()),
      keyLabel(keys[0] ?? ""),
      chief || keys[0] === "enter" || keys[0] === "y" ? "primary" : "",
    );

  /** @param {Frame} frame */
  function drawPlay(frame) {
    const offered = offeredCommands();
    const chief = offered.find((command) => command.chief);
    const said = board.say(frame, [
      chief?.label ?? "",
      () => (chief ? [commandButton(chief)] : []),
    ]);
    const rest = offered.filter((command) => !said || command !== chief);
    show(
      actions,
      rest.map(({ label }) => label),
      () => rest.map(commandButton),
    );
    const steers = isPlayer() && !isStopped() && !isOver() ? (currentGame()?.actions ?? []) : [];
    const warning = asker() ? `${asker()} asks to steer` : !said && frame.notice?.lines.join(" · ");
    show(hints, [steers, warning], () => (warning ? [span("warn", warning)] : keyHints(steers)));
    element.style.setProperty("--tallness", String((2 * frame.height) / frame.width));
    bar.draw(frame);
    pad.draw();
    noteFrameShown(frame);
  }

  function draw() {
    const { room, frame, you } = state;
    element.classList.toggle("empty", !room);
    if (!room || !frame) return;
    const name = currentGame()?.title ?? room.game;
    if (title.textContent !== name) document.title = `${name} · Arcade`;
    showText(title, name);
    showText(who, company(room));
    showText(tally, votes(frame));
    showText(figures, figuresOf(room, frame));
    showText(score, frame.scores.join(" : "));
    show(people, room, () => peopleList(room));
    const crowded = room.match || countPlayers(room) + room.watchers > 1 || state.chat.length > 0;
    element.classList.toggle("playing", isPlayer());
    element.classList.toggle("company", Boolean(crowded) && panelWanted === null);
    element.classList.toggle("panel", panelWanted === true);
    drawPlay(frame);
    chat.draw();
    board.paint(frame);
    followGoals();
    resumeAfterDialogs();
    // So that a reload, or coming forward again, asks for the same role.
    const plays = isPlayer() || Boolean(you.place);
    if (plays !== Boolean(history.state?.plays))
      history.replaceState({ ...history.state, plays }, "");
  }

  /** Tab is the game's only while the board has the focus, and Shift-Tab always leaves it. */
  function key(/** @type {string} */ name, /** @type {KeyboardEvent} */ event) {
    const command = commandFor(name);
    const steers = isPlayer() && !isOver() && !isStopped() && actionFor(name);
    if (name === "tab" && (!steers || event.shiftKey || event.target !== board.element))
      return false;
    if (name === "i") {
      if (!panel.offsetParent) togglePanel();
      draw();
      chat.input.focus();
    } else if (steers) {
      press(event.code, name);
    } else if (command) {
      // Keys that were down when a game ended must not start the next, or open the scores.
      if (!event.repeat || !command.label) command.run(event.shiftKey);
    } else if (actionFor(name) && !isPlayer() && event.target === board.element) {
      toast("You are watching");
    } else {
      return false;
    }
    return true;
  }

  const closing = new AbortController();
  const { signal } = closing;
  addEventListener("keyup", (event) => release(event.code), { signal });
  addEventListener("blur", releaseAll, { signal });
  chat.input.onfocus = releaseAll;
  document.addEventListener(
    "visibilitychange",
    () => {
      releaseAll();
      if (document.hidden && playsAlone() && isRunning() && state.frame?.hz) freeze();
    },
    { signal },
  );
  const measure = () => isPlayer() && measureLag();
  const timer = setInterval(measure, LAG_MS);
  measure();

  return {
    element,
    draw,
    key,
    event(message) {
      if (message.type === "frame") followScrubbing();
      if (message.type === "chat" && !panel.offsetParent)
        toast(`${message.name}: ${message.text}`);
      if (message.type === "error" && !message.id) toast(message.message);
      if (message.type !== "left") return;
      go("/", { replace: true });
      toast(`You are out of the room: ${message.reason}`);
    },
    close() {
      releaseAll();
      closing.abort();
      clearInterval(timer);
    },
  };
}
