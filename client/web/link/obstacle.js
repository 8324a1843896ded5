// A browser never tells a page why its WebSocket failed, so the page asks the same address by HTTP.

import { root } from "./root.js";

const PATIENCE_MS = 7000;
const LONGEST_REASON = 400;

/**
 * What will be to blame if the next WebSocket fails too. It is null if nothing answers, or if a
 * proxy says that the server is down.
 * @returns {Promise<string | null>}
 */
export async function findObstacle() {
  const patience = new AbortController();
  setTimeout(() => patience.abort(), PATIENCE_MS);
  try {
    const answer = await fetch(`${root}/ws`, {
      headers: { "Arcade-Page": location.origin },
      cache: "no-store",
      redirect: "manual",
      signal: patience.signal,
    });
    if (answer.status >= 502) return null;
    const inWords = !answer.ok && answer.headers.get("Content-Type")?.startsWith("text/plain");
    const words = inWords ? (await answer.text()).trim().slice(0, LONGEST_REASON) : "";
    const what = answer.status ? `status ${answer.status}` : "a redirect";
    return words || `something in front of the arcade answers ${root}/ws with ${what}`;
  } catch {
    return null;
  }
}
