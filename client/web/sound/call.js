// Getting and keeping attention: the call when our turn comes, and a screen that stays awake.

import { sound } from "./speaker.js";

/** @type {Voice} */
const CHIME = { wave: "sine", pitch: 523, note_ms: 450, slide: 0, noise: 0, minor: false };

/** What stands before the tab's title until the page has been seen, or "". */
let banner = "";

/** @param {string} wanted */
function showBanner(wanted) {
  const { title } = document;
  const own = title.startsWith(banner) ? title.slice(banner.length) : title;
  banner = document.hidden || !document.hasFocus() ? wanted : "";
  if (title !== banner + own) document.title = banner + own;
}

/** A view may have changed the title meanwhile. */
export const followCall = () => banner && showBanner(banner);

/** @param {string} text */
export function answerCall(text) {
  sound("call", CHIME);
  if (navigator.userActivation?.hasBeenActive) navigator.vibrate?.([150, 80, 150]);
  showBanner(`● ${text} · `);
}

/** @type {Promise<ScreenLock | undefined> | undefined} */
let lock;

/** The browser lets go when the tab is hidden, and a refusal stands until the next time. */
export function keepAwake(/** @type {boolean} */ wanted) {
  if (wanted && !document.hidden) {
    if (!lock) lock = navigator.wakeLock?.request("screen").catch(() => undefined);
  } else {
    lock?.then((held) => held?.release());
    lock = undefined;
  }
}

// Safari gives the lock only after a tap.
addEventListener("click", async () => {
  const asked = lock;
  if ((await asked)?.released !== false && asked === lock) lock = undefined;
});
