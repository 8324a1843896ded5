// Who is here: the list beside the board, and the owner's dialog.

import { may, state } from "../link/state.js";
import { openDialog, request } from "../shell/dialogs.js";
import { button, div, field, h, show, span } from "../shell/dom.js";
import { dotted } from "../shell/words.js";

const DOUBLE_TAP_MS = 600;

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

/** @param {Room} room */
export function peopleList({
  seats,
  match,
  owner,
  queue = [],
  audience = [],
  standings = [],
  ...room
}) {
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

export function openPeople() {
  const list = h("ul", { className: "people" });
  // The rows move after a kick, so a second tap would hit someone else.
  let actedAt = 0;

  /** @param {string} label @param {string} type @param {object} fields */
  function act(label, type, fields) {
    function run() {
      if (Date.now() - actedAt < DOUBLE_TAP_MS) return;
      actedAt = Date.now();
      request(type, fields).then(() => load());
    }
    return button(label, run, "", "plain");
  }

  /** @param {Person} person */
  function personRow({ person, name, seat, owner, queued, muted, away }) {
    const place = seat !== null ? `seat ${seat + 1}` : queued ? "in line" : "watching";
    const standing = state.room?.standings?.find((each) => each.person === person);
    const note = dotted(place, owner && "owner", away && "away", muted && "muted");
    const item = row(name, note, standing && winsOf(standing));
    if (may("moderate") && !owner)
      item.append(
        div(
          "row",
          act(muted ? "Unmute" : "Mute", muted ? "unmute" : "mute", { person }),
          act("Kick", "kick", { person }),
          act("Hand over", "configure", { owner: name, person }),
        ),
      );
    return item;
  }

  /** @param {string} name */
  function kickedRow(name) {
    const item = row(name, "kicked");
    item.append(div("row", act("Let back in", "unkick", { name })));
    return item;
  }

  /** @param {Person[]} earlier those who are shown already */
  async function load(earlier = []) {
    const reply = await request("people", { offset: earlier.length });
    if (!reply) return;
    const people = [...earlier, ...reply.people];
    show(list, [people, reply.kicked], () => [
      ...people.map(personRow),
      ...(reply.kicked ?? []).map(kickedRow),
      people.length < reply.total &&
        h(
          "li",
          {},
          button("More", () => load(people)),
        ),
    ]);
  }

  const lock = h("input", {
    type: "checkbox",
    checked: state.room?.locked,
    disabled: !may("moderate"),
    onchange: () => request("configure", { locked: lock.checked }),
  });
  openDialog("People", list, !state.room?.demo && field("Lock room", lock));
  load();
}
