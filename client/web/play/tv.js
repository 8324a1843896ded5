// The big screen with nothing to click, for a projector or a stream.

import { currentGame, isBetweenRounds, showsSheet, slowReplay, state } from "../link/state.js";
import { wallTiles } from "../link/tiles.js";
import { div, h, showText, span } from "../shell/dom.js";
import { dotted } from "../shell/words.js";
import { boardView } from "./board_view.js";
import { watchingCommandFor } from "./commands.js";
import { cupSheet, roundLine } from "./cup_view.js";
import { followInvite, inviteCard } from "./invite.js";
import { showPeople } from "./people.js";
import { company, votes } from "./status.js";
import { wallView } from "./wall.js";
import { commentary, followView, isDirected } from "./watching.js";

/** @returns {View} */
export function tvView() {
  const [board, wall] = [boardView(), wallView()];
  const [caption, link, people] = [span("caption"), span("faint"), div("people")];
  const said = div("commentary warn");
  const [sheet, line, invite] = [cupSheet(true), roundLine(), inviteCard(true)];
  const side = h("aside", {}, people, invite.element);
  const footer = h("footer", { className: "news" }, line.element, caption, link);
  const element = div("tv", board.element, said, wall.element, sheet.element, side, footer);

  function draw() {
    const { room, frame } = state;
    link.hidden = Boolean(room?.cup) || followInvite()?.reach === "machine";
    line.element.hidden = !room?.cup || isBetweenRounds();
    element.classList.toggle("between", showsSheet());
    showText(link, `Play at ${state.origin.replace(/^https?:\/\//, "")}`);
    element.classList.toggle("empty", !room);
    showText(said, commentary());
    said.dataset.whose = (!isBetweenRounds() && frame?.showing_name) || "";
    side.hidden = !(room?.match || room?.cup || wallTiles().length) || showsSheet();
    wall.draw();
    if (!room || !frame) return showText(caption, "Nobody is playing");
    const game = isBetweenRounds() ? null : currentGame();
    const about = room.cup?.title ?? company(room, false);
    const held = !isDirected() && "staying here until you press H";
    showText(caption, dotted(game?.title, about, votes(frame), held));
    if (room.cup) sheet.draw(room.cup, frame);
    line.draw(frame);
    invite.element.hidden = !(room.match || room.cup);
    invite.draw();
    showPeople(people, room);
    board.say(slowReplay() ?? frame);
    board.paint(slowReplay() ?? frame);
    return followView();
  }

  /** @param {string} name @param {KeyboardEvent} event */
  function key(name, event) {
    const command = watchingCommandFor(name);
    if (!event.repeat) command?.run();
    return Boolean(command);
  }

  return { element, draw, key };
}
