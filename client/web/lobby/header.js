// The bar above the lobby and the scores.

import { root } from "../link/root.js";
import { state } from "../link/state.js";
import { button, h } from "../shell/dom.js";
import { identityLabel, openIdentity } from "../shell/identity.js";

export const header = () =>
  h(
    "header",
    { className: "masthead" },
    h("h1", {}, h("a", { className: "logo", href: `${root}/` }, "ARCADE")),
    h(
      "nav",
      {},
      h("a", { className: "button plain", href: `${root}/?watch` }, "Watch"),
      h("a", { className: "button plain", href: `${root}/?scores=${state.games[0].id}` }, "Scores"),
      button(identityLabel(), openIdentity),
    ),
  );
