// The board, with what is said on it.

import { isOver, state } from "../link/state.js";
import { paintWithin } from "../paint/board.js";
import { div, h, show, showText, span } from "../shell/dom.js";
import { chooseOverlay } from "./notice.js";

export function boardView() {
  const canvas = h("canvas", { role: "img", "aria-label": "The board" });
  const overlay = h("div", { role: "status" });
  const pointer = span("pointer");
  const element = div("stage screen", canvas, div("over-board", pointer, overlay));

  /** Tells a player among several which one they are, and when they are out. */
  function point(/** @type {Frame} */ frame) {
    const { seat } = state.you;
    const several = seat !== null && frame.scores.length > 1;
    const out = several && frame.out?.includes(seat) && frame.mode === "live" && !isOver();
    const starting = several && frame.length === 0;
    const [x, y] = starting ? frame.focus[seat] : [frame.width / 2, 3];
    showText(pointer, starting ? (y > 2 ? "YOU ▼" : "YOU ▲") : out ? "YOU ARE OUT" : "");
    pointer.className = `pointer ${starting ? "good" : "bad"}`;
    pointer.style.left = `${(100 * (x + 0.5)) / frame.width}%`;
    pointer.style.top = `${(100 * (y > 2 ? y - 1 : y + 2)) / frame.height}%`;
  }

  /**
   * Says whether there is an overlay. It goes in the half of the board that the player isn't in.
   * @param {Room} room @param {Frame} frame @param {[string, () => Node[]]} extra to put in it
   */
  function say(room, frame, [facts, build] = ["", () => []]) {
    point(frame);
    const said = chooseOverlay(room, frame);
    const low = frame.focus[state.you.seat ?? 0][1] < frame.height * 0.45;
    overlay.className = said ? `overlay ${said.tone} ${low ? "low" : ""}` : "";
    show(overlay, [said, facts], () =>
      !said
        ? []
        : [
            h("h2", {}, said.title),
            ...said.lines.map((line) => line && h("p", {}, line)),
            ...build(),
          ],
    );
    return Boolean(said);
  }

  /** The board fills the space that is left, so it is painted after all that is around it. */
  const paint = (/** @type {Frame} */ frame) => paintWithin(canvas, frame, element);

  return { element, canvas, say, paint };
}
