// Frames into a grid of cells.

/** @type {Cell} */
const BLANK = { glyph: " ", fg: -1, bg: -1 };

/**
 * The frame after this message. A diff changes `frame` in place, and is ignored without one.
 * @param {Frame | null} frame @param {Message} message @returns {Frame | null}
 */
export function applyFrame(frame, message) {
  const { cells = [], ...fields } = message;
  const fresh = message.full && { grid: Array(message.width * message.height).fill(BLANK) };
  if (!fresh && !frame) return null;
  const next = /** @type {Frame} */ (Object.assign(fresh || frame, fields));
  for (const [x, y, text, fg = -1, bg = -1] of cells) {
    let at = y * next.width + x;
    for (const glyph of text) next.grid[at++] = { glyph, fg, bg };
  }
  return next;
}
