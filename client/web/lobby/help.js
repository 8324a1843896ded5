// A game's rules and keys.

import { openDialog } from "../shell/dialogs.js";
import { h } from "../shell/dom.js";
import { keyLabel } from "../shell/words.js";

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

/** @param {Game} game @param {{keys: string[], label: string}[]} others the page's own keys */
export const openHelp = (game, others) =>
  openDialog(
    game.title,
    h("p", {}, game.help),
    keyList(game.actions),
    h("h3", {}, "Other keys"),
    keyList(others),
  );
