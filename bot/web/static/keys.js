// The keyboard: arrows, Enter, and a letter for each button.

/** @import {Game} from "./game.js" */

import { SHORTCUTS } from "./surround.js";

/**
 * @param {Game} game
 * @param {() => void} startTyping
 */
export function watchKeys(game, startTyping) {
  addEventListener("keydown", (event) => {
    if (stepReplay(event)) {
      event.preventDefault();
    }
    const isElsewhere = event.target instanceof Element && event.target.closest("input, select, dialog");
    if (!isElsewhere && !event.altKey && handle(game, event, startTyping)) {
      event.preventDefault();
    }
  });
}

/**
 * Presses an open replay's button for an arrow, wherever the focus is. Returns false if there is none to press.
 * @param {KeyboardEvent} event
 */
function stepReplay({ key, target, altKey, metaKey }) {
  const name = { ArrowLeft: "back", ArrowRight: "forward" }[key];
  const button = name && document.querySelector(`dialog[open] .steppers [name=${name}]`);
  if (!(button instanceof HTMLElement) || target instanceof HTMLSelectElement || altKey || metaKey) {
    return false;
  }
  button.click();
  return true;
}

/**
 * Does what the key asks. Returns false if it is the browser's to handle.
 * @param {Game} game
 * @param {KeyboardEvent} event
 * @param {() => void} startTyping
 */
function handle(game, event, startTyping) {
  if (game.board.mode !== "ended" && !event.metaKey && game.cursor.follow(event)) {
    return true;
  }
  const letter = letterOf(event);
  if ((event.ctrlKey || event.metaKey) && letter !== SHORTCUTS.undo) {
    return false;
  }
  const control = Object.keys(SHORTCUTS).find((name) => SHORTCUTS[name] === letter);
  const picks = (event.key === "Enter" || event.key === " ") && game.cursor.hasFocus;
  if (event.repeat) {
    return picks; // a key held down must not spend every add
  }
  if (control) {
    game.press(control);
  } else if (picks) {
    game.tap(game.cursor.cell);
  } else if (event.key === "Escape") {
    game.cancel();
  } else if (letter === "T" || event.key === "/") {
    startTyping();
  } else {
    return false;
  }
  return true;
}

/**
 * Returns the key's character or, on a keyboard with no Latin letters, the letter at the same place.
 * @param {KeyboardEvent} event
 */
function letterOf({ key, code }) {
  return /^[!-~]$/.test(key) ? key.toUpperCase() : code.replace("Key", "");
}
