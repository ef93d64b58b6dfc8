// Shows a move before the server has judged it. No rule lives here: the server lists the moves that it would allow.

/** @import {Board, Move, Row} from "./protocol.js" */
/** @import {Pending} from "./connection.js" */

import { COLUMNS, CROSSED, cellAt, rowOf } from "./cells.js";

const EMPTY_ROW = CROSSED.repeat(COLUMNS.length);

/**
 * Finds the one listed move with these two ends. If there is none, or more than one, only the server can tell.
 * @param {Move[]} moves
 * @param {string[]} ends
 * @param {(cell: string) => boolean} isLive
 */
export function moveBetween(moves, ends, isLive) {
  const fitting = moves.filter(({ cells }) => ends.includes(cells[0]) && ends.includes(cells[cells.length - 1]));
  return fitting.length === 1 && fitting[0].cells.every(isLive) ? fitting[0] : undefined;
}

/**
 * Returns the rows as they will be if the server confirms the pending actions.
 * @param {Board} board
 * @param {Pending[]} pending
 * @returns {Row[]}
 */
export function predictedRows(board, pending) {
  const rows = pending.find(({ outcome }) => outcome?.turn === board.turn)?.outcome?.rows ?? board.view.rows;
  const crossed = pending.flatMap(({ move }) => move?.cells ?? []);
  if (!crossed.length) {
    return rows;
  }
  const gone = pending.flatMap(({ move }) => move?.gone ?? []);
  const changed = new Set(crossed.map(rowOf));
  // A move's `gone` cannot list a row that it empties together with other pending moves. Left for the server's
  // answer, that row would close up late, under the next taps.
  return rows
    .map((row) => (changed.has(row[0]) ? without(row, crossed) : row))
    .filter((row) => !gone.includes(row[0]) && !(row[1] === EMPTY_ROW && changed.has(row[0])));
}

/**
 * @param {Row} row
 * @param {string[]} crossed
 * @returns {Row}
 */
function without([number, digits, freshFrom], crossed) {
  const shown = Array.from(digits, (digit, column) => (crossed.includes(cellAt(number, column)) ? CROSSED : digit));
  return [number, shown.join(""), freshFrom];
}
