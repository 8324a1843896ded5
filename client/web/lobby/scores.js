// The leaderboards and one's own runs: a page of the lobby, and a dialog in a room.

import { ask } from "../link/link.js";
import { root } from "../link/root.js";
import { findGame, state } from "../link/state.js";
import { request } from "../shell/dialogs.js";
import { button, div, h, select, show, span } from "../shell/dom.js";
import { enter, go, noteVisit, runPath } from "../shell/router.js";
import { dotted, moment, namesOf, today } from "../shell/words.js";
import { header } from "./header.js";
import { race } from "./setup.js";

const BOARDS = {
  mine: "Yours",
  solo: "Solo",
  daily: "Daily",
  team: "Team",
  crowd: "Crowd",
  bot: "Bots",
  rewound: "Rewound",
};
const CHARTED_RUNS = 30;

/** @param {Run} run */
const whenOf = ({ time }) =>
  new Date(1000 * time).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });

/**
 * @param {Run[]} runs @param {(run: Run, index: number) => string} first the first column
 * @param {{showsWhy?: boolean, titleOf?: (run: Run) => string}} how
 */
export function runTable(runs, first, { showsWhy, titleOf } = {}) {
  if (runs.length === 0) return h("p", { className: "faint empty" }, "No runs here yet.");
  return h(
    "table",
    {},
    h(
      "tbody",
      {},
      ...runs.map((run, index) =>
        h(
          "tr",
          { className: run.names.includes(state.name) ? "own" : "" },
          h("td", { className: "rank" }, first(run, index)),
          h(
            "th",
            { scope: "row" },
            titleOf?.(run) ?? namesOf(run.names),
            h(
              "small",
              {},
              dotted(
                !run.round && run.status === "playing" && "unfinished",
                run.hz > 0 && moment(run.length, run.hz),
                whenOf(run),
                ...(run.round ? [] : run.marks),
              ),
            ),
            showsWhy && run.why && h("small", {}, run.why),
          ),
          h("td", { className: "score" }, run.scores.join(" : ")),
          h(
            "td",
            {},
            div(
              "row",
              run.unfinished && button("Continue", () => enter("continue", { run: run.run })),
              h("a", { className: "button", href: root + runPath(run.run) }, "Watch"),
              !run.unfinished && !run.round && button("Race", () => race(run.run)),
            ),
          ),
        ),
      ),
    ),
  );
}

/** @param {Progress} record @param {Run[]} runs the newest first */
function ownRecord(record, runs) {
  const scores = runs
    .slice(0, CHARTED_RUNS)
    .map((run) => run.scores[0])
    .reverse();
  const bars = scores.map((score) => {
    const bar = h("i", { title: String(score) });
    bar.style.height = `${(100 * score) / Math.max(1, ...scores)}%`;
    return bar;
  });
  const figure = (/** @type {unknown} */ value, label = "") =>
    div("figure", span("score", String(value)), h("small", {}, label));
  return div(
    "record",
    ...Object.entries(record.bests).map(([board, best]) =>
      figure(best?.score, `${board} best, rank ${best?.rank}`),
    ),
    figure(record.streak, "daily streak"),
    h(
      "div",
      { className: "chart", role: "img", "aria-label": `Recent scores: ${scores}` },
      ...bars,
    ),
  );
}

/**
 * @param {URLSearchParams} query `scores` (the game), `board`, `day` and `rules`
 * @param {() => void} [changed] hears of each change to the query
 */
export function scoresPanel(query, changed) {
  const [controls, results] = [div("filters"), div("results")];
  const game = () => findGame(query.get("scores") ?? "") ?? state.games[0];
  const board = () => query.get("board") ?? "solo";
  const rules = () => Number(query.get("rules") ?? game().rules);

  /** @param {Run[]} [earlier] own runs that are shown already */
  async function load(earlier = []) {
    const asked = String(query);
    const about = { game: game().id, rules: rules() };
    const own = board() === "mine";
    const day = board() === "daily" ? query.get("day") || today() : undefined;
    const [reply, record] = await Promise.all(
      own
        ? [
            request("runs", { game: about.game, offset: earlier.length }),
            ask("progress", { ...about, day: today() }),
          ]
        : [request("scores", { ...about, board: board(), day, per_person: true })],
    );
    if (asked !== String(query)) return;
    const runs = [...earlier, ...(reply?.runs ?? [])];
    show(results, [asked, runs], () => [
      record?.bests && ownRecord(/** @type {any} */ (record), runs),
      runTable(runs, (_, index) => (own ? "" : String(index + 1)), { showsWhy: own }),
      own && runs.length < reply?.total && button("More", () => load(runs)),
    ]);
  }

  /** @param {string} name @param {string} value */
  function set(name, value) {
    query.set(name, value);
    if (name === "scores") query.delete("rules");
    changed?.();
    update();
  }

  /** @param {string} name @param {Record<string, string>} choices @param {string} current */
  const tabs = (name, choices, current, label = "") =>
    h(
      "div",
      { className: "tabs", role: "group", "aria-label": label },
      ...Object.entries(choices).map(([value, title]) =>
        h("button", { "aria-pressed": value === current, onclick: () => set(name, value) }, title),
      ),
    );

  function update() {
    const versions = [game(), ...(game().earlier ?? [])].map((each) => [
      each.rules,
      `rules ${each.rules}`,
    ]);
    const version = select(Object.fromEntries(versions), rules(), (value) => set("rules", value));
    version.setAttribute("aria-label", "Version of the rules");
    const day = h("input", {
      type: "date",
      "aria-label": "Day",
      onchange: () => set("day", day.value),
      value: query.get("day") ?? today(),
    });
    show(controls, [game().id, board()], () => [
      tabs(
        "scores",
        Object.fromEntries(state.games.map(({ id, title }) => [id, title])),
        game().id,
        "Game",
      ),
      div(
        "row",
        tabs("board", BOARDS, board(), "Board"),
        board() === "daily" && day,
        versions.length > 1 && version,
      ),
    ]);
    load();
  }

  update();
  return div("scores", controls, results);
}

/** @param {URLSearchParams} query @returns {View} */
export function scoresView(query) {
  document.title = "Scores · Arcade";
  ask("preview");
  return {
    element: div(
      "page",
      header(),
      scoresPanel(query, () => noteVisit({}, `/?${query}`)),
    ),
    key: (key) => (key === "q" || key === "escape") && (go("/"), true),
  };
}
