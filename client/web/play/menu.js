// A room's dialogs: the menu, invitations, the next game, scores and branches.

import { goals } from "../link/goals.js";
import { cup, hasPlace, inReplay, isPlayer, may, state } from "../link/state.js";
import { runTable, scoresPanel } from "../lobby/scores.js";
import { CONTROLS, SKILLS, openCupSetup, openSetup, playHere } from "../lobby/setup.js";
import { closeDialog, copyable, keepFresh, openDialog, request } from "../shell/dialogs.js";
import { button, div, field, h, isTouchScreen, select, show } from "../shell/dom.js";
import { identityLabel, openIdentity } from "../shell/identity.js";
import { goToRoom, roomPath, runPath } from "../shell/router.js";
import { dotted, moment } from "../shell/words.js";
import { clipButton } from "./clip.js";
import { awaitInvite, followInvite, inviteCard } from "./invite.js";
import { openPeople } from "./people.js";
import { openRounds } from "./rounds.js";
import { openStandings } from "./standings.js";

const MATCHES = {
  0: "no end: just keep the tally",
  2: "first to 2",
  3: "first to 3",
  5: "first to 5",
  10: "first to 10",
};
const QUEUES = {
  losers: "the winner stays",
  all: "everyone gives way in turn",
  none: "players keep their seats",
};
const VOTES = {
  0: "a moment",
  1000: "1 s",
  2000: "2 s",
  5000: "5 s",
  10000: "10 s",
  30000: "30 s",
};
const PACES = { 0: "as fast as they move", 5: "5 a second", 15: "15 a second", 30: "30 a second" };

/** @param {object} fields */
const turnInto = async (fields) => (await request("configure", fields)) && closeDialog();
export const becomeCup = () => turnInto({ cup: {} });
const becomeParty = () => turnInto({ party: true });

export function changeCup() {
  const now = cup();
  if (now) openCupSetup(now);
}

export function switchRole() {
  closeDialog();
  if (hasPlace()) request("join", { room: state.room?.room, role: "watch" });
  else if (state.room) goToRoom(state.room, "?play");
}

export function openScores() {
  const { game = "", rules, day, run } = state.room ?? {};
  const board = state.frame?.board ?? (isPlayer() ? "mine" : "solo");
  const panel = scoresPanel(game, { board, rules, day, run: state.saved?.run ?? run });
  openDialog("Scores", panel).classList.add("wide");
}

export const openBranches = () =>
  openDialog(
    "Where others took over",
    runTable(goals.branches, (run) => moment(run.parent_tick ?? 0, run.hz)),
  ).classList.add("wide");

export const openGames = () =>
  openDialog(
    "Next game",
    ...state.games.map((game) =>
      div(
        "row spread",
        button(game.title, () => playHere(game), "", "grow"),
        button("Options", () => openSetup(game, true), "", "plain"),
      ),
    ),
  );

/** @param {HTMLElement} place where the link goes */
async function shareMoment(place) {
  const { tick = 0, hz = 0 } = state.frame ?? {};
  const run = (await request("save"))?.run;
  if (!run) return;
  place.replaceChildren(
    copyable(`This game at ${moment(tick, hz)}, for good`, state.origin + runPath(run, tick)),
  );
  place.querySelector("input")?.focus();
}

export async function openSharing() {
  await awaitInvite();
  const [card, links] = [inviteCard(), div("stack")];
  const kept = div(
    "stack",
    button("Keep and share this moment", () => shareMoment(kept)),
  );
  function draw() {
    const link = state.origin + roomPath(state.room?.room ?? "");
    const toPlay = state.room?.takes_players && (followInvite()?.url ?? `${link}?play`);
    card.draw();
    show(links, [link, toPlay], () => [
      copyable("To watch", link),
      toPlay && copyable("To play", toPlay),
    ]);
  }
  if (inReplay()) return openDialog("Share", kept, clipButton()), shareMoment(kept);
  const hasPlay = !cup() || ["break", "podium"].includes(cup()?.stage ?? "");
  draw();
  openDialog("Share", card.element, links, !cup() && kept, hasPlay && clipButton());
  links.querySelector("input")?.focus({ preventScroll: true });
  return keepFresh(draw);
}

/** @param {Room} room */
function settings(room) {
  /** @param {string} label @param {keyof Room} name @param {Record<string, string>} choices */
  function setting(label, name, choices) {
    const control = select(choices, String(room[name] ?? 0), async (value) => {
      const wanted = typeof room[name] === "string" ? value : Number(value);
      if (await request("configure", { [name]: wanted })) return;
      control.value = String(state.room?.[name] ?? 0);
    });
    control.disabled = !may("manage");
    return field(label, control);
  }
  const pace = room.clock === "turns" && setting("Pace", "max_hz", PACES);
  if (room.cup) return [pace];
  return [
    pace,
    setting("Others", "control", CONTROLS),
    room.autopilot && room.seats[1] && setting("Autopilot", "autopilot", SKILLS),
    room.match && setting("Match", "first_to", MATCHES),
    room.match && setting("Queue", "rotate", QUEUES),
    room.control === "vote" && setting("Each vote", "vote_ms", VOTES),
  ];
}

const toggleFullScreen = () =>
  document.fullscreenElement ? document.exitFullscreen() : document.body.requestFullscreen();

/** @param {Room} room @param {() => void} help */
function menuOf(room, help) {
  const isGame = !room.demo && !room.replay;
  const hosts = isGame && may("manage");
  const leave = room.cup ? "Just watch" : isPlayer() ? "Give up your seat" : "Leave the queue";
  return [
    div(
      "choices",
      button("People", openPeople),
      button("Share", openSharing),
      (hasPlace() || room.takes_players) && button(hasPlace() ? leave : "Join in", switchRole),
      hosts && !room.cup && button("Another game", openGames),
      hosts && !room.cup && room.match && button("Make it a cup", becomeCup),
      hosts && room.cup?.stage === "waiting" && button("Change the cup", changeCup),
      hosts && room.cup && button("Make it a party", becomeParty),
      room.cup ? button("Standings", openStandings) : button("Scores", openScores),
      isGame && room.cup?.stage !== "waiting" && button("Past rounds", openRounds),
      button(isTouchScreen() ? "Rules" : "Rules and keys", help),
      button(identityLabel(), openIdentity),
      document.fullscreenEnabled &&
        button("Full screen", () => (closeDialog(), toggleFullScreen())),
    ),
    ...(isGame ? settings(room) : []),
    h("small", {}, dotted(room.owner && `Owner: ${room.owner}`, room.seed && `seed: ${room.seed}`)),
  ];
}

/** @param {() => void} help */
export function openMenu(help) {
  const menu = div("stack");
  function draw() {
    const { room, you, name } = state;
    if (!room) return;
    const facts = [you, name, room.owner, room.seed, room.control, room.first_to, room.rotate];
    show(menu, [facts, room.cup?.stage, room.max_hz], () => menuOf(room, help));
  }
  draw();
  openDialog("Menu", menu);
  keepFresh(draw);
}
