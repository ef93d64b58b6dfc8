// A race: its countdown, the time left, and a bar for each racer. The server judges; this clock only shows.

/** @import {Lane, Race, View} from "./protocol.js" */

import { CROSSED, cellAt } from "./cells.js";
import { byId, element } from "./dom.js";
import { word } from "./words.js";

const TICK_MS = 100;
const SHORTEST_TRACK = 5; // puzzles, so that the first one solved does not fill its bar
const LAST_SECONDS = 10;
/** What a listener is told as the time left reaches so many seconds. @type {[number, string][]} */
const WARNINGS = [
  [60, "minuteLeft"],
  [LAST_SECONDS, "secondsLeft"],
];

/** @type {Race | null} */
let race = null;
let heardAt = 0; // by Date.now(), since performance.now() may stand still while a phone sleeps
let secondsShown = 0;
let lanesShown = "";
let ticker = 0;

/** @param {Race | null} latest */
export function showRace(latest) {
  if (latest && phaseOf(latest) !== phaseOf(race)) {
    byId("game").scrollTop = 0; // from a long list of racers, back to what has just begun
  }
  race = latest;
  heardAt = Date.now();
  clearInterval(ticker);
  if (race && race.endsIn !== null && !race.over) {
    ticker = setInterval(draw, TICK_MS);
  }
  byId("game").classList.toggle("racing", Boolean(race));
  byId("lanes").hidden = !race;
  draw();
}

/**
 * Tells a listener their place, and a new puzzle's digits, for which they would otherwise search the grid.
 * @param {View} view
 */
export function announcePuzzle({ subtitle, rows }) {
  const cells = rows.flatMap(([number, digits]) =>
    Array.from(digits).flatMap((digit, column) => (digit === CROSSED ? [] : `${cellAt(number, column)}, ${digit}`)),
  );
  const racers = race?.lanes.length ?? 0;
  const place = racers > 1 ? race?.lanes[race.you ?? -1]?.place : null;
  const standing = place ? `${word("placeOf", { place, racers })}. ` : "";
  byId("race-news").textContent = `${standing}${subtitle}: ${cells.join("; ")}`;
}

/** @param {Race | null} race */
function phaseOf(race) {
  return race && (race.over ? "over" : race.startsIn === null ? "waiting" : race.startsIn > 0 ? "counting" : "running");
}

function draw() {
  const passed = (Date.now() - heardAt) / 1000;
  drawClock(passed);
  if (race) {
    drawLanes(race, passed);
  }
}

/** @param {number} passed Seconds since the server's word. */
function drawClock(passed) {
  const [clock, countdown] = [byId("clock"), byId("countdown")];
  if (!race || race.over || race.startsIn === null || race.endsIn === null) {
    clock.hidden = countdown.hidden = true;
    byId("race-news").textContent = "";
    secondsShown = 0;
    return;
  }
  const seconds = Math.max(0, Math.ceil(race.endsIn - Math.max(passed, race.startsIn) - 0.01));
  clock.hidden = false;
  // It stays at 1 until the first puzzle has come, which on a slow connection is a little after the start.
  countdown.hidden = byId("game").dataset.mode === "playing" || race.startsIn <= 0;
  setText(countdown, String(Math.max(1, Math.ceil(race.startsIn - passed))));
  setText(clock, `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`);
  clock.classList.toggle("warning", seconds <= LAST_SECONDS);
  for (const [left, key] of WARNINGS) {
    if (secondsShown > left && seconds <= left) {
      setText(byId("race-news"), word(key));
    }
  }
  secondsShown = seconds;
}

/**
 * Updates the lanes in place, so that a listener who is reading them keeps their place.
 * @param {Race} race
 * @param {number} passed
 */
function drawLanes({ lanes, you, ghost, over }, passed) {
  const solved = ghost.filter((moment) => over || moment <= passed).length;
  const shown = ghost.length ? [...lanes, { name: word("bestRun"), solved, place: null, note: "" }] : lanes;
  const content = JSON.stringify([shown, you]);
  if (content === lanesShown) {
    return;
  }
  lanesShown = content;
  const list = byId("lanes");
  const track = Math.max(SHORTEST_TRACK, ghost.length, ...lanes.map((lane) => lane.solved));
  while (list.children.length > shown.length) {
    list.lastElementChild?.remove();
  }
  for (const [index, lane] of shown.entries()) {
    const node = /** @type {HTMLElement} */ (list.children[index] ?? list.appendChild(makeLane()));
    node.classList.toggle("you", index === you);
    node.classList.toggle("ghost", index === lanes.length);
    node.style.setProperty("--share", String(lane.solved / track));
    fillLane(node, lanes.length > 1 ? lane : { ...lane, place: null }, index === you);
  }
}

function makeLane() {
  return element("li", {}, element("span"), element("bdi", { translate: "no" }), element("small"), element("b"));
}

/**
 * @param {HTMLElement} node
 * @param {Lane} lane
 * @param {boolean} isYou
 */
function fillLane(node, { place, name, note, solved }, isYou) {
  const remark = [isYou ? word("you") : "", note].filter(Boolean).join(" ");
  for (const [index, text] of [place ? `${place}.` : "", name, remark, String(solved)].entries()) {
    setText(node.children[index], text);
  }
}

/**
 * @param {Element} node
 * @param {string} text
 */
function setText(node, text) {
  if (node.textContent !== text) {
    node.textContent = text;
  }
}
