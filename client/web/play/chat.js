// The room's chat.

import { ask } from "../link/link.js";
import { state } from "../link/state.js";
import { request } from "../shell/dialogs.js";
import { div, form, h } from "../shell/dom.js";

/** @param {() => void} done hears when the keys are the game's again */
export function chatPanel(done) {
  const log = h("ol", { role: "log", "aria-label": "Chat" });
  const input = h("input", {
    maxLength: 200,
    placeholder: "Say something",
    "aria-label": "Say something",
    enterKeyHint: "send",
    autocomplete: "off",
  });
  input.onkeydown = (event) => void (event.key === "Escape" && (event.stopPropagation(), done()));
  /** @type {typeof state.chat} */
  let shown = [];
  let room = "";

  /** A line that is refused stays to be sent again. */
  async function say() {
    const text = input.value.trim();
    if (text && !(await request("say", { text }))) return;
    input.value = "";
    done();
  }

  async function catchUp() {
    const { lines } = await ask("recent_chat");
    if (lines && room === state.room?.room) state.chat = lines;
  }

  /** Only new lines are added, so that a screen reader says each once. */
  function draw() {
    if (state.room && room !== state.room.room) {
      room = state.room.room;
      catchUp();
    }
    if (shown === state.chat) return;
    const atEnd = log.scrollTop + log.clientHeight >= log.scrollHeight - 2;
    for (const { name, text } of state.chat.filter((line) => !shown.includes(line)))
      log.append(h("li", {}, h("bdi", {}, name), " ", h("span", { dir: "auto" }, text)));
    while (log.childElementCount > state.chat.length) log.firstElementChild?.remove();
    if (atEnd) log.scrollTop = log.scrollHeight;
    shown = state.chat;
  }

  const element = div("chat", div("log", log), form(say, input, h("button", {}, "Send")));
  return { element, input, draw };
}
