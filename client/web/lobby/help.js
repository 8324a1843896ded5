// A game's rules and keys.

import { cup } from "../link/state.js";
import { openDialog } from "../shell/dialogs.js";
import { div, h, isTouchScreen, span } from "../shell/dom.js";
import { isDirection, keyLabel, takesSwipes } from "../shell/words.js";

/** @param {{keys: string[], label: string}[]} rows */
const keyList = (rows) =>
  h(
    "dl",
    { className: "keys" },
    ...rows.flatMap(({ keys, label }) => [
      h("dt", {}, ...keys.map((key) => h("kbd", {}, keyLabel(key)))),
      h("dd", {}, label),
    ]),
  );

/** @param {Game} game */
const gestures = (game) =>
  [
    takesSwipes(game) ? "Swipe, or use the buttons." : "Hold the buttons, as many as you like.",
    game.click && "You can also tap the board.",
    !cup() && "Drag the bar under the board to rewind.",
  ].map((line) => line && h("p", { className: "faint" }, line));

/** @param {Action} action */
const sample = (action) =>
  span("sample", isDirection(action) ? keyLabel(action.keys[0]) : action.label);

/**
 * How to play a cup's next game on this device.
 * @param {Game} game @param {string} title
 */
export function controlsOf(game, title) {
  const actions = game.actions.filter(({ hint }) => !hint);
  return [
    h("h3", {}, title),
    isTouchScreen() ? div("", ...actions.map(sample)) : keyList(actions),
    ...(isTouchScreen() ? gestures(game) : []),
    h("small", {}, game.help),
  ];
}

/** @param {Game} game @param {{keys: string[], label: string}[]} others the page's own keys */
export const openHelp = (game, others) =>
  openDialog(
    game.title,
    h("p", { tabIndex: -1, autofocus: true }, game.help),
    ...(isTouchScreen()
      ? gestures(game)
      : [
          keyList(game.actions.filter(({ hint }) => !hint || !cup())),
          h("small", {}, "These letters go by their places on a US keyboard."),
          h("h3", {}, "Other keys"),
          keyList(others),
        ]),
  );
