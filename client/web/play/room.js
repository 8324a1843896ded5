// A room: the board, the history bar, the buttons that apply now, and the people beside it.

import { measureLag } from "../link/lag.js";
import { followGoals } from "../link/goals.js";
import { root } from "../link/root.js";
import { remember } from "../link/secrets.js";
import {
  actionFor,
  countPlayers,
  cup,
  currentGame,
  hasPlace,
  isBetweenRounds,
  isPlayer,
  isRunning,
  isSteering,
  playsAlone,
  showsSheet,
  slowReplay,
  state,
} from "../link/state.js";
import { closeDialog } from "../shell/dialogs.js";
import { button, div, h, show, showText, span } from "../shell/dom.js";
import { focusBoard, isTyping } from "../shell/focus.js";
import { askForName, settleName } from "../shell/identity.js";
import { toast } from "../shell/messages.js";
import { go, noteVisit, visit } from "../shell/router.js";
import { isDirection, keyLabel, takesSwipes } from "../shell/words.js";
import { chatPanel } from "./chat.js";
import { answer, asker, commandFor, help, offeredCommands } from "./commands.js";
import { cupSheet, ignoreHammering, roundLine } from "./cup_view.js";
import { keyInPlaceOf, noteFrameShown, press, release, releaseAll } from "./game_keys.js";
import { historyBar } from "./history_bar.js";
import { openMenu, openSharing } from "./menu.js";
import { showPeople } from "./people.js";
import { followScrubbing, freeze } from "./scrubber.js";
import { boardView } from "./board_view.js";
import { canLook } from "./standings.js";
import { caution, company, figuresOf, scoresOf, votes } from "./status.js";
import { takeSwipes, touchPad } from "./touch.js";
import { wallView } from "./wall.js";
import { commentary, followView } from "./watching.js";
import { goBack, roomLeft } from "./way_back.js";

const LAG_MS = 2000;
/** For this long after a game in a cup has ended, its keys were meant for it. */
const MASH_MS = 900;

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
      .filter((action) => !isDirection(action) && !action.hint)
      .map((action) => hint([action], action.label)),
  ];
}

/** @param {import("./commands.js").Command} command */
function commandButton({ label = "", run, keys, chief, repeats }) {
  const made = button(label, run, keyLabel(keys[0] ?? ""));
  made.classList.toggle("primary", chief || keys[0] === "enter");
  made.toggleAttribute("data-repeats", Boolean(repeats));
  return made;
}

/** @param {string} name */
const requestToSteer = (name) => [
  span("", `${name} asks to steer`),
  button("Let them steer", () => answer("admit"), "y"),
  button("No", () => answer("decline"), "x"),
];

/** So that a reload, or coming back through the browser's history, finds the same. */
function noteWhereWeAre(/** @type {Room} */ room, /** @type {Frame} */ frame) {
  const run = state.saved?.run;
  const ending = run && { ending: { run, tick: frame.length } };
  if (room.room_id && room.room_id === visit().room_id)
    noteVisit({ plays: hasPlace(), entered: state.you.entered, ...ending });
}

/** @returns {View} */
export function roomView() {
  const closing = new AbortController();
  const { signal } = closing;
  const [board, bar, pad, chat] = [boardView(), historyBar(), touchPad(), chatPanel(signal)];
  const [title, who, figures, score] = [h("h1"), span("who"), span("faint"), span("score")];
  const [warning, asking] = ["warn", "asking"].map((className) =>
    h("span", { className, role: "status" }),
  );
  const [tally, hints, actions, people] = [span("warn"), div("hints"), div("row"), div("people")];
  const [sheet, line, wall] = [cupSheet(), roundLine(), wallView()];
  const remark = span("commentary warn");
  let [wasPlaying, steeredAt] = [false, -Infinity];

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
      title,
      div("news", who, span("figures", warning, tally, remark, figures), score, asking),
      h(
        "nav",
        {},
        button("Share", openSharing),
        button("Chat", () => (isTyping() ? focusBoard() : openChat()), "i"),
        button("Menu", () => openMenu(help), "m"),
      ),
    ),
    board.element,
    wall.element,
    sheet.element,
    h("footer", {}, bar.element, line.element, hints, actions),
    ...pad.thumbs,
    h("aside", { "aria-label": "People and chat" }, people, chat.element),
  );
  Object.assign(board.element, { tabIndex: 0 }).setAttribute("role", "application");
  board.element.setAttribute("aria-label", "The game");
  takeSwipes(element, board.canvas);
  ignoreHammering(element);
  if (cup() || state.room?.room_id === roomLeft()?.[0].room_id) remember("left", "");

  function openChat() {
    element.classList.add("chatting");
    chat.input.focus();
  }

  /** The board's place follows from these alone, and the panel comes only between games. */
  function lay(/** @type {Room} */ room, /** @type {Frame} */ frame) {
    const { classList } = element;
    const crowded = room.match || countPlayers(room) + room.watchers > 1 || state.chat.length > 0;
    if (room.cup || (crowded && (!isRunning() || !element.style.length))) classList.add("company");
    classList.toggle("between", showsSheet());
    bar.element.hidden = Boolean(room.cup) && frame.mode !== "review";
    line.element.hidden = !bar.element.hidden || isBetweenRounds();
    classList.toggle("seated", isPlayer());
    classList.toggle("steering", isSteering());
    classList.toggle("swipes", takesSwipes(currentGame()));
    classList.toggle("chatting", chat.element.contains(document.activeElement));
    element.style.setProperty("--tallness", String((2 * frame.height) / frame.width));
  }

  /** @param {Room} room @param {Frame} frame */
  function drawPlay(room, frame) {
    const offered = offeredCommands();
    const chief = offered.find((command) => command.chief);
    const said = board.say(slowReplay() ?? frame, [
      chief?.label ?? "",
      () => (chief ? [commandButton(chief)] : []),
    ]);
    const rest = offered.filter((command) => !said || command !== chief);
    show(
      showsSheet() ? sheet.actions : actions,
      rest.map(({ label }) => label),
      () => rest.map(commandButton),
    );
    const steers = isSteering() ? (currentGame()?.actions ?? []) : [];
    show(hints, steers, () => keyHints(steers));
    showText(warning, said || room.cup ? "" : caution(room, frame));
    bar.draw(frame);
    pad.draw();
    if (noteFrameShown(frame)) pad.holdAgain();
    if (isSteering()) steeredAt = performance.now();
    // Someone else has begun a game that we are in.
    const playing = isSteering() && (isRunning() || Boolean(room.cup));
    if (playing && !wasPlaying) settleName();
    if (playing && !wasPlaying && !playsAlone() && !isTyping()) closeDialog();
    wasPlaying = playing;
  }

  /** @param {Cup} cup @param {Frame} frame */
  function drawCup(cup, frame) {
    sheet.draw(cup, frame);
    line.draw(frame);
    if (cup.stage === "waiting" && state.you.entered && state.guest) askForName();
  }

  function draw() {
    const { room, frame } = state;
    element.classList.toggle("empty", !room);
    if (!room || !frame) return;
    const name = isBetweenRounds() ? "Cup" : (currentGame()?.title ?? room.game);
    if (title.textContent !== name) document.title = `${name} · Arcade`;
    lay(room, frame);
    showText(title, name);
    showText(who, company(room));
    showText(tally, votes(frame));
    showText(remark, commentary());
    showText(figures, isBetweenRounds() ? "" : figuresOf(room, frame));
    showText(score, isBetweenRounds() ? "" : scoresOf(frame));
    const waiting = asker();
    show(asking, waiting, () => (waiting ? requestToSteer(waiting) : []));
    showPeople(people, room, canLook());
    if (room.cup) drawCup(room.cup, frame);
    drawPlay(room, frame);
    chat.draw();
    wall.draw();
    board.paint(slowReplay() ?? frame);
    followView();
    followGoals();
    noteWhereWeAre(room, frame);
  }

  /**
   * A player's keys go by their places, and commands by their letters. Tab is the game's only while
   * the board has the focus, and Shift-Tab always leaves it.
   * @param {string} letter @param {KeyboardEvent} event
   */
  function key(letter, event) {
    const counts = isSteering() || (isPlayer() && letter === "q");
    const name = (counts && keyInPlaceOf(event)) || letter;
    const action = actionFor(name);
    const steers = isSteering() && !(cup() && action?.hint) && action;
    const command = name === letter && commandFor(name);
    if (name === "tab" && (!steers || event.shiftKey || event.target !== board.element))
      return false;
    if (steers) {
      press(event.code, name);
    } else if (name === "i") {
      openChat();
    } else if (cup() && action && performance.now() - steeredAt < MASH_MS) {
      return true;
    } else if (command) {
      // A key that was down when a game ended must not start the next. Only arrows go on.
      if (!event.repeat || event.key.startsWith("Arrow")) command.run(event.shiftKey);
    } else if (action && !isPlayer() && !isBetweenRounds() && event.target === board.element) {
      toast("You are watching");
    } else {
      return false;
    }
    return true;
  }

  addEventListener("keyup", (event) => release(event.code), { signal });
  addEventListener("blur", releaseAll, { signal });
  board.element.onblur = releaseAll;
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
      // The server lets go of a dropped link's keys, so one that is still down must be sent again.
      if (message.type === "connected") releaseAll();
      // A hidden tab isn't drawn, and must not ask again for a place that has gone to another.
      if (message.type === "you" && state.room && state.frame)
        noteWhereWeAre(state.room, state.frame);
      chat.event(message);
      if (message.type === "chat" && !chat.isInSight())
        toast(`${message.name}: ${message.text}`);
      if (message.type === "recall" && message.room_id === roomLeft()?.[0].room_id) goBack();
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
