// Making elements. Text only ever becomes a text node, so nobody's words can be markup.

/** @typedef {Node | string | false | null | undefined} Child */

/** @param {Child[]} children */
const present = (children) => /** @type {(Node | string)[]} */ (children.filter(Boolean));

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, any>} properties those with a hyphen, and `role`, are attributes
 * @param {Child[]} children
 */
export function h(tag, properties = {}, ...children) {
  const element = document.createElement(tag);
  element.append(...present(children));
  for (const [name, value] of Object.entries(properties)) {
    if (name.includes("-") || name === "role") element.setAttribute(name, value);
    else Reflect.set(element, name, value);
  }
  return element;
}

/** @param {string} className @param {Child[]} children */
export const div = (className, ...children) => h("div", { className }, ...children);
/** @param {string} className @param {Child[]} children */
export const span = (className, ...children) => h("span", { className }, ...children);

/** @param {string} label @param {() => unknown} run @param {string} [key] that does the same */
export const button = (label, run, key = "", className = "") =>
  h(
    "button",
    { type: "button", className, onclick: () => run() },
    label,
    key && h("kbd", { "aria-hidden": "true" }, key),
  );

/** @param {string} label @param {HTMLElement} control @param {string} [help] */
export const field = (label, control, help) =>
  h("label", { className: "field" }, span("", label), control, help && h("small", {}, help));

/**
 * @param {Record<string, string>} choices what to show for each value
 * @param {string | number} value @param {(value: string) => unknown} [changed]
 */
export function select(choices, value, changed) {
  const options = Object.entries({ [value]: String(value), ...choices }).map(([own, label]) =>
    h("option", { value: own }, label),
  );
  const order = Object.keys(choices);
  options.sort((a, b) => order.indexOf(a.value) - order.indexOf(b.value));
  const element = h("select", { value: String(value) }, ...options);
  element.onchange = () => changed?.(element.value);
  return element;
}

/** @param {() => unknown} submit @param {Child[]} children */
export const form = (submit, ...children) =>
  h(
    "form",
    { onsubmit: (/** @type {Event} */ event) => (event.preventDefault(), submit()) },
    ...children,
  );

/** @type {WeakMap<Element, string>} */
const shown = new WeakMap();

/** A control that was replaced under the mouse's button would lose its click, so that waits. */
let pressed = /** @type {Element | null} */ (null);
/** @type {Map<Element, () => void>} */
const putOff = new Map();

function letGo() {
  pressed = null;
  for (const showAgain of putOff.values()) showAgain();
  putOff.clear();
}

addEventListener("pointerdown", ({ target, pointerType, button: which }) => {
  if (pointerType === "mouse" && which === 0 && target instanceof Element)
    pressed = target.closest("a, button");
});
for (const type of ["pointerup", "pointercancel", "blur"])
  addEventListener(type, () => setTimeout(letGo));

/**
 * Fills the element afresh, unless it shows those facts already. The focus stays with a control
 * that still says the same, and in a dialog it keeps its place.
 * @param {HTMLElement} element @param {unknown} facts @param {() => Child[]} build
 * @returns {void}
 */
export function show(element, facts, build) {
  if (element.contains(pressed)) return void putOff.set(element, () => show(element, facts, build));
  const text = JSON.stringify(facts) ?? "";
  if (shown.get(element) === text) return;
  shown.set(element, text);
  const controls = () =>
    /** @type {HTMLElement[]} */ ([...element.querySelectorAll("a, button, select")]);
  const focused = document.activeElement;
  const place = controls().findIndex((control) => control === focused);
  element.replaceChildren(...present(build()));
  if (place < 0) return;
  const same = controls().find((control) => control.textContent === focused?.textContent);
  (element.closest("dialog") ? controls()[place] : same)?.focus();
}

export const isTouchScreen = () => matchMedia("(pointer: coarse)").matches;

/** @param {HTMLElement} element @param {string} text */
export const showText = (element, text) => show(element, text, () => [text]);

/** @param {string} id */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));
