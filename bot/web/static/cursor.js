// The keyboard's place on the grid: the one cell that Tab reaches, and that the arrows move from.

/** @import {Grid} from "./grid.js" */

import { COLUMNS, cellAt, columnOf, rowOf } from "./cells.js";

/** Rows down and columns right. @type {Record<string, [number, number]>} */
const STEPS = {
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
  PageUp: [-10, 0],
  PageDown: [10, 0],
  Home: [0, -COLUMNS.length],
  End: [0, COLUMNS.length],
};

export class Cursor {
  cell = "A1";
  #grid;

  /** @param {Grid} grid */
  constructor(grid) {
    this.#grid = grid;
    grid.node.tabIndex = -1;
    grid.node.addEventListener("pointerdown", ({ target, clientX }) => {
      this.moveTo(grid.cellAtPoint(target, clientX) ?? this.cell, false);
    });
  }

  get hasFocus() {
    return this.#grid.node.contains(document.activeElement);
  }

  /**
   * Moves as the key asks. Returns false if the key is not one that moves.
   * @param {KeyboardEvent} event
   */
  follow(event) {
    if (!Object.hasOwn(STEPS, event.key)) {
      return false;
    }
    const [down, right] = this.hasFocus ? STEPS[event.key] : [0, 0];
    const toFarEnd = event.ctrlKey && (event.key === "Home" || event.key === "End");
    this.step(toFarEnd ? right * this.#grid.numbers.length : down, right, true);
    this.#grid.cell(this.cell)?.scrollIntoView({ block: "nearest" });
    return true;
  }

  /**
   * Moves by rows and columns, and stops at the edges. With no step, it leaves a cell that has vanished.
   * @param {number} down
   * @param {number} right
   * @param {boolean} focus
   */
  step(down, right, focus) {
    const { numbers } = this.#grid;
    const row = numbers[clamp(Math.ceil(this.#grid.placeOf(rowOf(this.cell))) + down, numbers.length - 1)];
    let column = clamp(columnOf(this.cell) + right, COLUMNS.length - 1);
    while (column > 0 && !this.#grid.cell(cellAt(row, column))) {
      column--;
    }
    this.moveTo(cellAt(row ?? 1, column), focus);
  }

  /**
   * @param {string} cell
   * @param {boolean} focus
   */
  moveTo(cell, focus) {
    const old = this.#grid.cell(this.cell);
    const node = this.#grid.cell(cell);
    this.cell = cell;
    if (node && node.tabIndex !== 0) {
      node.tabIndex = 0; // setting it again on the focused cell would lay the page out
    }
    if (old !== node) {
      old?.setAttribute("tabindex", "-1");
    }
    if (focus && node !== document.activeElement) {
      (node ?? this.#grid.node).focus({ preventScroll: true }); // an emptied board keeps the focus for the next
    }
  }
}

/**
 * @param {number} value
 * @param {number} highest
 */
function clamp(value, highest) {
  return Math.max(0, Math.min(value, highest));
}
