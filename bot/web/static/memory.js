// What the page remembers across a reload: its session, its game, and the actions that are not yet confirmed.

/** @import {Pending} from "./connection.js" */
/** @typedef {{link?: string, session?: string, game?: string, pending?: Pending[]}} Memory */

const KEY = "numbermatch";

/** @type {Memory} */
export const memory = recall();

/** @param {Memory} changes */
export function remember(changes) {
  Object.assign(memory, changes);
  write("sessionStorage", memory);
}

/** Each tab keeps its own session. A new tab takes the browser's latest, unless it was opened with a new link. */
function recall() {
  const latest = read("localStorage") ?? {};
  const own = read("sessionStorage") ?? latest;
  const link = location.hash.slice(1);
  history.replaceState(null, "", location.pathname);
  if (!link || link === own.link) {
    return own;
  }
  // The page chooses the session's secret, so a link is not wasted if the server's answer is lost.
  const fresh = link === latest.link ? latest : { link, session: randomSecret() };
  write("localStorage", fresh);
  write("sessionStorage", fresh);
  return fresh;
}

function randomSecret() {
  const bytes = crypto.getRandomValues(new Uint8Array(32));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

/**
 * @param {"localStorage" | "sessionStorage"} storage
 * @returns {Memory | null}
 */
function read(storage) {
  try {
    return JSON.parse(window[storage].getItem(KEY) ?? "null");
  } catch {
    return null;
  }
}

/**
 * @param {"localStorage" | "sessionStorage"} storage
 * @param {Memory} value
 */
function write(storage, value) {
  try {
    window[storage].setItem(KEY, JSON.stringify(value));
  } catch {
    // A browser may forbid storage. The page then works until it is reloaded.
  }
}
