// The wall: every board that is being played, small. A click on one shows it large.

import { state } from "../link/state.js";
import { calm, wallTiles } from "../link/tiles.js";
import { paintWithin } from "../paint/board.js";
import { div, h, showText, span } from "../shell/dom.js";
import { pick } from "./watching.js";

/** With reduced motion, a board is a still that is changed this often. */
const CALM_MS = 4000;

function tileView() {
  const [canvas, note] = [h("canvas"), span("note warn")];
  const [place, label, figure] = [span("faint"), h("bdi"), span("score")];
  const picture = div("screen", canvas, note);
  const element = h("button", { type: "button", className: "tile" });
  element.append(div("label", place, label, figure), picture);
  let painted = { tile: {}, seq: -1, width: 0, at: 0 };

  /** @param {Tile} tile @param {number} width of the whole wall */
  function draw(tile, width) {
    const about = tile.state;
    const isShown = about.person
      ? about.person === state.frame?.showing
      : about.room === state.room?.room;
    element.setAttribute("aria-current", String(isShown));
    element.onclick = () => pick(tile);
    showText(place, about.place ? String(about.place) : "");
    showText(label, about.label);
    showText(figure, about.figure ?? "");
    showText(note, about.note ?? "");
    const at = performance.now();
    const isNews = tile.seq !== painted.seq && !(calm.matches && at - painted.at < CALM_MS);
    if (!isNews && tile === painted.tile && width === painted.width) return;
    painted = { tile, seq: tile.seq, width, at };
    paintWithin(canvas, tile, picture);
  }

  return { element, draw };
}

export function wallView() {
  const element = h("div", { className: "wall", role: "group", "aria-label": "The other boards" });
  /** @type {ReturnType<typeof tileView>[]} */
  const views = [];

  /** Call it before the large board is painted, which gets the space that is left. */
  function draw() {
    const tiles = wallTiles();
    while (views.length > tiles.length) views.pop()?.element.remove();
    while (views.length < tiles.length) element.append(views[views.push(tileView()) - 1].element);
    const width = views[0]?.element.offsetWidth;
    tiles.forEach((tile, at) => views[at].draw(tile, width));
  }

  return { element, draw };
}
