// The room's finished rounds, each a way into its replay.

import { findGame } from "../link/state.js";
import { runTable } from "../lobby/scores.js";
import { openDialog, request } from "../shell/dialogs.js";
import { div, h } from "../shell/dom.js";
import { dotted, namesOf } from "../shell/words.js";
import { noteWayBack } from "./way_back.js";

/** @param {Run} round */
const titleOf = ({ game, winner, names }) =>
  dotted(findGame(game)?.title, winner ? `${winner} won` : namesOf(names));

export async function openRounds() {
  const list = div("results rounds");
  list.onclick = ({ target }) => target instanceof HTMLAnchorElement && noteWayBack();
  openDialog("Past rounds", list).classList.add("wide");
  /** @type {Run[]} */
  const rounds = [];
  for (let more = true; more; ) {
    const reply = await request("rounds", { offset: rounds.length });
    rounds.push(...(reply?.rounds ?? []));
    more = reply?.rounds.length > 0 && rounds.length < reply?.total;
  }
  list.append(
    rounds.length > 0
      ? runTable(rounds.reverse(), ({ round }) => String(round), { titleOf })
      : h("p", { className: "faint empty" }, "No game has ended here yet."),
  );
}
