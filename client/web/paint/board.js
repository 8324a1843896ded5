// A frame on a canvas, as large as fits. Each of the canvas's pixels is one of the display's.

import { BACKGROUND, colour } from "./colours.js";
import { shapes } from "./shapes.js";

const FONT = 'ui-monospace, Menlo, Consolas, "DejaVu Sans Mono", monospace';

/**
 * A cell is twice as high as it is wide, as in a terminal.
 * @param {HTMLCanvasElement} canvas @param {Frame} frame @param {number} unit pixels to a column
 */
export function paint(canvas, frame, unit) {
  const pen = canvas.getContext("2d", { alpha: false });
  if (!pen) return;
  const edge = (/** @type {number} */ units) => Math.round(units * unit);
  if (canvas.width !== edge(frame.width)) canvas.width = edge(frame.width);
  if (canvas.height !== edge(2 * frame.height)) canvas.height = edge(2 * frame.height);
  pen.fillStyle = BACKGROUND;
  pen.fillRect(0, 0, canvas.width, canvas.height);
  pen.font = `600 ${unit * 1.6}px ${FONT}`;
  pen.textAlign = "center";
  pen.lineJoin = "round";
  pen.lineWidth = Math.max(1, Math.round(unit / 8));

  frame.grid.forEach(({ glyph, fg, bg }, at) => {
    if (glyph === " " && bg < 0) return;
    const [column, row] = [at % frame.width, Math.floor(at / frame.width)];
    const [x, y] = [edge(column), edge(2 * row)];
    const [w, h] = [edge(column + 1) - x, edge(2 * row + 2) - y];
    if (bg >= 0) {
      pen.fillStyle = colour(bg);
      pen.fillRect(x, y, w, h);
    }
    pen.fillStyle = pen.strokeStyle = colour(fg);
    const shape = shapes.get(glyph);
    if (shape) shape(pen, x, y, w, h);
    else pen.fillText(glyph, x + w / 2, y + Math.round(h * 0.78), w);
  });
}

/**
 * Paints it to fill `space`, in the middle, and on whole pixels.
 * @param {HTMLCanvasElement} canvas @param {Frame} frame @param {HTMLElement} space
 */
export function paintWithin(canvas, frame, space) {
  const ratio = devicePixelRatio;
  const box = space.getBoundingClientRect();
  const unit = ratio * Math.min(box.width / frame.width, box.height / (2 * frame.height));
  if (!(unit > 0)) return;
  paint(canvas, frame, unit);
  const margin = (/** @type {number} */ start, /** @type {number} */ spare) =>
    Math.round(start * ratio + spare / 2) / ratio - start;
  const place = {
    "--board-left": margin(box.left, box.width * ratio - canvas.width),
    "--board-top": margin(box.top, box.height * ratio - canvas.height),
    "--board-width": canvas.width / ratio,
    "--board-height": canvas.height / ratio,
  };
  for (const [name, pixels] of Object.entries(place)) space.style.setProperty(name, `${pixels}px`);
}
