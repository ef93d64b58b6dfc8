// What the page shows before the server has answered.

import assert from "node:assert/strict";
import { test } from "node:test";
import { moveBetween, predictedRows } from "../../../bot/web/static/prediction.js";

const move = (cells, gone = []) => ({ cells: cells.split(" "), gone });
const rows = (...digits) => digits.map((each, index) => [index + 1, each, 9]);
const board = (...digits) => ({ turn: 4, view: { rows: rows(...digits) } });
const shown = (...values) => predictedRows(...values).map(([number, digits]) => `${number}:${digits}`);
const allLive = () => true;

test("two ends find their move in either order, and a run by its ends alone", () => {
  const moves = [move("A1 B1"), move("C1 D1 E1")];
  assert.equal(moveBetween(moves, ["B1", "A1"], allLive), moves[0]);
  assert.equal(moveBetween(moves, ["C1", "E1"], allLive), moves[1]);
  assert.equal(moveBetween(moves, ["C1", "D1"], allLive), undefined);
  assert.equal(moveBetween(moves, ["A1", "E1"], allLive), undefined);
});

test("ends that fit two moves are left to the server", () => {
  assert.equal(moveBetween([move("A1 B1 B2"), move("A1 A2 B2")], ["A1", "B2"], allLive), undefined);
});

test("a run is not predicted once a waiting move has taken its middle", () => {
  const isLive = (cell) => cell !== "B1";
  assert.equal(moveBetween([move("A1 B1 C1")], ["A1", "C1"], isLive), undefined);
});

test("waiting moves cross out their cells, and leave the server's board as it was", () => {
  const confirmed = board("371946285", "537");
  const waiting = [{ move: move("A1 B1") }, { cells: ["C1", "H1"] }, { move: move("I1 A2") }];
  assert.deepEqual(shown(confirmed, waiting), ["1:..194628.", "2:.37"]);
  assert.deepEqual(shown(confirmed, []), ["1:371946285", "2:537"]);
});

test("a row goes when the server said that the move empties it, and the others keep their numbers", () => {
  assert.deepEqual(shown(board("123456789", "37", "88"), [{ move: move("A2 B2", [2]) }]), ["1:123456789", "3:88"]);
});

test("a full row goes when two waiting moves empty it together, but a short last row stays", () => {
  const waiting = ["A1 B1", "C1 D1", "A2 B2"].map((cells) => ({ move: move(cells) }));
  assert.deepEqual(shown(board("3719.....", "55"), waiting), ["2:.."]);
});

test("a waiting Add shows its digits, which can be played at once", () => {
  const add = { outcome: { turn: 4, rows: rows("494494") } };
  assert.deepEqual(shown(board("494"), [add, { move: move("C1 D1") }]), ["1:49..94"]);
});

test("what an Add would have made of an older board is not shown", () => {
  assert.deepEqual(shown(board("494"), [{ outcome: { turn: 3, rows: rows("1212") } }]), ["1:494"]);
});
