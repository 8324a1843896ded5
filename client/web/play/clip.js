// Some seconds of the game as a GIF, which the server draws.

import { ask } from "../link/link.js";
import { isOver, slowReplay, state } from "../link/state.js";
import { calm } from "../link/tiles.js";
import { closing, copyable, openDialog, request } from "../shell/dialogs.js";
import { button, div, form, h } from "../shell/dom.js";
import { runPath } from "../shell/router.js";

/** @param {string} label */
const secondsInput = (label) =>
  h("input", { type: "number", min: 0, step: "any", required: true, "aria-label": label });

/** @param {Message} reply @param {string} name */
function fileOf({ gif }, name) {
  const bytes = Uint8Array.from(atob(gif), (byte) => byte.charCodeAt(0));
  return new File([bytes], name, { type: "image/gif" });
}

/** @param {string} src */
function pictureOf(src) {
  const picture = h("img", { src, alt: "The clip" });
  return calm.matches
    ? h("details", {}, h("summary", {}, "Play the clip"), picture)
    : picture;
}

/** @param {string} run @param {Message} first the reply that has its first clip */
async function showClips(run, first) {
  const [from, to] = [secondsInput("From second"), secondsInput("To second")];
  const [picture, ways] = [div("clip"), div("stack")];
  let url = "";

  /** @param {Message} reply */
  function show(reply) {
    [from.value, to.value] = [reply.from_ms, reply.to_ms].map((ms) => `${+(ms / 1000).toFixed(2)}`);
    const file = fileOf(reply, `arcade-${run.slice(0, 6)}-${Math.round(reply.to_ms / 1000)}.gif`);
    const query = reply.to_ms > reply.from_ms ? `?from=${from.value}&to=${to.value}` : "";
    const link = `${state.origin}${runPath(run)}.gif${query}`;
    URL.revokeObjectURL(url);
    url = URL.createObjectURL(file);
    picture.replaceChildren(pictureOf(url));
    ways.replaceChildren(
      div(
        "row",
        h("a", { href: url, download: file.name, className: "button primary" }, "Save the GIF"),
        navigator.canShare?.({ files: [file] }) &&
          button("Send…", () => navigator.share({ files: [file] }).catch(() => {})),
        h("small", {}, `${Math.ceil(file.size / 1000)} KB`),
      ),
    );
    if (reply.public) ways.append(copyable("Its link", link));
  }

  async function redraw() {
    const [from_ms, to_ms] = [from, to].map((input) => Math.round(1000 * input.valueAsNumber));
    const reply = await request("download", { run, format: "gif", from_ms, to_ms });
    if (reply && picture.isConnected) show(reply);
  }

  const length = `of ${Math.ceil(first.length_ms / 1000)} s`;
  const range = div("row range", "From", from, "to", to, length, h("button", {}, "Redraw"));
  show(first);
  await closing(openDialog("Clip", picture, ways, form(redraw, range)));
  URL.revokeObjectURL(url);
}

/** At the very start there is nothing to look back on, so the clip is of the run's end. */
async function saveMoment(send = request) {
  const tick = state.frame?.tick || undefined;
  return { run: (await send("save"))?.run, tick };
}

/** A slow replay or an ending may be gone by the time of the click, so it is taken now. */
function passingMoment() {
  const { run, last_tick: tick } = slowReplay()?.state ?? {};
  return run ? { run, tick } : isOver() && saveMoment(ask);
}

export function clipButton() {
  const passing = passingMoment();
  const control = button("The last ten seconds as a GIF", async () => {
    const kept = await passing;
    const { run, tick } = kept && kept.run ? kept : await saveMoment();
    const reply = run && (await request("download", { run, format: "gif", tick }));
    if (reply && control.isConnected) showClips(run, reply);
  });
  return control;
}
