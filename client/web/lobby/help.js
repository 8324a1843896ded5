// A game's rules and keys.

import { openDialog } from "../shell/dialogs.js";
import { h, isTouchScreen } from "../shell/dom.js";
import { keyLabel, takesSwipes } from "../shell/words.js";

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
    "Drag the bar under the board to rewind.",
  ].map((line) => line && h("p", { className: "faint" }, line));

/** @param {Game} game @param {{keys: string[], label: string}[]} others the page's own keys */
export const openHelp = (game, others) =>
  openDialog(
    game.title,
    h("p", { tabIndex: -1, autofocus: true }, game.help),
    ...(isTouchScreen()
      ? gestures(game)
      : [
          keyList(game.actions),
          h("small", {}, "These letters go by their places on a US keyboard."),
          h("h3", {}, "Other keys"),
          keyList(others),
        ]),
  );
