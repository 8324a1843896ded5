// The room's chat. It keeps the keys until Esc, an empty line, or a player's arrow gives them back.

import { ask } from "../link/link.js";
import { recall, remember } from "../link/secrets.js";
import { isSteering, state } from "../link/state.js";
import { request } from "../shell/dialogs.js";
import { div, form, h } from "../shell/dom.js";
import { focusBoard } from "../shell/focus.js";

/** @param {AbortSignal} signal says when the room's view closes */
export function chatPanel(signal) {
  const log = h("ol", { role: "log", "aria-label": "Chat" });
  const input = h("input", {
    value: recall("draft") ?? "",
    maxLength: 200,
    placeholder: "Say something",
    "aria-label": "Say something",
    enterKeyHint: "send",
    autocomplete: "off",
  });
  input.onkeydown = (event) => {
    const steers = event.key.startsWith("Arrow") && !input.value && isSteering();
    if (steers || event.key === "Escape") focusBoard();
    if (event.key === "Escape") event.stopPropagation();
  };
  addEventListener("pagehide", () => remember("draft", input.value), { signal });
  if (input.value) remember("draft", "");
  /** @type {typeof state.chat} */
  let shown = [];
  let room = "";

  /** A line that doesn't get through comes back to be sent again. */
  async function say() {
    const text = input.value.trim();
    input.value = "";
    if (!text) focusBoard();
    else if (!(await request("say", { text }))) input.value = `${text} ${input.value}`.trimEnd();
  }

  async function catchUp() {
    const { lines } = await ask("recent_chat");
    if (lines && room === state.room?.room) state.chat = lines;
  }

  /** Only new lines are added, so that a screen reader says each once. */
  function draw() {
    if (state.entered && state.room && room !== state.room.room) {
      room = state.room.room;
      catchUp();
    }
    if (shown === state.chat) return;
    for (const { name, text } of state.chat.filter((line) => !shown.includes(line)))
      log.append(h("li", {}, h("bdi", {}, name), " ", h("span", { dir: "auto" }, text)));
    while (log.childElementCount > state.chat.length) log.firstElementChild?.remove();
    shown = state.chat;
  }

  const space = div("log", log);
  const element = div("chat", space, form(say, input, h("button", {}, "Send")));
  /** What was said while the link was down is fetched once we are back in the room. */
  const event = (/** @type {Message} */ { type }) => type === "connected" && (room = "");
  return { element, input, draw, event, isInSight: () => space.clientHeight > 0 };
}
