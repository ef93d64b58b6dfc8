// What a move, a refusal and a cleared sheet look like. Nothing here takes a tap or holds up play.

/** @import {Mark} from "./protocol.js" */
/** @import {Grid} from "./grid.js" */

import { COLUMNS } from "./cells.js";
import { element, prefersStillness, shape } from "./dom.js";
import { centreOf, drawMark, label } from "./marks.js";

const OWN_MOVE_MS = 520;
const OTHERS_MOVE_MS = 1800;
const POINTS_MS = 900;
const BANNER_MS = 2200;
const CONFETTI = 36;

/**
 * @param {Grid} grid
 * @param {Mark} mark
 * @param {string} by The name of another player who made it, if it was not this one.
 */
export function showMove(grid, mark, by) {
  const drawn = drawMark(grid, mark, "move");
  drawn.classList.add("passing");
  if (by) {
    const { x, y } = centreOf(grid, mark.cells[mark.cells.length - 1]);
    const name = label({ x, y: y + 0.66 }, by);
    name.setAttribute("class", x > COLUMNS.length / 2 ? "name from-right" : "name");
    drawn.append(name);
  }
  showFor(drawn, by ? OTHERS_MOVE_MS : OWN_MOVE_MS);
}

/**
 * @param {Grid} grid
 * @param {string} cell
 * @param {number} points
 */
export function showPoints(grid, cell, points) {
  if (!points) {
    return;
  }
  const { x, y } = centreOf(grid, cell);
  const text = label({ x, y: y > 1 ? y - 0.45 : y + 1.15 }, `+${points}`);
  showFor(grid.overlay.appendChild(shape("g", { class: "points" }, text)), POINTS_MS);
}

/**
 * @param {Grid} grid
 * @param {string[]} cells
 */
export function shake(grid, cells) {
  if (prefersStillness()) {
    return;
  }
  for (const cell of cells) {
    grid.cell(cell)?.animate({ translate: ["0", "-9%", "9%", "-6%", "4%", "0"] }, 280);
  }
}

/**
 * @param {HTMLElement} stage
 * @param {{title: string, detail: string}} words
 * @param {boolean} withBanner
 */
export function celebrate(stage, { title, detail }, withBanner) {
  const width = stage.clientWidth; // read once, since reading it after a change lays the page out again
  const party = stage.appendChild(element("div", { class: "party", "aria-hidden": "true" }));
  if (withBanner) {
    party.append(element("p", { class: "banner" }, element("strong", {}, title), detail));
  }
  showFor(party, BANNER_MS);
  if (prefersStillness()) {
    return;
  }
  // All are added before any is animated, since starting an animation works out the styles of what has changed.
  const pieces = Array.from({ length: CONFETTI }, (_, index) => element("i", {}, String((index % 9) + 1)));
  party.append(...pieces);
  for (const piece of pieces) {
    const across = (Math.random() - 0.5) * width;
    const up = 50 + Math.random() * 130;
    const flight = [
      { translate: "0 0", rotate: "0turn", easing: "ease-out" },
      { translate: `${across * 0.7}px ${-up}px`, easing: "ease-in", offset: 0.35 },
      { translate: `${across}px 320px`, rotate: `${Math.random() * 3 - 1.5}turn`, opacity: 0 },
    ];
    piece.animate(flight, { duration: 1200 + Math.random() * 700, fill: "forwards" });
  }
}

/**
 * Removes an element after a while. Whatever animation the style sheet gives it lasts as long.
 * @param {HTMLElement | SVGElement} node
 * @param {number} durationMs
 */
function showFor(node, durationMs) {
  node.style.animationDuration = `${durationMs}ms`;
  setTimeout(() => node.remove(), durationMs);
}
