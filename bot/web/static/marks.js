// Draws a move on a grid's overlay: its route, and a ring round each of its digits.

/** @import {Mark} from "./protocol.js" */
/** @import {Grid} from "./grid.js" */

import { COLUMNS, columnOf, rowOf } from "./cells.js";
import { shape } from "./dom.js";

const LEFT = -0.06;
const RIGHT = COLUMNS.length + 0.06;
const RADIUS = 0.36;

/** @typedef {{x: number, y: number}} Point */

/**
 * @param {Grid} grid
 * @param {string} cell
 * @returns {Point}
 */
export function centreOf(grid, cell) {
  return { x: columnOf(cell) + 0.5, y: grid.placeOf(rowOf(cell)) + 0.5 };
}

/**
 * @param {Grid} grid
 * @param {Mark} mark
 * @param {"move" | "hint"} tone
 */
export function drawMark(grid, mark, tone) {
  const points = mark.cells.map((cell) => centreOf(grid, cell));
  const route = shape("path", { d: pathOf(points, mark.route), pathLength: 1 });
  const rings = points.map(({ x, y }, index) =>
    shape("g", {}, shape("circle", { cx: x, cy: y, r: RADIUS }), label({ x, y }, String(mark.digits[index]))),
  );
  return grid.overlay.appendChild(shape("g", { class: `mark ${tone}` }, route, ...rings));
}

/**
 * Makes text that is centred on a point. It is scaled down, since browsers refuse to lay out a very small font.
 * @param {Point} point
 * @param {string} text
 */
export function label({ x, y }, text) {
  return shape("text", { transform: `translate(${x} ${y}) scale(0.01)` }, text);
}

/**
 * @param {Point[]} points
 * @param {Mark["route"]} route
 */
function pathOf(points, route) {
  const inOrder = [...points].sort((one, other) => one.y - other.y || one.x - other.x);
  const first = inOrder[0];
  const last = inOrder[inOrder.length - 1];
  if (route === "heads" || route === "tails") {
    const start = points[0];
    const end = points[points.length - 1];
    return `M${start.x} ${start.y}H${route === "heads" ? LEFT : RIGHT}V${end.y}H${end.x}`;
  }
  if (route === "ends") {
    return `M${first.x} ${first.y}H${LEFT}M${RIGHT} ${last.y}H${last.x}`;
  }
  if (route === "wrap") {
    return `M${first.x} ${first.y}H${RIGHT}M${LEFT} ${last.y}H${last.x}`;
  }
  return `M${first.x} ${first.y}L${last.x} ${last.y}`;
}
