// The bar above the lobby and the scores.

import { state } from "../link/state.js";
import { button, h } from "../shell/dom.js";
import { identityLabel, openIdentity } from "../shell/identity.js";

export const header = () =>
  h(
    "header",
    { className: "masthead" },
    h("h1", {}, h("a", { className: "logo", href: "/" }, "ARCADE")),
    h(
      "nav",
      {},
      h("a", { className: "button plain", href: "/?watch" }, "Watch"),
      h("a", { className: "button plain", href: `/?scores=${state.games[0].id}` }, "Scores"),
      button(identityLabel(), openIdentity),
    ),
  );
