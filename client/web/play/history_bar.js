// The bar to drag through a game's history, with its milestones.

import { goals } from "../link/goals.js";
import { state } from "../link/state.js";
import { div, h, show, showText, span } from "../shell/dom.js";
import { focusBoard } from "../shell/focus.js";
import { moment, namesOf } from "../shell/words.js";
import { aimedTick, seek } from "./scrubber.js";

/** @type {Record<string, string>} */
const MODES = { live: "live", frozen: "paused", review: "rewound", replay: "replay" };

export function milestones() {
  if (!state.frame) return [];
  const { deaths = [], levels = [], highlights = [], parent_tick: fork, length } = state.frame;
  const marks = [
    ...highlights
      .filter((tick) => !deaths.includes(tick) && !levels.includes(tick))
      .map((tick) => ({ tick, kind: "highlight", sign: "★", title: "A highlight" })),
    ...deaths.map((tick) => ({ tick, kind: "death", sign: "×", title: "A life lost" })),
    ...levels.map((tick) => ({ tick, kind: "level", sign: "▲", title: "A new level" })),
    ...(fork ? [{ tick: fork, kind: "fork", sign: "◆", title: "This fork began" }] : []),
    ...goals.branches.map((run) => ({
      tick: run.parent_tick ?? 0,
      kind: "fork",
      sign: "◆",
      title: `${namesOf(run.names)} took over, and scored ${run.scores[0]}`,
    })),
  ];
  return marks.filter(({ tick }) => tick <= length);
}

/** It stops a second short of a lost life or a highlight, so that it is still to come. */
export function jumpToMilestone(back = false) {
  const { hz = 0, length = 0 } = state.frame ?? {};
  const ticks = milestones().map(({ tick, kind }) =>
    kind === "death" || kind === "highlight" ? Math.max(0, tick - hz) : tick,
  );
  const now = aimedTick();
  seek(
    back
      ? Math.max(0, ...ticks.filter((tick) => tick < now))
      : Math.min(length, ...ticks.filter((tick) => tick > now)),
  );
}

export function historyBar() {
  const slider = h("input", {
    type: "range",
    min: 0,
    max: 0,
    "aria-label": "History: drag to rewind",
    oninput: () => seek(slider.valueAsNumber),
    onpointerup: focusBoard,
  });
  const marks = h("div", { className: "marks", "aria-hidden": "true" });
  const track = div("track", marks, slider);
  const [time, mode] = [span("time"), span("mode")];

  /** @param {Frame} frame */
  function draw({ tick, length, hz, mode: name, speed, again }) {
    slider.max = String(length);
    slider.value = String(aimedTick());
    slider.setAttribute("aria-valuetext", moment(tick, hz));
    track.style.setProperty("--length", String(length || 1));
    track.style.setProperty("--tick", slider.value);
    const all = milestones();
    show(marks, all, () =>
      all.map(({ tick: at, kind, sign, title }) => {
        const mark = h("i", { className: kind, title }, sign);
        mark.style.setProperty("--tick", String(at));
        return mark;
      }),
    );
    showText(time, hz ? `${moment(tick, hz)} / ${moment(length, hz)}` : `${tick} / ${length}`);
    const moves = speed && (name === "review" || (name === "replay" && speed !== 1));
    showText(mode, !moves ? MODES[name] : again && speed === 1 ? "again" : `${speed}×`);
    mode.className = `mode ${name}`;
  }

  return { element: div("history", mode, track, time), draw };
}
