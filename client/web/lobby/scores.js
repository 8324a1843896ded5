// The leaderboards and one's own runs: a page of the lobby, and a dialog in a room.

import { ask } from "../link/link.js";
import { root } from "../link/root.js";
import { findGame, state } from "../link/state.js";
import { button, div, h, show, span } from "../shell/dom.js";
import { toast } from "../shell/messages.js";
import { enter, go, noteVisit, runPath } from "../shell/router.js";
import { dotted, moment, namesOf, today } from "../shell/words.js";
import { header } from "./header.js";
import { race } from "./setup.js";

const REFRESH_MS = 5000;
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
                showsWhy && run.rules < (findGame(run.game)?.rules ?? 0) && "earlier rules",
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
    .filter((run) => run.rules === runs[0].rules)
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
    ...Object.entries(record.earlier_bests).map(([board, best]) =>
      figure(best.score, `${board} best, earlier rules`),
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
 * @template {{title: string}} Choice
 * @param {string} label @param {Choice[]} choices
 * @param {(choice: Choice) => unknown} isShown @param {(choice: Choice) => unknown} choose
 */
const tabs = (label, choices, isShown, choose) =>
  h(
    "div",
    { className: "tabs", role: "group", "aria-label": label },
    ...choices.map((each) =>
      h(
        "button",
        { "aria-pressed": Boolean(isShown(each)), onclick: () => choose(each) },
        each.title[0].toUpperCase() + each.title.slice(1),
      ),
    ),
  );

/**
 * @param {string} id the game's @param {Wanted} wanted
 * @param {(id: string, wanted: Wanted) => void} [changed] hears of each board that is chosen
 */
export function scoresPanel(id, wanted, changed) {
  let game = findGame(id) ?? state.games[0];
  let [asked, timer] = [0, 0];
  /** @type {Run[]} */
  let own = [];
  const turn = (/** @type {string} */ day) => day && choose({ ...wanted, day });
  const arrowTo = (to = "") => ({ disabled: !to, onclick: () => turn(to) });
  const day = h("input", { type: "date", "aria-label": "Day", onchange: () => turn(day.value) });
  const before = h("button", { "aria-label": "Earlier day" }, "‹");
  const after = h("button", { "aria-label": "Later day" }, "›");
  const [controls, results] = [div("filters"), div("results")];
  const days = h("div", { className: "row", hidden: true }, before, day, after);
  const element = div("scores", controls, days, results);

  /** @param {Wanted} next */
  function choose({ board, rules, day: date, nearest }, of = game) {
    [game, wanted, own] = [of, { board, rules, day: date, nearest }, []];
    changed?.(game.id, wanted);
    load();
  }

  /** @param {Boards} boards */
  function showControls({ groups, shown }) {
    const { board, rules } = wanted;
    const isShown = (/** @type {Wanted} */ each) => each.board === board && each.rules === rules;
    const all = [{ title: "yours", boards: [{ board: "mine", title: "" }] }, ...groups];
    const group = all.find(({ boards }) => boards.some(isShown)) ?? all[0];
    show(controls, [game.id, groups, board, rules], () => [
      tabs(
        "Game",
        state.games,
        (each) => each.id === game.id,
        (each) => choose({ board: wanted.board, day: wanted.day, nearest: Boolean(shown) }, each),
      ),
      tabs(
        "Board",
        all,
        (each) => each === group,
        (each) => choose(each.boards[0]),
      ),
      group.boards[0].title && tabs("Filter", group.boards, isShown, choose),
    ]);
    days.hidden = !shown?.day;
    if (document.activeElement !== day) day.value = shown?.day ?? "";
    Object.assign(before, arrowTo(shown?.day_before));
    Object.assign(after, arrowTo(shown?.day_after));
  }

  async function loadOwn() {
    const [turned, offset] = [wanted, own.length];
    const [reply, record] = await Promise.all([
      ask("runs", { game: game.id, offset }),
      ask("progress", { game: game.id, day: today() }),
    ]);
    if (turned !== wanted || offset !== own.length || !reply.runs) return;
    own = [...own, ...reply.runs];
    show(results, [game.id, own], () => [
      record.bests && ownRecord(/** @type {any} */ (record), own),
      runTable(own, () => "", { showsWhy: true }),
      own.length < reply.total && button("More", loadOwn),
    ]);
  }

  /** Boards gain and lose runs while they are shown, and a link that dropped comes back. */
  async function load() {
    const [turned, mine] = [++asked, wanted.board === "mine"];
    clearTimeout(timer);
    timer = setTimeout(() => element.isConnected && load(), REFRESH_MS);
    if (mine && own.length === 0) loadOwn();
    const reply = await ask("boards", { game: game.id, today: today(), ...(mine ? {} : wanted) });
    if (turned !== asked || !element.isConnected || reply.code === "offline") return;
    if (reply.type !== "ok") toast(reply.message);
    const isMain = wanted.board === "solo" && !wanted.rules && !wanted.day;
    if (reply.code === "bad_request" && !isMain) return choose({ board: "solo" });
    const { groups, shown, runs } = /** @type {Boards} */ (/** @type {any} */ (reply));
    if (!groups) return;
    if (shown) {
      const moved = wanted.nearest;
      wanted = { board: shown.board, rules: shown.rules, day: shown.day };
      if (moved) changed?.(game.id, wanted);
      const { note, instead } = shown;
      show(results, [shown, runs], () => [
        note ? h("p", { className: "faint empty" }, note) : runTable(runs, (_, at) => `${at + 1}`),
        instead && button(`See ${instead.title}`, () => choose(instead), "", "primary"),
      ]);
    }
    showControls({ groups, shown, runs });
  }

  load();
  return element;
}

/** @param {string} scores @param {Wanted} wanted */
function noteBoard(scores, { board, rules, day }) {
  const fields = Object.entries({ scores, board, rules, day }).filter(([, value]) => value);
  noteVisit({}, `/?${fields.map((field) => field.join("=")).join("&")}`);
}

/** @param {URLSearchParams} query @returns {View} */
export function scoresView(query) {
  document.title = "Scores · Arcade";
  ask("preview");
  const { scores, board = "solo", rules, day } = Object.fromEntries(query);
  const wanted = { board, rules: Number(rules) || undefined, day: day || undefined };
  return {
    element: div("page", header(), scoresPanel(scores, wanted, noteBoard)),
    key: (key) => (key === "q" || key === "escape") && (go("/"), true),
  };
}
