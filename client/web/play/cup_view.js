// What a cup shows: a line under the board in a round, and a sheet in its place between rounds.

import { findGame, isBetweenRounds, may, state } from "../link/state.js";
import { controlsOf } from "../lobby/help.js";
import { div, h, show, showText, span } from "../shell/dom.js";
import { clock, count, dotted } from "../shell/words.js";
import { inviteCard } from "./invite.js";
import { personalNotice } from "./notice.js";
import { leadersTable, resultsTable } from "./standings.js";

const LAST_SECONDS = 10;
/** Taps that are closer together than this are still the game's. */
const HAMMER_MS = 800;

export function roundLine() {
  const [time, whose, standing] = [h("span", { role: "timer" }), h("bdi"), span("")];

  /** @param {Frame} frame */
  function draw({ seconds_left: left = 0, showing, showing_name: name, standing: line }) {
    time.className = left > LAST_SECONDS ? "score" : "score bad";
    showText(time, clock(left));
    showText(whose, (showing !== state.you.person && name) || "");
    showText(standing, line ?? "");
  }

  return { element: div("round-line", time, div("", whose, standing)), draw };
}

/** A finger that hammers on as a round ends clicks nothing in `area` until it has rested. */
export function ignoreHammering(/** @type {HTMLElement} */ area) {
  let [lastAt, hammering] = [-Infinity, false];
  area.addEventListener("pointerdown", ({ timeStamp }) => {
    hammering = !isBetweenRounds() || (hammering && timeStamp - lastAt < HAMMER_MS);
  });
  area.addEventListener("pointerup", ({ timeStamp }) => (lastAt = timeStamp));
  area.addEventListener(
    "click",
    (event) => {
      if (!event.detail || !hammering || !isBetweenRounds()) return;
      event.preventDefault();
      event.stopPropagation();
    },
    true,
  );
}

/** @param {Cup} cup @param {Frame} frame @param {boolean} acts */
function headline(cup, frame, acts) {
  const said = frame.notice && personalNotice(frame, frame.notice, acts);
  const lines = said?.lines ?? [];
  if (cup.stage !== "waiting") return [said?.title, ...lines];
  const title = state.you.entered ? `You're in, ${state.name}` : "Join the cup";
  return [title, dotted(...lines.slice(0, 2)), ...lines.slice(2)];
}

/** The newest come first, so that each sees their name arrive however many there are. */
const arrivalsOf = (/** @type {Cup} */ { players, arrivals = [] }) => [
  h("h3", {}, count(players, "player")),
  h(
    "ul",
    { className: "arrivals" },
    ...arrivals
      .map((name) => h("li", { className: name === state.name ? "good" : "", dir: "auto" }, name))
      .reverse(),
    players > arrivals.length && h("li", {}, `and ${players - arrivals.length} more`),
  ),
];

/** @param {CupRow} row */
const stepOf = ({ name, place }) =>
  div(`step place-${place}`, h("bdi", {}, name), span("score", String(place)));

/** @param {boolean} [bare] whether it is for a screen that nobody plays on */
export function cupSheet(bare = false) {
  const [words, standing] = [h("div", { role: "status" }), h("p", { className: "good" })];
  const time = h("span", { role: "timer", className: "score warn" });
  const [actions, invite, podium] = [div("row"), inviteCard(bare), div("podium")];
  const [next, first, second] = [div("next"), div(""), div("")];
  const head = div("head", div("grow", words, standing), time, actions);
  const parts = div("parts", invite.element, podium, next, first, second);
  const element = div("cup", head, parts);

  /** @param {Cup} cup @param {Frame} frame */
  function draw(cup, frame) {
    const { stage } = cup;
    if (element.dataset.stage !== stage) element.scrollTo(0, 0);
    element.dataset.stage = stage;
    if (!isBetweenRounds()) return;
    element.classList.toggle("watches", !bare && !state.you.entered);
    element.classList.toggle("hosts", may("manage"));
    const [title, ...lines] = headline(cup, frame, !bare && may("start"));
    show(words, [title, lines], () => [
      h("h2", {}, title),
      ...lines.map((line) => line && h("p", {}, line)),
    ]);
    showText(standing, state.you.standing ?? "");
    showText(time, stage !== "break" ? "" : cup.held ? "held" : String(frame.seconds_left ?? 0));
    invite.element.hidden = stage !== "waiting" && !bare;
    if (!invite.element.hidden) invite.draw();
    const game = findGame(cup.next ?? "");
    show(next, [game?.id, stage], () =>
      game ? controlsOf(game, `${stage === "break" ? "Next" : "First"}: ${game.title}`) : [],
    );
    const best = (stage === "podium" && cup.leaders?.slice(0, 3)) || [];
    show(podium, best, () => best.map(stepOf));
    show(first, [cup, state.name], () =>
      stage === "waiting" ? arrivalsOf(cup) : [stage === "break" && resultsTable(cup)],
    );
    show(second, cup, () => [leadersTable(cup)]);
  }

  return { element, actions, draw };
}
