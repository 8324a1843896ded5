// What brings others into the room: its link, its QR code, and opening the server to the network.

import { ask } from "../link/link.js";
import { state } from "../link/state.js";
import { confirm, request } from "../shell/dialogs.js";
import { button, div, h, show } from "../shell/dom.js";

/** The light modules that a reader needs round a code. */
const QUIET = 4;
const OPEN = "Open to the network? Anyone on this network can then connect to this arcade.";
const CLOSE = "Close to the network? Everyone on another device is disconnected.";

let invite = /** @type {Invite | null} */ (null);
let [subject, refusal] = ["", ""];
/** @type {Promise<unknown>} */
let asked = Promise.resolve();

export const forgetInvite = () => (subject = "");

/** The room's invitation, or null until it comes. */
export function followInvite() {
  const { room, room_id, takes_players } = state.room ?? {};
  const next = [room, room_id, takes_players].join();
  if (!state.entered || next === subject) return invite;
  subject = next;
  asked = ask("invite").then((reply) => {
    if (subject !== next) return;
    invite = reply.url ? /** @type {any} */ (reply) : null;
    refusal = reply.code === "not_found" ? reply.message : "";
    state.origin = reply.url?.match(/^(.*)\/(room|run)\//)?.[1] ?? state.origin;
  });
  return (invite = null);
}

export const awaitInvite = () => (followInvite(), asked);

/** @param {string[]} rows */
function qrCode(rows) {
  const size = rows.length + 2 * QUIET;
  const canvas = h("canvas", { width: size, height: size, role: "img", "aria-label": "QR code" });
  const pen = canvas.getContext("2d");
  rows.forEach((row, y) =>
    [...row].forEach((dark, x) => dark === "1" && pen?.fillRect(QUIET + x, QUIET + y, 1, 1)),
  );
  return canvas;
}

/** @param {boolean} open */
const setNetwork = async (open) =>
  (await confirm(open ? OPEN : CLOSE, "Yes")) && request("network", { open });

/** @param {Invite} given @param {boolean} bare whether there is nothing to click */
function cardOf({ qr, short, reach, may_open }, bare) {
  const decides = may_open && !bare;
  if (reach === "machine")
    return [
      h("p", { className: "warn" }, "No phone can join yet: only this computer can connect."),
      decides && button("Open to the network", () => setNetwork(true)),
    ];
  return [
    qr.length > 0 && qrCode(qr),
    h("code", {}, ...short.split(/(?=[/:])/).flatMap((part) => [part, h("wbr")])),
    decides &&
      reach === "opened" &&
      button("Close to the network", () => setNetwork(false), "", "plain faint"),
  ];
}

export function inviteCard(bare = false) {
  const element = div("invite");
  function draw() {
    const now = followInvite();
    show(element, [now, refusal], () => (now ? cardOf(now, bare) : [refusal]));
  }
  return { element, draw };
}
