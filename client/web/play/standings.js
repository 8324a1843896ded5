// A cup's tables, and the ways from a row to a board or a replay.

import { ask } from "../link/link.js";
import { cup, isBetweenRounds, isPlayer, state } from "../link/state.js";
import { wallTiles } from "../link/tiles.js";
import { race } from "../lobby/setup.js";
import { closeDialog, keepFresh, openDialog, request } from "../shell/dialogs.js";
import { button, div, h, show, showText, span } from "../shell/dom.js";
import { go, runPath } from "../shell/router.js";
import { count, dotted } from "../shell/words.js";
import { noteWayBack } from "./way_back.js";

export const canLook = () => cup()?.stage === "round" && !isPlayer();

/** @param {string} person whose board to see */
const look = (person) => (closeDialog(), request("look", { person }));

/** @param {CupRow} row @param {string} note @param {unknown} figure */
const cells = ({ place, name, away }, note, figure) => [
  span("rank", String(place)),
  h("bdi", { className: "name" }, name),
  span("faint", dotted(away && "away", note)),
  span("score", String(figure)),
];

/** @param {CupRow} row @param {import("../shell/dom.js").Child[]} children */
function item({ person }, ...children) {
  const shown = canLook() && person === state.frame?.showing ? "shown" : "";
  return h("li", { className: person === state.you.person ? "own" : shown }, ...children);
}

/** @param {string} title @param {HTMLElement[]} items */
const table = (title, items) =>
  items.length > 0 && div("", h("h3", {}, title), h("ol", { className: "ranks" }, ...items));

/** @param {CupRow} row */
const gain = ({ gained }) => (gained && isBetweenRounds() ? `+${gained}` : "");

/** A wall that has everyone is a moment ahead of the room's event, and the two must agree. */
export function latestResults(/** @type {Cup} */ { stage, results = [] }) {
  const tiles = new Map(wallTiles().map(({ state: about }) => [about.person, about]));
  if (stage !== "round" || !results.every(({ person }) => tiles.has(person))) return results;
  return results
    .map((row) => {
      const { place = row.place, figure = row.result } = tiles.get(row.person) ?? {};
      return { ...row, place, result: figure };
    })
    .sort((a, b) => a.place - b.place);
}

/** @param {Cup} cup @param {boolean} [picks] whether a row is a button, to see that board */
export const resultsTable = (cup, picks) =>
  table(
    cup.stage === "round" ? cup.title : "Results",
    latestResults(cup).map((row) => {
      const own = cells(row, "", row.result ?? "");
      const current = row.person === state.frame?.showing;
      const properties = { "aria-current": current, onclick: () => look(row.person) };
      return picks ? item(row, h("button", properties, ...own)) : item(row, ...own);
    }),
  );

/** @param {Cup} cup */
export const leadersTable = ({ leaders = [], players }) =>
  table(
    players > leaders.length ? `Top ${leaders.length} of ${players}` : "Points",
    leaders.map((row) => item(row, ...cells(row, gain(row), row.points))),
  );

/** @param {CupRow} row */
function fullRow(row) {
  const { run, person } = row;
  return item(
    row,
    ...cells(row, dotted(row.result, gain(row)), `${row.points} pt`),
    div(
      "row",
      canLook() && button("Look", () => look(person)),
      run && button("Watch", () => (noteWayBack(), go(runPath(run)))),
      run && button("Race", () => (noteWayBack(), race(run))),
    ),
  );
}

export function openStandings() {
  const summary = h("p", { className: "faint", tabIndex: -1, autofocus: true });
  const list = h("ol", { className: "ranks full" });
  let [pages, loadedFor] = [1, state.room];

  async function load() {
    loadedFor = state.room;
    const asks = Array.from({ length: pages }, (_, i) => ask("standings", { offset: 100 * i }));
    const replies = await Promise.all(asks);
    const [{ total, cup: about }] = replies;
    if (!about) return;
    const rows = replies.flatMap((reply) => reply.standings ?? []);
    showText(summary, dotted(about.title, count(total, "player")));
    show(list, [rows, canLook()], () => [
      ...rows.map(fullRow),
      rows.length < total && button("More", () => (pages++, load())),
    ]);
  }

  openDialog("Standings", summary, list).classList.add("wide");
  load();
  keepFresh(() => loadedFor === state.room || load());
}
