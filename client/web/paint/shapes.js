// Blocks, box lines and braille as shapes, since a font's leave seams between cells.

/**
 * Draws in the cell at x, y, whose edges are whole pixels.
 * @typedef {(pen: CanvasRenderingContext2D, x: number, y: number, w: number, h: number) => void
 * } Shape
 */

/** @type {Map<string, Shape>} */
export const shapes = new Map();

/**
 * Each is left, top, right and bottom, as parts of a cell.
 * @param {number[][]} parts
 */
function rectangles(...parts) {
  return /** @type {Shape} */ (pen, x, y, w, h) => {
    for (const [left, top, right, bottom] of parts) {
      const [from, above] = [Math.round(left * w), Math.round(top * h)];
      const [wide, high] = [Math.round(right * w) - from, Math.round(bottom * h) - above];
      pen.fillRect(x + from, y + above, Math.max(1, wide), Math.max(1, high));
    }
  };
}

// In the order of their bits: top left, top right, bottom left, bottom right.
[..." ▘▝▀▖▌▞▛▗▚▐▜▄▙▟█"].forEach((glyph, bits) => {
  const lit = [0, 1, 2, 3].filter((bit) => bits & (1 << bit));
  const corners = lit.map((bit) => [(bit % 2) / 2, (bit >> 1) / 2]);
  shapes.set(glyph, rectangles(...corners.map(([x, y]) => [x, y, x + 0.5, y + 0.5])));
});
[..."▁▂▃▄▅▆▇█"].forEach((glyph, i) => shapes.set(glyph, rectangles([0, (7 - i) / 8, 1, 1])));
[..."▏▎▍▌▋▊▉"].forEach((glyph, i) => shapes.set(glyph, rectangles([0, 0, (i + 1) / 8, 1])));
shapes.set("▔", rectangles([0, 0, 1, 1 / 8])).set("▕", rectangles([7 / 8, 0, 1, 1]));

[..."░▒▓"].forEach((glyph, i) =>
  shapes.set(glyph, (pen, x, y, w, h) => {
    pen.globalAlpha = [0.35, 0.55, 0.8][i];
    pen.fillRect(x, y, w, h);
    pen.globalAlpha = 1;
  }),
);

/** @param {string} arms of l, r, u and d @param {number} weight @returns {Shape} */
function boxLine(arms, weight) {
  return (pen, x, y, w, h) => {
    // The same in every cell of a board, though their widths differ by a pixel.
    const thick = pen.lineWidth * weight;
    const [left, top] = [(w - thick) >> 1, (h - thick) >> 1];
    if (arms.includes("l")) pen.fillRect(x, y + top, left + thick, thick);
    if (arms.includes("r")) pen.fillRect(x + left, y + top, w - left, thick);
    if (arms.includes("u")) pen.fillRect(x + left, y, thick, top + thick);
    if (arms.includes("d")) pen.fillRect(x + left, y + top, thick, h - top);
  };
}

const ARMS = "lr ud rd ld ru lu udr udl lrd lru lrud".split(" ");
["─│┌┐└┘├┤┬┴┼", "━┃┏┓┗┛┣┫┳┻╋"].forEach((glyphs, heavy) =>
  [...glyphs].forEach((glyph, i) => shapes.set(glyph, boxLine(ARMS[i], 1 + heavy))),
);
shapes.set("╌", (pen, x, y, w, h) => boxLine("lr", 1)(pen, x + (w >> 2), y, w >> 1, h));
shapes.set("╎", (pen, x, y, w, h) => boxLine("ud", 1)(pen, x, y + (h >> 2), w, h >> 1));

[..."╭╮╰╯"].forEach((glyph, i) =>
  shapes.set(glyph, (pen, x, y, w, h) => {
    const thick = pen.lineWidth;
    const [across, down] = [w, h].map((size) => ((size - thick) >> 1) + thick / 2);
    const end = i % 2 ? x : x + w;
    pen.beginPath();
    pen.moveTo(x + across, i < 2 ? y + h : y);
    pen.arcTo(x + across, y + down, end, y + down, Math.min(across, w - across));
    pen.lineTo(end, y + down);
    pen.stroke();
  }),
);

/**
 * Pairs of x and y, as parts of a cell.
 * @param {"fill" | "stroke"} how @param {number[]} points
 */
function polygon(how, ...points) {
  return /** @type {Shape} */ (pen, x, y, w, h) => {
    pen.beginPath();
    for (let i = 0; i < points.length; i += 2) pen.lineTo(x + points[i] * w, y + points[i + 1] * h);
    pen.closePath();
    pen[how]();
  };
}

shapes.set("╱", polygon("stroke", 0, 1, 1, 0)).set("╲", polygon("stroke", 0, 0, 1, 1));
Object.entries({
  "▲△": [0.5, 0.25, 0.95, 0.75, 0.05, 0.75],
  "▼▽": [0.5, 0.75, 0.95, 0.25, 0.05, 0.25],
  "◄◁": [0.05, 0.5, 0.95, 0.25, 0.95, 0.75],
  "►▷": [0.95, 0.5, 0.05, 0.25, 0.05, 0.75],
  "◆◇": [0.5, 0.22, 1, 0.5, 0.5, 0.78, 0, 0.5],
}).forEach(([[solid, hollow], points]) =>
  shapes.set(solid, polygon("fill", ...points)).set(hollow, polygon("stroke", ...points)),
);

/**
 * Its middle, radius and arc, in parts of a cell's width and of a turn.
 * @returns {Shape}
 */
function disc(middle = 0.5, radius = 0.45, from = 0, arc = 1) {
  return (pen, x, y, w, h) => {
    pen.beginPath();
    pen.arc(x + middle * w, y + h / 2, radius * w, 2 * Math.PI * from, 2 * Math.PI * (from + arc));
    pen.fill();
  };
}

shapes
  .set("●", disc())
  .set("◖", disc(1, 0.85, 0.25, 0.5))
  .set("◗", disc(0, 0.85, 0.75, 0.5));

// The column and row of each bit's dot.
const DOTS = [
  [0, 0],
  [0, 1],
  [0, 2],
  [1, 0],
  [1, 1],
  [1, 2],
  [0, 3],
  [1, 3],
];
for (let bits = 0; bits < 256; bits++) {
  const lit = DOTS.filter((_, bit) => bits & (1 << bit));
  shapes.set(String.fromCodePoint(0x2800 + bits), (pen, x, y, w, h) => {
    const size = Math.max(1, Math.round(w * 0.36));
    for (const [column, row] of lit)
      pen.fillRect(x + Math.round((column * w) / 2), y + Math.round((row * h) / 4), size, size);
  });
}
