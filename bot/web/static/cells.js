// Cell names, such as "B3".

export const COLUMNS = "ABCDEFGHI";
export const CROSSED = ".";

/** @param {string} cell */
export function rowOf(cell) {
  return Number(cell.slice(1));
}

/** @param {string} cell */
export function columnOf(cell) {
  return COLUMNS.indexOf(cell[0]);
}

/**
 * @param {number} row
 * @param {number} column
 */
export function cellAt(row, column) {
  return `${COLUMNS[column]}${row}`;
}
