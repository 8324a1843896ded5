// The board, with what is said on it.

import { currentGame, isOver, isPlayer, state } from "../link/state.js";
import { paintWithin } from "../paint/board.js";
import { div, h, show, showText } from "../shell/dom.js";
import { personalNotice } from "./notice.js";

export function boardView() {
  const canvas = h("canvas", { role: "img", "aria-label": "The board" });
  const box = h("div", { role: "status" });
  const pointer = h("span", { role: "status" });
  const words = h("p", { className: "spoken", role: "status" });
  const badge = div("replay-badge");
  const element = div("stage screen", canvas, div("over-board", pointer, box, badge, words));

  /** A new game's first frame may come before we hear of our seat in it. */
  const ownPlace = (/** @type {Frame} */ frame) => frame.focus[state.you.seat ?? 0] ?? [0, 0];

  /** Tells a player among several which one they are, and when they are out. */
  function point(/** @type {Frame} */ frame) {
    const { seat } = state.you;
    const several = seat !== null && frame.scores.length > 1;
    const out = several && frame.out?.includes(seat) && frame.mode === "live" && !isOver();
    const starting = several && frame.length === 0;
    const [x, y] = starting ? ownPlace(frame) : [frame.width / 2, 3];
    const fate = currentGame()?.seats_come_back ? "YOU WILL BE BACK" : "YOU ARE OUT";
    showText(pointer, starting ? (y > 2 ? "YOU ▼" : "YOU ▲") : out ? fate : "");
    pointer.className = `pointer ${starting ? "good" : "bad"}`;
    pointer.style.left = `${(100 * (x + 0.5)) / frame.width}%`;
    pointer.style.top = `${(100 * (y > 2 ? y - 1 : y + 2)) / frame.height}%`;
  }

  /**
   * Says whether a notice is shown. It goes in the half of the board that the player isn't in. A
   * turn-based board is there to be studied, so nothing is said on it before the first move.
   * @param {Frame | Tile} frame @param {[string, () => Node[]]} extra to put in it
   */
  function say(frame, [facts, build] = ["", () => []]) {
    point(frame);
    const replay = "slot" in frame ? frame.state : null;
    show(badge, replay, () =>
      replay ? [h("b", {}, replay.label), h("bdi", {}, replay.caption)] : [],
    );
    // A watcher would be read every move of someone else's, so they get it only if they look.
    words.setAttribute("aria-live", isPlayer() ? "polite" : "off");
    showText(words, frame.words ?? "");
    const notice = frame.hz === 0 && frame.notice?.kind === "ready" ? null : frame.notice;
    const said = notice && personalNotice(frame, notice, Boolean(facts));
    const low = ownPlace(frame)[1] < frame.height * 0.45;
    box.className = said ? `notice ${said.tone} ${low ? "low" : ""}` : "";
    show(box, [said, facts], () =>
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
