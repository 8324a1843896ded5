// Tells the server the round trip, so that keys count at the tick that was on screen.

import { ask, isIdle } from "./link.js";

const WORTH_TELLING_MS = 10;
const POOR_MS = 50;

let last = 0;
let steady = 0;
let told = 0;

export const poorLag = () => (steady >= POOR_MS ? steady : 0);

export function forgetLag() {
  last = steady = told = 0;
}

/** The lesser of two measurements counts, so that one slow answer changes nothing. */
export async function measureLag() {
  if (!isIdle()) return;
  const start = performance.now();
  if ((await ask("ping", { round_trip_ms: told })).type !== "ok") return;
  const took = Math.max(1, Math.round(performance.now() - start));
  const first = last === 0;
  steady = Math.min(took, last);
  last = took;
  if (first) {
    await measureLag();
  } else if (Math.abs(steady - told) >= WORTH_TELLING_MS) {
    told = steady;
    await ask("ping", { round_trip_ms: told });
  }
}
