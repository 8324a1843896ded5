// Who has the keys: the top dialog, or else a field that is being typed in, or else the view.
// A key or a click that is doubled counts once.

const DOUBLE_PRESS_MS = 700;
/** Enter also starts a game, so a second one is soon taken as meant. */
const DOUBLE_ENTER_MS = 300;
const DOUBLE_CLICK_MS = 450;
const DOUBLE_CLICK_PIXELS = 24;

/** One that Esc has closed stays in the document until the next frame. */
export const topDialog = () =>
  [...document.querySelectorAll("dialog")].filter(({ open }) => open).pop();

export const isTyping = () =>
  document.activeElement?.matches("input:not([type=range], [type=checkbox], [readonly])");

/** @param {EventTarget | null} target @param {string} selector */
const within = (target, selector) => target instanceof Element && target.closest(selector);

const owner = () =>
  topDialog() ?? (isTyping() ? document.activeElement : document.querySelector("#view > *"));

export function focusBoard() {
  /** @type {HTMLElement | null} */ (document.querySelector("[role=application]"))?.focus({
    preventScroll: true,
  });
}

/** @param {Event} event */
function swallow(event) {
  event.preventDefault();
  event.stopImmediatePropagation();
}

let lastKey = { code: "", at: 0, owner: owner() };

/** A key that has passed the keys to another owner isn't given to that one, unless it is text. */
function takeKeyOnce(/** @type {KeyboardEvent} */ event) {
  const { code, key = "", repeat, timeStamp: at } = event;
  const soon = at - lastKey.at < (key === "Enter" ? DOUBLE_ENTER_MS : DOUBLE_PRESS_MS);
  const harmless = key === "Escape" ? topDialog() : key.length === 1 && isTyping() && !repeat;
  const moved = owner() !== lastKey.owner && !/^(Arrow|Tab)/.test(key);
  if (code === lastKey.code && (soon || repeat) && moved && !harmless) swallow(event);
  else lastKey = { code, at, owner: owner() };
}

let lastClick = { x: 0, y: 0, at: -Infinity, repeatsFor: /** @type {unknown} */ (null) };
let doubled = false;
let focusBefore = document.activeElement;

/** The second half of a double click would land on whatever the first has put there. */
function takePointerOnce(/** @type {PointerEvent} */ event) {
  const { x, y, at, repeatsFor } = lastClick;
  doubled =
    event.timeStamp - at < DOUBLE_CLICK_MS &&
    Math.hypot(event.x - x, event.y - y) < DOUBLE_CLICK_PIXELS &&
    !(repeatsFor === owner() && within(event.target, "[data-repeats]"));
  if (doubled) swallow(event);
}

function noteClick(/** @type {MouseEvent} */ event) {
  const { x, y, timeStamp: at, target, detail } = event;
  focusBefore = document.activeElement;
  if (detail && doubled) swallow(event);
  else if (detail && within(target, "a, button"))
    lastClick = { x, y, at, repeatsFor: within(target, "[data-repeats]") && owner() };
}

addEventListener("keydown", takeKeyOnce, true);
addEventListener("pointerdown", takePointerOnce, true);
addEventListener("click", noteClick, true);
// A button that took the focus would take space and Enter too.
addEventListener("mousedown", (event) => {
  if (within(event.target, "a, button") && !topDialog()) event.preventDefault();
});
addEventListener("click", ({ target }) => {
  if (document.activeElement === focusBefore && !within(target, "dialog, aside")) focusBoard();
});

/** As the protocol names it. On another alphabet, a letter is the US key in its place. */
function keyOf(/** @type {KeyboardEvent} */ { key, code }) {
  if (/^\P{ASCII}$/u.test(key) && code.startsWith("Key")) return code.slice(3).toLowerCase();
  return key === " " ? "space" : key.replace("Arrow", "").toLowerCase();
}

/** @param {(key: string, event: KeyboardEvent) => unknown} take says whether it had a use for it */
export function onViewKey(take) {
  addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey || !event.key || isTyping()) return;
    const key = keyOf(event);
    const control = key === "enter" || key === "space" ? "a, button, select" : "select";
    const taken = !topDialog() && !within(document.activeElement, control) && take(key, event);
    // Firefox would open Quick Find.
    if (taken || key === "/" || key === "'") event.preventDefault();
  });
}
