// Draws a board's rows as an ARIA grid, and redraws only the rows that changed.

/** @import {Row} from "./protocol.js" */
/** @typedef {{node: HTMLElement, cells: HTMLElement[], digits: string, freshFrom: number}} DrawnRow */

import { Bands } from "./bands.js";
import { COLUMNS, CROSSED, cellAt, columnOf, rowOf } from "./cells.js";
import { element, prefersStillness, shape } from "./dom.js";
import { word } from "./words.js";

const LONG_ROWS = 40; // from here on, rows out of sight are not laid out, and moves are not animated
const ARRIVAL_STEP_MS = 9;
const LONGEST_ARRIVAL_MS = 350;

export class Grid {
  /** The numbers of the rows that are drawn, in order. @type {number[]} */
  numbers = [];
  /** @type {Map<number, DrawnRow>} */
  #rows = new Map();
  /** @type {Map<string, string[]>} */
  #flagged = new Map();
  /** @type {HTMLElement | undefined} */
  #selected;
  #bands = new Bands();

  /** @param {string} label */
  constructor(label) {
    const letters = Array.from(COLUMNS, (letter) => element("span", { role: "columnheader" }, letter));
    const corner = element("span", { role: "columnheader" }, element("span", { class: "unseen" }, word("row")));
    this.labels = element("div", { role: "row", class: "row labels" }, corner, ...letters);
    this.table = element("div", { role: "grid", "aria-label": label }, this.labels, this.#bands.node);
    // One unit of the overlay is one cell.
    this.overlay = shape("svg", { class: "overlay", viewBox: "0 0 9 1", "aria-hidden": "true" });
    this.sheet = element("div", { class: "sheet" }, this.table, this.overlay);
    this.node = element("div", { class: "board", translate: "no" }, this.sheet);
  }

  /**
   * @param {Row[]} rows
   * @param {boolean} animated
   */
  draw(rows, animated) {
    const moving = animated && !prefersStillness();
    // Every move runs this over as many as 334 rows, so it reads them by index, which is much quicker than unpacking.
    if (rows.length !== this.numbers.length || rows.some((row, place) => row[0] !== this.numbers[place])) {
      const numbers = rows.map(([number]) => number);
      this.#arrangeRows(numbers, moving);
    }
    /** @type {HTMLElement[]} */
    const arrivals = [];
    for (const row of rows) {
      const drawn = this.#rows.get(row[0]);
      if (drawn && (drawn.digits !== row[1] || drawn.freshFrom !== row[2])) {
        arrivals.push(...drawCells(drawn, row));
      }
    }
    this.node.classList.toggle("long", rows.length >= LONG_ROWS);
    this.node.classList.toggle("empty", !rows.length);
    if (moving) {
      arrivals.slice(0, LONG_ROWS * COLUMNS.length).forEach(arrive);
    }
  }

  clear() {
    this.numbers = [];
    this.#rows.clear();
    this.#bands.clear();
  }

  /** @param {string} cell */
  cell(cell) {
    return this.#rows.get(rowOf(cell))?.cells[columnOf(cell)];
  }

  /**
   * Returns the cell at a point of the viewport. A point in the gap between tiles belongs to the nearer one.
   * @param {EventTarget | null} target The element at that point.
   * @param {number} x
   */
  cellAtPoint(target, x) {
    // A translator or an extension may have wrapped the digit in elements of its own.
    const part = target instanceof Element ? target.closest("[data-cell], [data-row]") : null;
    if (!(part instanceof HTMLElement)) {
      return undefined;
    }
    if (part.dataset.cell) {
      return part.dataset.cell;
    }
    const frame = this.overlay.getBoundingClientRect();
    return this.#rows.get(Number(part.dataset.row))?.cells[Math.floor((x - frame.left) / frame.height)]?.dataset.cell;
  }

  /** @param {string} cell */
  digitAt(cell) {
    return this.#rows.get(rowOf(cell))?.digits[columnOf(cell)] ?? CROSSED;
  }

  /** @param {string} cell */
  isLive(cell) {
    return this.digitAt(cell) !== CROSSED;
  }

  /**
   * Returns a row's place from the top. A row that has vanished lies halfway between its neighbours.
   * @param {number} number
   */
  placeOf(number) {
    return this.#rows.has(number)
      ? this.numbers.indexOf(number)
      : this.numbers.filter((other) => other < number).length - 0.5;
  }

  /**
   * Gives these cells a class, and takes it from those that had it.
   * @param {string} name
   * @param {string[]} cells
   */
  flag(name, cells) {
    for (const cell of this.#flagged.get(name) ?? []) {
      this.cell(cell)?.classList.remove(name);
    }
    this.#flagged.set(name, cells);
    for (const cell of cells) {
      this.cell(cell)?.classList.add(name);
    }
  }

  /** @param {string | null} cell */
  select(cell) {
    this.#selected?.removeAttribute("aria-selected");
    this.#selected = cell ? this.cell(cell) : undefined;
    this.#selected?.setAttribute("aria-selected", "true");
  }

  /**
   * Scrolls as little as is needed to show these rows. The first wins if they do not all fit.
   * @param {number[]} numbers
   */
  reveal(numbers) {
    const rowHeight = this.overlay.getBoundingClientRect().height;
    const height = this.node.clientHeight - this.labels.offsetHeight;
    const places = numbers.map((number) => this.placeOf(number));
    const latest = (Math.min(...places) - 1) * rowHeight;
    const earliest = (Math.max(...places) + 1.5) * rowHeight - height;
    const top = Math.min(Math.max(this.node.scrollTop, earliest), latest);
    const isNear = Math.abs(top - this.node.scrollTop) < 2 * height;
    this.node.scrollTo({ top, behavior: isNear && !prefersStillness() ? "smooth" : "instant" });
  }

  /**
   * Removes and adds rows until it has those with these numbers. A new one has no cells yet.
   * @param {number[]} numbers
   * @param {boolean} moving
   */
  #arrangeRows(numbers, moving) {
    this.numbers = numbers;
    const kept = new Set(numbers);
    for (const [number, { node }] of this.#rows) {
      if (!kept.has(number)) {
        this.#rows.delete(number);
        this.#removeRow(node, moving && this.#rows.size - kept.size < COLUMNS.length);
      }
    }
    /** @type {HTMLElement | undefined} */
    let above;
    for (const [place, number] of numbers.entries()) {
      const node = this.#rows.get(number)?.node ?? this.#addRow(number, above);
      node.classList.toggle("after-gap", place > 0 && number - numbers[place - 1] > 1);
      above = node;
    }
  }

  /**
   * @param {number} number
   * @param {HTMLElement | undefined} above
   */
  #addRow(number, above) {
    const header = element("span", { role: "rowheader" }, String(number));
    const node = element("div", { role: "row", class: "row", "data-row": String(number) }, header);
    this.#rows.set(number, { node, cells: [], digits: "", freshFrom: 0 });
    this.#bands.insert(node, number, above);
    return node;
  }

  /**
   * Closes the row up, so that those under it slide into its place.
   * @param {HTMLElement} row
   * @param {boolean} moving
   */
  #removeRow(row, moving) {
    if (!moving) {
      this.#bands.remove(row);
      return;
    }
    row.inert = true;
    row.ariaHidden = "true";
    row.classList.add("leaving");
    const closing = row.animate({ height: ["var(--cell)", "0px"] }, { duration: 180, easing: "ease-in-out" });
    closing.onfinish = () => this.#bands.remove(row);
  }
}

/**
 * Brings a row's cells up to date, and returns those in which a digit has appeared.
 * @param {DrawnRow} drawn
 * @param {Row} row
 */
function drawCells(drawn, [number, digits, freshFrom]) {
  const arrivals = [];
  for (const cell of drawn.cells.splice(digits.length)) {
    cell.remove();
  }
  for (const [column, digit] of [...digits].entries()) {
    const name = cellAt(number, column);
    drawn.cells[column] ??= drawn.node.appendChild(element("div", { role: "gridcell", "data-cell": name }));
    const cell = drawn.cells[column];
    const isLive = digit !== CROSSED;
    if (digit !== drawn.digits[column]) {
      cell.setAttribute("aria-label", isLive ? `${name}, ${digit}` : word("crossedCell", { cell: name }));
      cell.textContent = isLive ? digit : "";
      cell.classList.toggle("live", isLive);
      if (isLive) {
        arrivals.push(cell);
      }
    }
    cell.classList.toggle("fresh", column >= freshFrom);
  }
  drawn.digits = digits;
  drawn.freshFrom = freshFrom;
  return arrivals;
}

/**
 * @param {HTMLElement} cell
 * @param {number} order
 */
function arrive(cell, order) {
  const delay = Math.min(order * ARRIVAL_STEP_MS, LONGEST_ARRIVAL_MS);
  cell.animate({ opacity: [0, 1] }, { duration: 160, delay, fill: "backwards" });
}
