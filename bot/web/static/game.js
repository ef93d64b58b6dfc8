// The board in play: the server's last word on it, with the player's unconfirmed moves laid over that.

/** @import {Board, Control, Play, Row} from "./protocol.js" */
/** @import {Connection, Pending} from "./connection.js" */

import { COLUMNS, cellAt, columnOf, rowOf } from "./cells.js";
import { Cursor } from "./cursor.js";
import { byId } from "./dom.js";
import { celebrate, shake, showMove, showPoints } from "./effects.js";
import { Grid } from "./grid.js";
import { drawMark } from "./marks.js";
import { watchPointer } from "./pointer.js";
import { moveBetween, predictedRows } from "./prediction.js";
import { settle } from "./settling.js";
import { drawControls, drawHeader } from "./surround.js";
import { word } from "./words.js";

const DOUBLE_PRESS_MS = 500;
const DOUBLE_UNDO_MS = 350; // shorter, since Undo is often pressed several times on purpose
const NEXT_PUZZLE_MS = 250; // in a race: longer than a double tap's gap, and too short to read a puzzle in
const RACE_END_MS = 1200; // a racer is still tapping when the time runs out
const MOST_LISTED = 3; // of the actions that are waiting

export class Game {
  /** @type {string | null} */
  #picked = null;
  #bonusArmed = false;
  /** Where the player's last move ended. @type {string | null} */
  #underFinger = null;
  /** The button that was the player's last act, and when. @type {{name: string, at: number} | null} */
  #pressed = null;
  /** What the status says, apart from what is waiting. */
  #said = { text: "", isRefusal: false };
  /** What it says in all. */
  #shown = "";
  /** The move that left digits stranded. @type {Element | null} */
  #miss = null;
  /** @type {Element | null} */
  #hint = null;
  /** The rows before this player's last play, which Undo brings back. @type {Row[] | null} */
  #afterUndo = null;
  #connection;
  #forgetPointers;

  /**
   * @param {Connection} connection
   * @param {Board} board
   */
  constructor(connection, board) {
    this.#connection = connection;
    this.board = board;
    this.grid = new Grid(word("board"));
    this.cursor = new Cursor(this.grid);
    byId("stage").replaceChildren(this.grid.node);
    this.#forgetPointers = watchPointer(
      this.grid,
      (cell) => this.tap(cell),
      (from, to) => this.#drag(from, to),
      () => this.say(`${this.board.status} ${word("tapInstead")}`, false),
    );
    // A drag may run up and down only while there is nothing to scroll.
    const watcher = new ResizeObserver(() => {
      this.grid.node.classList.toggle("scrolls", this.grid.sheet.offsetHeight > this.grid.node.clientHeight + 1);
    });
    watcher.observe(this.grid.node);
    watcher.observe(this.grid.sheet);
  }

  /**
   * Takes the server's word on the board.
   * @param {Board} board
   * @param {Pending} [answered]
   */
  receive(board, answered) {
    const before = this.board;
    const hadFocus = this.cursor.hasFocus;
    this.board = board;
    byId("game").dataset.mode = board.mode;
    byId("game").classList.toggle("no-grid", board.mode === "ended" && !board.view.rows.length);
    const isNewSheet = board.game !== before.game || board.sheet !== before.sheet;
    if (isNewSheet || board.mode !== before.mode) {
      this.#settle(before);
    }
    if (isNewSheet) {
      this.#startSheet();
    } else if (board.played) {
      this.#showPlayed(board.played, answered);
    }
    if (board.turn !== before.turn || isNewSheet) {
      const wasPlay = answered?.cells || isAdd(answered);
      this.#afterUndo = wasPlay && board.turn === before.turn + 1 && !isNewSheet ? before.view.rows : null;
    }
    drawHeader(board.view);
    this.draw(hadFocus);
    this.say(board.status, Boolean(board.refusal));
    const wasForThisSheet = answered?.request.type === "play" && answered.request.sheet === board.sheet;
    this.#markRefusal(board.refusal && wasForThisSheet ? (answered.cells ?? []) : [], board.refusal?.blockers ?? []);
    if (board.refusal?.cells.length) {
      this.grid.reveal((board.refusal.blockers.length ? board.refusal.blockers : board.refusal.cells).map(rowOf));
    }
    if (board.cleared) {
      celebrate(byId("stage"), board.cleared, board.mode === "playing");
    }
    if (!board.refusal && !answered?.cells && !board.played?.by && (answered || before === board)) {
      this.#revealNews();
    }
  }

  /** @param {boolean} focus */
  draw(focus = this.cursor.hasFocus) {
    const pending = this.#pendingHere();
    const { view, controls } = this.board;
    const rowsBefore = this.grid.numbers;
    this.grid.draw(predictedRows(this.board, pending), true);
    this.#settleSliding(rowsBefore);
    this.grid.flag("waiting", this.#waiting());
    this.grid.table.ariaBusy = String(pending.length > 0);
    const hint = pending.some(({ cells, outcome }) => cells || outcome) ? null : view.hint;
    this.#hint?.remove();
    this.#hint = hint && drawMark(this.grid, hint, "hint");
    this.grid.flag("hinted", hint?.cells ?? []);
    this.#miss?.remove();
    this.#miss = view.stranded.length && view.last ? drawMark(this.grid, view.last, "move") : null;
    this.grid.flag("stranded", view.stranded);
    this.#pick(this.#picked && this.#isFree(this.#picked) ? this.#picked : null);
    const waiting = controls.filter((control) => pending.some((entry) => isPressOf(control, entry)));
    drawControls(controls, this.#bonusArmed, waiting);
    this.#drawStatus();
    this.cursor.step(0, 0, focus); // last, since moving the focus lays the page out
  }

  /**
   * @param {string} text
   * @param {boolean} isRefusal
   */
  say(text, isRefusal) {
    this.#said = { text, isRefusal };
    this.#drawStatus();
  }

  /** @param {string} cell */
  tap(cell) {
    if (!this.#isFree(cell)) {
      return;
    }
    this.#markRefusal([], []);
    if (this.#picked && this.#picked !== cell) {
      this.#match([this.#picked, cell]);
    } else {
      this.#pick(this.#picked ? null : cell);
    }
  }

  cancel() {
    this.#bonusArmed = false;
    this.#picked = null;
    this.draw();
  }

  /** @param {string} name The name of one of the board's controls. */
  press(name) {
    const control = this.board.controls.find((each) => each.name === name);
    if (!control) {
      return;
    }
    if (name === "bonus") {
      this.#bonusArmed = !this.#bonusArmed && !control.spent;
      const prompt = control.spent ? word("noBonus") : word("bonusArmed");
      this.say(this.#bonusArmed || control.spent ? prompt : this.board.status, control.spent);
      this.draw();
      return;
    }
    this.#picked = null;
    this.#bonusArmed = false;
    if (control.send.type === "play") {
      this.#playControl(control, control.send.line);
    } else {
      this.#connection.send({ request: control.send });
    }
    this.draw();
  }

  /**
   * @param {Omit<Play, "type" | "game" | "sheet">} action
   * @param {Pick<Pending, "cells" | "move" | "outcome" | "typed">} shown
   */
  play(action, shown = {}) {
    const { game, sheet } = this.board;
    this.#pressed = null;
    this.#bonusArmed = false;
    if (!this.#connection.send({ request: { ...action, type: "play", game, sheet }, ...shown })) {
      this.say(word("tooFarAhead"), true);
    } else if (shown.move) {
      showMove(this.grid, shown.move, "");
      showPoints(this.grid, shown.move.cells[0], shown.move.points);
    }
    this.draw();
  }

  /**
   * @param {Control} control
   * @param {string} line
   */
  #playControl(control, line) {
    const { name } = control;
    const pending = this.#pendingHere();
    const gap = name === "undo" ? DOUBLE_UNDO_MS : DOUBLE_PRESS_MS;
    const isDouble = this.#pressed?.name === name && performance.now() - this.#pressed.at < gap;
    if (isDouble || isPressOf(control, pending.at(-1))) {
      return;
    }
    const { turn, afterAdd } = this.board;
    const rows = { add: afterAdd, undo: this.#afterUndo }[name];
    if (pending.length) {
      this.play({ line }); // it follows plays whose turns only the server can count
    } else {
      this.play({ line, turn }, rows ? { outcome: { turn, rows } } : {});
    }
    this.#pressed = { name, at: performance.now() };
  }

  /** Says what the last action did or, while the server is away, what is waiting for it. */
  #drawStatus() {
    const waiting = this.#connection.isOpen ? [] : this.#pendingHere().map((entry) => this.#nameOf(entry));
    const actions = [...(waiting.length > MOST_LISTED ? ["…"] : []), ...waiting.slice(-MOST_LISTED)].join(", ");
    const isOwnRefusal = this.#said.isRefusal && this.#said.text !== this.board.status;
    const { text, isRefusal } =
      waiting.length && !isOwnRefusal ? { text: word("waiting", { actions }), isRefusal: false } : this.#said;
    byId("status").classList.toggle("refusal", isRefusal);
    if (text !== this.#shown) {
      this.#shown = text;
      byId("status").textContent = text;
    }
  }

  /** @param {Pending} entry */
  #nameOf(entry) {
    const control = this.board.controls.find((each) => isPressOf(each, entry));
    return control?.label ?? (entry.request.type === "play" ? entry.request.line : "");
  }

  /**
   * @param {string} from
   * @param {string} to
   */
  #drag(from, to) {
    if (this.#isFree(from) && this.#isFree(to)) {
      this.#markRefusal([], []);
      this.#match([from, to]);
    } else {
      this.tap(from);
    }
  }

  /** @param {string[]} ends */
  #match(ends) {
    const bonus = this.#bonusArmed;
    const isStale = bonus || this.#pendingHere().some(({ cells }) => !cells); // the list is of another position
    const move = isStale ? undefined : moveBetween(this.board.moves, ends, (cell) => this.#isFree(cell));
    const cells = move?.cells ?? ends;
    const digits = cells.map((cell) => this.grid.digitAt(cell)).join("");
    this.#picked = null;
    this.#underFinger = ends[1];
    const line = [...(bonus ? ["bonus"] : []), ...cells].join(" ");
    this.play({ line, digits, picked: !move }, { cells, move });
  }

  /** @param {string | null} cell */
  #pick(cell) {
    this.#picked = cell;
    this.grid.select(cell);
    this.#hint?.classList.toggle("begun", Boolean(cell));
  }

  /** @param {string} cell */
  #isFree(cell) {
    return this.board.mode !== "ended" && this.grid.isLive(cell) && !this.#waiting().includes(cell);
  }

  #pendingHere() {
    const { game, sheet } = this.board;
    return this.#connection.pending.filter(
      ({ request }) => request.type === "play" && request.game === game && request.sheet === sheet,
    );
  }

  /** Returns the cells of moves that could not be predicted, and that wait for the server. */
  #waiting() {
    return this.#pendingHere().flatMap(({ cells, move }) => (move ? [] : (cells ?? [])));
  }

  /**
   * Keeps taps that were meant for the board before off the new one.
   * @param {Board} before
   */
  #settle(before) {
    if (this.board.race && this.board.mode === "playing") {
      settle(byId("game"), NEXT_PUZZLE_MS);
      settle(byId("controls"));
    } else {
      settle(byId("game"), this.board.race && before.mode === "playing" ? RACE_END_MS : undefined);
    }
  }

  /**
   * Keeps a second tap off the digit that slides under the finger as rows close.
   * @param {number[]} rowsBefore
   */
  #settleSliding(rowsBefore) {
    const [tapped, closed] = [this.#underFinger, rowsBefore.length - this.grid.numbers.length];
    if (!tapped || closed <= 0) {
      return;
    }
    // Rows slide up from below or, on a board that is scrolled to its end, down from above.
    const place = rowsBefore.indexOf(rowOf(tapped));
    for (const number of this.grid.numbers.slice(Math.max(0, place - closed), place + 1)) {
      const cell = this.grid.cell(cellAt(number, columnOf(tapped)));
      if (cell) {
        settle(cell);
      }
    }
  }

  #startSheet() {
    this.#forgetPointers();
    this.#underFinger = null;
    this.#picked = null;
    this.#bonusArmed = false;
    this.cursor.cell = "A1";
    this.grid.clear();
    this.grid.node.scrollTop = 0;
  }

  /**
   * Shows whatever part of a move was not shown when it was tapped.
   * @param {NonNullable<Board["played"]>} played
   * @param {Pending} [answered]
   */
  #showPlayed({ mark, points, by }, answered) {
    if (!answered?.move) {
      showMove(this.grid, mark, by);
    }
    const unshown = points - (answered?.move?.points ?? 0);
    if (unshown > 0) {
      showPoints(this.grid, mark.cells[answered?.move ? mark.cells.length - 1 : 0], unshown);
    }
  }

  /**
   * @param {string[]} cells
   * @param {string[]} blockers
   */
  #markRefusal(cells, blockers) {
    this.grid.flag("refused", cells);
    this.grid.flag("blocking", blockers);
    shake(this.grid, blockers.length ? blockers : cells);
  }

  /** Scrolls to the hint, the digits just added or the last move. */
  #revealNews() {
    const { hint, last, rows } = this.board.view;
    const fresh = rows.filter(([, , freshFrom]) => freshFrom < COLUMNS.length).map(([number]) => number);
    const numbers = (hint ?? last)?.cells.map(rowOf) ?? fresh;
    if (numbers.length) {
      this.grid.reveal(numbers);
    }
  }
}

/**
 * @param {Control} control
 * @param {Pending} [pending]
 */
function isPressOf({ send }, pending) {
  return send.type === "play" && pending?.request.type === "play" && pending.request.line === send.line;
}

/** @param {Pending} [pending] */
function isAdd(pending) {
  return pending?.request.type === "play" && pending.request.line === "add";
}
