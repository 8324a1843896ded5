// Starting games, and the forms with a game's options and a cup's.

import { state } from "../link/state.js";
import { closeDialog, openDialog, request } from "../shell/dialogs.js";
import { div, field, form, h, select } from "../shell/dom.js";
import { enter } from "../shell/router.js";

export const CONTROLS = {
  seats: "watch, and wait for a seat",
  shared: "share a seat: every key counts",
  vote: "vote on every key",
};
export const SKILLS = { easy: "easy", normal: "normal", hard: "hard" };

/** @param {Game} game @param {object} [fields] */
export const play = (game, fields) =>
  enter("create", { game: game.id, auto_party: true, ...fields });

/** @param {Game} game */
export const playWithFriends = (game) => enter("create", { game: game.id, party: true });

/** @param {string} run */
export const race = (run) => enter("create", { ghost: run, autopilot: "normal" });

/**
 * In the room that we are in.
 * @param {Game} game @param {object} [fields]
 */
export const playHere = async (game, fields) =>
  (await request("configure", { game: game.id, auto_party: true, ...fields })) && closeDialog();

export const hostCup = () => enter("create", { cup: {} });

/** @param {Cup} cup */
export function openCupSetup(cup) {
  const tick = (/** @type {boolean} */ checked) => h("input", { type: "checkbox", checked });
  const boxes = state.games.map(({ id }) => tick(cup.games.includes(id)));
  const seconds = h("input", { type: "number", value: cup.seconds });
  const final = tick(cup.final);

  /** The games that stay keep their order, and any repeats. */
  async function save() {
    const wanted = state.games.map(({ id }) => id).filter((_, i) => boxes[i].checked);
    const games = [
      ...cup.games.filter((id) => wanted.includes(id)),
      ...wanted.filter((id) => !cup.games.includes(id)),
    ];
    const plan = { games, seconds: valueOf(seconds), final: final.checked };
    if (await request("configure", { cup: plan })) closeDialog();
  }

  openDialog(
    "The cup",
    form(
      save,
      div("choices", ...state.games.map(({ title }, i) => field(title, boxes[i]))),
      field("Seconds", seconds, "of each round"),
      field("Final", final, "the best four at one table"),
      h("button", { className: "primary" }, "Save"),
    ),
  );
}

/** @param {GameOption} option */
function inputFor({ type, min, max, default: usual }) {
  const onchange = (/** @type {any} */ { target }) => (target.dataset.touched = "yes");
  if (type === "bool") return h("input", { type: "checkbox", checked: usual, onchange });
  const range = type === "int" && { type: "number", min, max };
  return h("input", { ...range, placeholder: String(usual) });
}

/**
 * What is left alone is not sent, since one option may change the defaults of others.
 * @param {HTMLInputElement} input
 */
function valueOf(input) {
  if (input.type === "checkbox") return input.dataset.touched && input.checked;
  if (input.value.trim() === "") return undefined;
  return input.type === "number" ? Number(input.value) : input.value.trim();
}

/** @param {Game} game @param {boolean} [here] whether it is for the room that we are in */
export function openSetup(game, here = false) {
  const counts = Array.from({ length: game.seats }, (_, i) => [i + 1, `${i + 1}`]);
  const allowed = Object.fromEntries(counts.slice(game.min_seats - 1));
  const seats = select({ 0: "as needed", ...allowed }, 0);
  const inputs = game.options.map(inputFor);
  const autopilot = select(SKILLS, "normal");
  const control = select({ "": "as this server usually has it", ...CONTROLS }, "");
  const [room, seed] = [1, 2].map(() => h("input", { autocapitalize: "off" }));
  const hidden = h("input", { type: "checkbox", onchange: () => (room.disabled = hidden.checked) });

  function start() {
    const options = Object.fromEntries(
      game.options.map(({ name }, i) => [name, valueOf(inputs[i])]),
    );
    const fields = { options, seats: Number(seats.value) || undefined, seed: valueOf(seed) };
    if (here) return playHere(game, fields);
    return play(game, {
      ...fields,
      autopilot: autopilot.value,
      control: control.value || undefined,
      room: valueOf(room),
      private: hidden.checked,
    });
  }

  openDialog(
    game.title,
    form(
      start,
      game.seats > 1 && field("seats", seats, "how many play at once"),
      ...game.options.map(({ name, help }, i) => field(name, inputs[i], help)),
      field("seed", seed, "the same seed gives the same game"),
      ...(here
        ? []
        : [
            game.seats > 1 && field("autopilot", autopilot, "how well it plays the free seats"),
            field("others", control, "what those without a seat do"),
            field("room", room, "its name"),
            field("private", hidden, "on no list or leaderboard, under a secret name"),
          ]),
      h("button", { className: "primary" }, "Play"),
    ),
  ).classList.add("wide", "setup");
}
