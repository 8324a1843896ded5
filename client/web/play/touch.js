// Playing with fingers: buttons made from the game's actions, swipes, and taps on the board.

import { actionFor, currentGame, isPlayer, isSteering, state } from "../link/state.js";
import { request } from "../shell/dialogs.js";
import { div, h, show } from "../shell/dom.js";
import { ARROWS, isDirection, takesSwipes } from "../shell/words.js";
import { press, release, tap } from "./game_keys.js";

const SWIPE_PIXELS = 24;
const SHORT_LABEL = 8;

/** @param {Action} action */
function padButton(action) {
  const [key] = action.keys;
  // A click without a pointer comes from a keyboard or a screen reader.
  const onclick = (/** @type {MouseEvent} */ event) => event.detail === 0 && tap(key);
  return h(
    "button",
    {
      "data-key": key,
      "aria-label": action.label,
      onclick,
      className: isDirection(action)
        ? `arrow ${key}`
        : `round ${action.label.length > SHORT_LABEL ? "wordy" : ""}`,
    },
    isDirection(action) ? ARROWS[key] : action.label,
  );
}

/** Directions are the left thumb's, and the rest the right's. With none, the thumbs share. */
function byThumb(/** @type {Action[]} */ actions) {
  const directions = actions.filter(isDirection);
  const left = directions.length > 0 ? directions : actions.slice(0, actions.length >> 1);
  const right = actions.filter((action) => !left.includes(action));
  return [left, right.sort((a, b) => Number(a.hold) - Number(b.hold))];
}

/** A finger may slide from one button to another. */
export function touchPad() {
  const thumbs = ["first", "second"].map((side) =>
    h("div", { className: `thumb ${side}`, "data-repeats": "" }),
  );
  /** @type {Map<number, Element | null>} */
  const fingers = new Map();

  /** @param {PointerEvent} event */
  function follow(event) {
    const { pointerId: id, type, clientX, clientY } = event;
    if (type !== "pointerdown" && !fingers.has(id)) return;
    const down = type === "pointerdown" || type === "pointermove";
    const under = down ? document.elementFromPoint(clientX, clientY)?.closest("[data-key]") : null;
    const before = fingers.get(id);
    if (down) fingers.set(id, under ?? null);
    else fingers.delete(id);
    if (under === before) return;
    release(`finger ${id}`);
    before?.classList.remove("held");
    under?.classList.add("held");
    if (under) press(`finger ${id}`, under.getAttribute("data-key") ?? "");
  }

  for (const thumb of thumbs) {
    thumb.onpointerdown = (event) => {
      if (!(event.target instanceof HTMLButtonElement)) return;
      thumb.setPointerCapture(event.pointerId);
      follow(event);
    };
    thumb.onpointermove = thumb.onpointerup = thumb.onpointercancel = follow;
    thumb.onlostpointercapture = (event) => event.target === thumb && follow(event);
    thumb.oncontextmenu = (event) => event.preventDefault();
  }

  function draw() {
    const all = (isPlayer() && currentGame()?.actions.filter(({ hint }) => !hint)) || [];
    byThumb(all).forEach((actions, i) =>
      show(thumbs[i], actions, () => [actions[0] && div("pad", ...actions.map(padButton))]),
    );
  }

  /** A finger has no auto-repeat to do this. */
  function holdAgain() {
    for (const [id, under] of fingers) {
      const key = (under?.isConnected && under.getAttribute("data-key")) || "";
      if (isSteering() && actionFor(key)?.hold) press(`finger ${id}`, key);
    }
  }

  return { thumbs, draw, holdAgain };
}

/** @param {HTMLCanvasElement} canvas @param {PointerEvent} event */
function clickCell(canvas, { clientX, clientY }) {
  const { width = 0, height = 0 } = state.frame ?? {};
  const box = canvas.getBoundingClientRect();
  const x = Math.floor(((clientX - box.left) / box.width) * width);
  const y = Math.floor(((clientY - box.top) / box.height) * height);
  if (x >= 0 && x < width && y >= 0 && y < height) request("click", { x, y });
}

/**
 * One stroke can turn several corners.
 * @param {HTMLElement} area @param {HTMLCanvasElement} canvas
 */
export function takeSwipes(area, canvas) {
  let stroke = /** @type {{x: number, y: number, key: string} | null} */ (null);
  area.onpointerdown = ({ clientX: x, clientY: y, target }) => {
    const isTaken = target instanceof Element && target.closest("a, button, input, aside");
    stroke = isTaken ? null : { x, y, key: "" };
  };
  area.onpointermove = ({ clientX: x, clientY: y, buttons }) => {
    if (!stroke || !buttons) return;
    const [across, down] = [x - stroke.x, y - stroke.y];
    if (Math.hypot(across, down) < SWIPE_PIXELS) return;
    const level = Math.abs(across) > Math.abs(down);
    const key = level ? (across > 0 ? "right" : "left") : down > 0 ? "down" : "up";
    if (key !== stroke.key && takesSwipes(currentGame())) tap(key);
    stroke = { x, y, key };
  };
  area.onpointerup = (event) => {
    if (stroke?.key === "" && isSteering() && currentGame()?.click) clickCell(canvas, event);
    stroke = null;
  };
}
