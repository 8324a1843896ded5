// How times, keys and people are put.

/** @type {Record<string, string | undefined>} */
export const ARROWS = { left: "←", right: "→", up: "↑", down: "↓" };
/** @type {Record<string, string | undefined>} */
const KEY_NAMES = { ...ARROWS, enter: "⏎", backspace: "⌫", escape: "Esc", tab: "Tab" };

/** @param {string} key */
export const keyLabel = (key) => KEY_NAMES[key] ?? key;

/** @param {number} seconds */
export const clock = (seconds) =>
  `${Math.floor(seconds / 60)}:${String(Math.floor(seconds % 60)).padStart(2, "0")}`;

/** The user's own date, as YYYY-MM-DD. */
export function today() {
  const now = new Date();
  return new Date(now.getTime() - 60000 * now.getTimezoneOffset()).toISOString().split("T")[0];
}

/** @param {number} tick @param {number} hz */
export const moment = (tick, hz) => (hz ? clock(tick / hz) : `move ${tick}`);

/** @param {number} number @param {string} noun */
export const count = (number, noun) => `${number} ${noun}${number === 1 ? "" : "s"}`;

/** @param {unknown[]} parts */
export const dotted = (...parts) => parts.filter(Boolean).join(" · ");

/** @param {string[] | undefined} names */
export const namesOf = (names) => names?.join(", ") || "autopilot";

/** @param {Room} room */
export const playersOf = (room) =>
  room.cup
    ? `Cup of ${count(room.cup.players, "player")}`
    : namesOf(room.replay ? room.names : room.seats.flatMap(({ name }) => name ?? []));

/**
 * Whether its label only says which way its arrow points.
 * @param {Action} action
 */
export const isDirection = ({ keys, label }) => keys[0] in ARROWS && label.includes(keys[0]);

/**
 * A swipe is a tap, which is no good where keys are held.
 * @param {Game | undefined} game
 */
export const takesSwipes = (game) => !game?.actions.some(({ hold }) => hold);
