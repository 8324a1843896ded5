// What comes beside a room's frames for a watcher who asks for it: the director's word, a slow
// replay, and the wall's boards.

import { applyFrame } from "./frame.js";

const REPLAY_SLOT = 0;

/** @type {Map<number, Tile>} */
const tiles = new Map();
export const director = {
  featured: "",
  why: "",
  best: /** @type {{name: string, score: number}[]} */ ([]),
  isEarlier: false,
};
export const calm = matchMedia("(prefers-reduced-motion: reduce)");

/** @param {(slot: number) => boolean} stays */
function keepOnly(stays) {
  for (const slot of tiles.keys()) if (!stays(slot)) tiles.delete(slot);
}

/** The wall may stay, since the next room is likely to have the same. */
export function forgetTiles(keepsWall = false) {
  keepOnly((slot) => keepsWall && slot !== REPLAY_SLOT);
  Object.assign(director, { featured: "", why: "", best: [] });
}

/** @param {Message} message */
export function takeTile(message) {
  const before = tiles.get(message.slot) ?? null;
  const about = { ...(!message.full && before?.state), ...message.state };
  const tile = applyFrame(before, { ...message, state: about });
  if (tile) tiles.set(message.slot, /** @type {Tile} */ (tile));
}

/** @param {Message} message @param {boolean} hasWall */
export function takeDirector({ featured, why, best = [], earlier_best, tiles: slots }, hasWall) {
  keepOnly((slot) => slots.includes(slot) && (hasWall || slot === REPLAY_SLOT));
  Object.assign(director, { featured: featured ?? "", why: why ?? "" });
  Object.assign(director, { best: earlier_best ?? best, isEarlier: Boolean(earlier_best) });
}

export const replayTile = () => (calm.matches ? undefined : tiles.get(REPLAY_SLOT));
export const wallTiles = () =>
  [...tiles.values()].filter(({ slot }) => slot !== REPLAY_SLOT).sort((a, b) => a.slot - b.slot);
