// Who is here: the list beside the board, and the owner's dialog.

import { ask } from "../link/link.js";
import { may, slowReplay, state } from "../link/state.js";
import { director } from "../link/tiles.js";
import { keepFresh, openDialog, request } from "../shell/dialogs.js";
import { button, div, field, h, show, span } from "../shell/dom.js";
import { dotted } from "../shell/words.js";
import { latestResults, leadersTable, resultsTable } from "./standings.js";

const FINAL_ROWS = 6;

/** @param {string} name @param {string} [note] @param {string} [figure] */
const row = (name, note, figure) =>
  h(
    "li",
    { className: name === state.name ? "own" : "" },
    span("name", name),
    note && span("faint", note),
    figure && span("score", figure),
  );

/** @param {string} title @param {HTMLElement[]} rows */
const group = (title, rows) => rows.length > 0 && div("", h("h3", {}, title), h("ul", {}, ...rows));

/** @param {Standing} standing */
const winsOf = ({ rounds, matches }) => dotted(matches && `★ ${matches}`, rounds);

/** @param {Room} room @param {boolean} [picks] whether a cup's rows lead to their boards */
function peopleList(room, picks) {
  const { seats, match, owner, queue = [], audience = [], standings = [], cup } = room;
  if (cup?.stage === "round") return [resultsTable(cup, picks)];
  if (cup?.stage === "final")
    return [
      group(
        "For the cup",
        seats.map(({ name, away }) => row(name ?? "", away && "away")),
      ),
      leadersTable({ ...cup, leaders: cup.leaders?.slice(0, FINAL_ROWS) }),
    ];
  if (cup)
    return [slowReplay() && (cup.stage === "podium" ? leadersTable : resultsTable)(cup)];
  const free = room.autopilot ? "autopilot" : "free seat";
  return [
    !room.replay &&
      group(
        match
          ? dotted(`Round ${match.round}`, match.first_to && `first to ${match.first_to}`)
          : "Playing",
        seats.map(({ name, count, away }) =>
          row(
            name ?? free,
            dotted(
              count > 1 && `and ${count - 1} more`,
              name && name === owner && "owner",
              away && "away",
            ),
            match && name ? String(match.wins[name] ?? 0) : "",
          ),
        ),
      ),
    group(
      director.isEarlier ? "Best, earlier rules" : "Best scores",
      director.best.map(({ name, score }) => row(name, "", String(score))),
    ),
    group(
      "In line",
      queue.map((name) => row(name)),
    ),
    group(
      "Tonight",
      standings.map((each) => row(each.name, "", winsOf(each))),
    ),
    room.watchers > 0 &&
      !room.replay &&
      div(
        "",
        h("h3", {}, `${room.watchers} watching`),
        h("p", { className: "faint" }, audience.join(", ")),
      ),
  ];
}

/** @param {HTMLElement} element @param {Room} room @param {boolean} [picks] as above */
export function showPeople(element, room, picks) {
  const results = room.cup && latestResults(room.cup);
  const facts = [room, results, picks, state.frame?.showing, !slowReplay(), director.best];
  show(element, facts, () => peopleList(room, picks));
}

/** Rows never move, even once their person has gone, so that a tap can't hit someone else. */
export function openPeople() {
  const list = h("ul", { className: "people", tabIndex: -1, autofocus: true });
  /** @type {Map<string, Person>} */
  const seen = new Map();
  /** @type {Room | null} */
  let loadedFor = null;
  let pages = 1;

  /** @param {string} label @param {string} type @param {object} fields */
  const act = (label, type, fields) =>
    button(label, () => request(type, fields).then(load), "", "plain");

  /** @param {Person} person */
  function personRow({ person, name, seat, owner, queued, muted, away }) {
    const plays = state.room?.cup ? "playing" : `seat ${(seat ?? 0) + 1}`;
    const place = seat !== null ? plays : queued ? "in line" : "watching";
    const standing = state.room?.standings?.find((each) => each.person === person);
    const note = dotted(place, owner && "owner", away && "away", muted && "muted");
    const item = row(name, note, standing && winsOf(standing));
    if (may("moderate") && person !== state.you.person)
      item.append(
        div(
          "row",
          act(muted ? "Unmute" : "Mute", muted ? "unmute" : "mute", { person }),
          act("Kick", "kick", { person }),
          !away && act("Hand over", "configure", { owner: name, person }),
        ),
      );
    return item;
  }

  /** @param {Person} one @param {boolean} kicked */
  function goneRow({ person, name }, kicked) {
    const item = row(name, kicked ? "kicked" : "has left");
    if (may("moderate"))
      item.append(div("row", kicked && act("Let back in", "unkick", { person })));
    return item;
  }

  async function load() {
    loadedFor = state.room;
    /** @type {Person[]} */
    const people = [];
    let reply = null;
    for (let page = 0; page < pages; page++) {
      reply = await ask("people", { offset: people.length });
      people.push(...(reply.people ?? []));
    }
    if (reply?.type !== "ok") return;
    const { total, kicked_people: kicked = [] } = reply;
    for (const one of [...people, ...kicked]) seen.set(one.person, one);
    show(list, [people, kicked, state.you, state.room?.standings], () => [
      ...[...seen.values()].map((one) =>
        people.includes(one) ? personRow(one) : goneRow(one, kicked.includes(one)),
      ),
      people.length < total &&
        h(
          "li",
          {},
          button("More", () => (pages++, load())),
        ),
    ]);
  }

  const lock = h("input", {
    type: "checkbox",
    onchange: () => request("configure", { locked: lock.checked }),
  });
  openDialog("People", list, !state.room?.demo && field("Lock room", lock));
  keepFresh(() => {
    lock.disabled = !may("moderate");
    if (loadedFor === state.room) return;
    lock.checked = Boolean(state.room?.locked);
    load();
  });
}
