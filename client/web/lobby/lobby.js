// The games and the open rooms, beside a live preview of the one that is chosen.

import { ask } from "../link/link.js";
import { findGame, state } from "../link/state.js";
import { calm } from "../link/tiles.js";
import { paint, paintWithin } from "../paint/board.js";
import { request } from "../shell/dialogs.js";
import { button, div, h, show, span } from "../shell/dom.js";
import { enter, go, goToRoom } from "../shell/router.js";
import { ARROWS, dotted, keyLabel, playersOf, today } from "../shell/words.js";
import { header } from "./header.js";
import { openHelp } from "./help.js";
import { hostCup, openSetup, play, playWithFriends } from "./setup.js";

const LOOK_MS = 3000;
const THUMBNAIL_UNIT = 6;

/** @typedef {{keys: string[], label: string, run: () => unknown}} Choice */

/**
 * These outlast a visit to a room.
 * @type {Map<string, HTMLCanvasElement>}
 */
const thumbnails = new Map();
/** @type {{game: string, room?: string}} */
let chosen = { game: "" };

/** @param {Game} game @returns {Choice[]} */
const gameChoices = (game) => [
  { keys: ["enter", "n"], label: "Play", run: () => play(game) },
  ...(game.seats > 1
    ? [{ keys: ["p"], label: "With friends", run: () => playWithFriends(game) }]
    : []),
  {
    keys: ["d"],
    label: "Daily",
    run: () => play(game, { daily: true, day: today(), continue: true }),
  },
  { keys: ["o"], label: "Options", run: () => openSetup(game) },
  { keys: ["s"], label: "Scores", run: () => go(`/?scores=${game.id}`) },
];

/** @param {Room} room @returns {Choice[]} */
const roomChoices = (room) => [
  { keys: ["enter"], label: room.waits_for_you ? "Go back" : "Watch", run: () => goToRoom(room) },
  ...(room.takes_players && !room.waits_for_you
    ? [{ keys: ["j"], label: "Join in", run: () => goToRoom(room, "?play") }]
    : []),
];

/** @param {Room} room @returns {Choice[]} */
const cupChoices = (room) => [
  { keys: ["enter", "j"], label: "Join the cup", run: () => goToRoom(room, "?play") },
  { keys: ["w"], label: "Watch", run: () => goToRoom(room) },
];

/** @param {Choice[]} choices */
const buttons = (choices) =>
  choices.map(({ keys, label, run }, i) =>
    button(label, run, keyLabel(keys[0]), i ? "" : "primary"),
  );

/** @returns {View} */
export function lobbyView() {
  /** @type {Room[]} */
  let rooms = [];
  /** @type {{waiting?: Room, stored?: Run}} */
  let unfinished = {};
  let open = true;
  let refusal = "";
  /** Whether the preview has been let settle on what is chosen. */
  let settled = false;
  chosen = { game: (findGame(chosen.game) ?? state.games[0]).id };
  document.title = "Arcade";

  const canvas = h("canvas", { role: "img", "aria-label": "A live preview" });
  const screen = div("screen", canvas);
  const [banner, about, cards, list] = [div("continue"), div("about"), div("cards"), div("rooms")];
  const game = () => findGame(chosen.game) ?? state.games[0];
  const chosenRoom = () => rooms.find(({ room }) => room === chosen.room);

  function choices() {
    const room = chosenRoom();
    return room ? (room.cup ? cupChoices : roomChoices)(room) : gameChoices(game());
  }
  const demoOf = (/** @type {string} */ id) => `demo-${id}`;

  async function preview() {
    if (!settled || !open) return;
    const reply = await ask(
      "preview",
      document.hidden ? {} : { room: chosen.room ?? demoOf(chosen.game) },
    );
    refusal = reply.code === "denied" ? reply.message : "";
    if (open && (calm.matches || reply.type !== "ok")) await ask("preview");
  }

  /**
   * A second choice of the same thing enters it.
   * @param {typeof chosen} wanted
   */
  function choose(wanted, again = false) {
    if (wanted.game === chosen.game && wanted.room === chosen.room)
      return again && choices()[0].run();
    chosen = wanted;
    return preview();
  }

  /** @param {typeof chosen} what @param {string} className @param {Node[]} children */
  function item(what, className, ...children) {
    const current = what.game === chosen.game && what.room === chosen.room;
    const onclick = (/** @type {MouseEvent} */ event) => {
      choose(what, true);
      // Enter on a game just plays it.
      if (event.detail === 0 && !current) choose(what, true);
    };
    const properties = { className, "aria-current": current, "data-repeats": "", onclick };
    return h("button", properties, ...children);
  }

  async function takeThumbnails() {
    for (const { id } of state.games.filter((each) => !thumbnails.has(each.id))) {
      const reply = open ? await ask("preview", { room: demoOf(id) }) : null;
      if (reply?.type !== "ok" || !state.frame) continue;
      const picture = h("canvas", { "aria-hidden": "true" });
      paint(picture, state.frame, THUMBNAIL_UNIT);
      thumbnails.set(id, picture);
    }
    settled = true;
    preview();
  }

  async function look() {
    const [listed, left] = await Promise.all([ask("rooms"), ask("unfinished")]);
    rooms = (listed.rooms ?? []).filter((/** @type {Room} */ room) => !room.demo);
    unfinished = { waiting: left.waiting, stored: left.stored };
    if (chosen.room && !chosenRoom()) choose({ game: chosen.game });
    chosen.game = chosenRoom()?.game ?? chosen.game;
  }

  /** @returns {Choice[]} */
  function continuing() {
    const { waiting, stored } = unfinished;
    const key = { keys: ["b"], label: "Continue" };
    if (waiting) return [{ ...key, run: () => goToRoom(waiting, "?play") }];
    if (!stored) return [];
    return [
      { ...key, run: () => enter("continue", { run: stored.run }) },
      {
        keys: ["x"],
        label: "Put away",
        run: () => request("dismiss", { run: stored.run }).then(look),
      },
    ];
  }

  /** @param {Room} room */
  const roomRow = (room) =>
    item(
      { game: room.game, room: room.room },
      "room-row",
      span(room.status === "playing" && !room.deserted ? "dot live" : "dot"),
      h("strong", {}, playersOf(room)),
      span(
        "faint",
        dotted(
          room.cup?.title ?? findGame(room.game)?.title,
          room.room,
          room.locked && "locked",
          room.watchers && `${room.watchers} watching`,
        ),
      ),
      span("score", !room.cup && room.scores.join(" : ")),
    );

  function draw() {
    const left = unfinished.waiting ?? unfinished.stored;
    show(banner, left, () =>
      !left
        ? []
        : [
            unfinished.waiting?.cup
              ? span("", "Your place in the cup is kept")
              : span(
                  "",
                  "You left ",
                  h("strong", {}, findGame(left.game)?.title),
                  ` at a score of ${left.scores[0]}`,
                ),
            div("row", ...buttons(continuing())),
          ],
    );
    const room = chosenRoom();
    const facts = room && [playersOf(room), room.room_id, room.cup?.title];
    show(about, [chosen, facts, choices(), refusal], () => [
      h("h2", {}, room?.cup?.title ?? game().title),
      h("p", {}, room ? dotted(`${playersOf(room)}, in ${room.room}`, refusal) : game().help),
      div("row", ...buttons(choices())),
    ]);
    show(cards, [chosen, thumbnails.size], () =>
      state.games.map(({ id, title }) =>
        item({ game: id }, "card", div("thumbnail", thumbnails.get(id)), span("", title)),
      ),
    );
    show(list, [chosen, rooms], () =>
      rooms.length > 0
        ? rooms.map(roomRow)
        : [h("p", { className: "faint" }, "Nobody is playing. Start a game, and send its link.")],
    );

    const live = settled && state.room?.room === (chosen.room ?? demoOf(chosen.game));
    canvas.hidden = !live || !state.frame;
    if (live && state.frame) paintWithin(canvas, state.frame, screen);
    const thumbnail = !chosen.room && live && thumbnails.get(chosen.game);
    if (thumbnail && state.frame) paint(thumbnail, state.frame, THUMBNAIL_UNIT);
  }

  /** @param {number} by */
  function move(by) {
    const all = [...state.games.map(({ id }) => ({ game: id, room: undefined })), ...rooms];
    const at = all.findIndex((each) => each.game === chosen.game && each.room === chosen.room);
    const { game: id, room } = all[(at + by + all.length) % all.length];
    if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
    choose({ game: id, room });
  }

  /** @returns {Choice[]} */
  const keys = () => [
    ...choices(),
    ...continuing(),
    { keys: ["c"], label: "Host a cup", run: hostCup },
    { keys: ["left", "up"], label: "The game or room before", run: () => move(-1) },
    { keys: ["right", "down"], label: "The next", run: () => move(1) },
    { keys: ["r"], label: "Your own runs", run: () => go(`/?scores=${chosen.game}&board=mine`) },
    { keys: ["?"], label: "Help", run: () => openHelp(game(), keys()) },
  ];

  const page = div(
    "page",
    header(),
    banner,
    h("section", { className: "hero", "aria-label": "The chosen game" }, screen, about),
    h("section", { "aria-label": "Games" }, cards),
    h(
      "section",
      {},
      div("row now", h("h3", {}, "Playing now"), button("Host a cup", hostCup, "c")),
      list,
    ),
  );
  // A banner that came late would push Play from under a finger. Hiding loses the scroll position.
  const scrolled = scrollY;
  page.hidden = true;
  look().then(() => {
    if (!open) return;
    draw();
    page.hidden = false;
    scrollTo(0, scrolled);
  });
  takeThumbnails();
  const timer = setInterval(() => document.hidden || look(), LOOK_MS);
  document.addEventListener("visibilitychange", preview);
  return {
    element: page,
    draw,
    key(key, { repeat }) {
      const choice = keys().find((each) => each.keys.includes(key));
      if (!repeat || key in ARROWS) choice?.run();
      return Boolean(choice);
    },
    close() {
      open = false;
      clearInterval(timer);
      document.removeEventListener("visibilitychange", preview);
    },
  };
}
