// Whether there is sound: the mute, which is remembered, and the browser's wish for a first tap.

import { recall, remember } from "../link/secrets.js";
import { h, showText } from "../shell/dom.js";
import { Synth } from "./synth.js";

/** @type {AudioContext | undefined} */
let context;
/** @type {Synth | undefined} */
let synth;

const isMuted = () => Boolean(recall("muted"));
const isLocked = () => !isMuted() && context?.state !== "running";

function wake() {
  if (isMuted() || !window.AudioContext) return;
  if (!context) synth = new Synth((context = new AudioContext()));
  if (context.state !== "running") context.resume().catch(() => {});
}

/** The key or tap that was asked for must not turn the sound off. */
export function toggleSound() {
  if (!control.classList.contains("locked")) remember("muted", isMuted() ? "" : "1");
  if (isMuted()) context?.suspend();
  wake();
  return true;
}

/** @param {string} kind @param {Voice} voice */
export function sound(kind, voice, volume = 1) {
  if (!isMuted() && !isLocked()) synth?.play(kind, voice, volume);
}

const control = h("button", { type: "button", className: "plain sound", onclick: toggleSound });

/**
 * Only a screen that nobody touches has to ask for a tap.
 * @param {HTMLElement} view
 */
export function drawSoundControl(view) {
  const nav = view.querySelector(":scope > header nav");
  const place = nav ?? view.querySelector(":scope > footer") ?? view;
  if (!context && !nav) wake();
  if (control.parentNode !== place) place.append(control);
  const asks = !nav && isLocked();
  showText(control, asks ? "Tap or press a key for sound" : "♪");
  control.classList.toggle("locked", asks);
  control.classList.toggle("off", isMuted());
  const label = asks ? "Allow sound" : isMuted() ? "Turn the sound on" : "Mute";
  if (control.title === `${label} (v)`) return;
  control.title = `${label} (v)`;
  control.setAttribute("aria-label", label);
}

for (const type of ["click", "keydown", "pointerup"]) addEventListener(type, wake, true);
