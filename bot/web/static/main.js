// Connects the parts, and hands each message from the server to the one that shows it.

/** @import {Block, Board, Dialog, Menu, Message, Welcome} from "./protocol.js" */
/** @import {Pending} from "./connection.js" */
/** @import {Send} from "./blocks.js" */

import { fill } from "./blocks.js";
import { Connection } from "./connection.js";
import { byId } from "./dom.js";
import { Game } from "./game.js";
import { watchKeys } from "./keys.js";
import { Memory } from "./memory.js";
import { setWords, word } from "./words.js";

const dialog = /** @type {HTMLDialogElement} */ (byId("panel"));
const input = /** @type {HTMLInputElement} */ (byId("line"));
const memory = new Memory(location.pathname, location.hash.slice(1));
history.replaceState(null, "", location.pathname);
const connection = new Connection(new URL("socket", location.href.replace(/^http/, "ws")).href, memory, {
  onMessage: receive,
  onLost: () => {
    byId("connection").textContent ||= word("reconnecting");
  },
  onDropped: (dropped) => showRefusal(word("dropped"), dropped),
});

/** @type {Game | undefined} */
let game;
/** @type {Block[]} */
let menu = [];
/** The dialog's title, or null if it holds the menu. @type {string | null} */
let subject = "";

/**
 * @param {Message} message
 * @param {Pending} [answered]
 */
function receive(message, answered) {
  if (answered || message.type === "welcome") {
    for (const control of document.querySelectorAll(".working")) {
      control.classList.remove("working");
    }
  }
  switch (message.type) {
    case "welcome":
      return welcome(message);
    case "board":
      return showBoard(message, answered);
    case "menu":
      return takeMenu(message);
    case "dialog":
      game?.draw();
      return showDialog(message, message.title);
    case "refused":
      return showRefusal(message.text, answered);
    case "denied":
      return showDenial(message.text, message.final);
  }
}

/** @type {Send} */
function send(request, from) {
  if (!request || request.type === "play") {
    dialog.close();
  }
  if (request && !from.classList.contains("working") && connection.send({ request })) {
    from.classList.add("working");
  }
}

/** @param {Welcome} message */
function welcome(message) {
  document.documentElement.lang = message.language;
  setWords(message.words);
  byId("connection").textContent = "";
}

/** @param {Menu} message */
function takeMenu({ theme, blocks }) {
  const root = document.documentElement;
  root.dataset.theme = theme;
  const colour = getComputedStyle(root).getPropertyValue("--well");
  document.querySelector("meta[name=theme-color]")?.setAttribute("content", colour);
  menu = blocks;
  drawMenu();
}

/** Draws the menu beside the board, and in the dialog if it is open there. */
function drawMenu() {
  const blocks = [...(game?.board.more ?? []), ...menu];
  fill(byId("menu"), blocks, send);
  if (subject === null) {
    fill(byId("panel-body"), blocks, send);
  }
}

function openMenu() {
  showDialog({ title: word("menu"), blocks: [], wide: false }, null);
  drawMenu();
  if (!connection.pending.length) {
    connection.send({ request: { type: "press", intent: "menu" } }); // a duel may have begun in chat
  }
}

/**
 * @param {Board} board
 * @param {Pending} [answered]
 */
function showBoard(board, answered) {
  if (!game) {
    byId("game").hidden = false;
    byId("menu").hidden = false;
    game = new Game(connection, board);
    watchKeys(game, startTyping);
  }
  if (answered && answered.request.type !== "play") {
    dialog.close();
  }
  memory.show(board.game);
  const notes = byId("notes");
  const notesHadFocus = notes.contains(document.activeElement);
  const gridHadFocus = game.cursor.hasFocus;
  fill(notes, board.notes, send);
  game.receive(board, answered);
  drawMenu();
  if (board.refusal) {
    restoreTyping(answered);
  }
  // Whoever plays by keys is led from a finished board to its first button, and from there to the next board.
  const mainButton = /** @type {HTMLElement | null} */ (notes.querySelector(".primary"));
  const lostFocus = notesHadFocus && !notes.contains(document.activeElement);
  if (mainButton && (gridHadFocus || lostFocus) && !board.controls.length) {
    mainButton.focus({ preventScroll: true });
  } else if (lostFocus || (notesHadFocus && !mainButton)) {
    game.draw(true);
  }
}

/**
 * @param {Pick<Dialog, "title" | "blocks" | "wide">} content
 * @param {string | null} about
 */
function showDialog({ title, blocks, wide }, about) {
  const isNew = !dialog.open || subject !== about;
  subject = about;
  byId("panel-title").textContent = title;
  byId("panel-problem").textContent = "";
  dialog.classList.toggle("wide", wide);
  fill(byId("panel-body"), blocks, send);
  if (!dialog.open) {
    dialog.showModal();
  }
  if (isNew) {
    byId("panel-body").scrollTop = 0;
  }
  if (isNew || !dialog.contains(document.activeElement)) {
    byId("panel-title").focus();
  }
}

/**
 * @param {string} text
 * @param {Pending} [answered]
 */
function showRefusal(text, answered) {
  restoreTyping(answered);
  game?.draw();
  if (dialog.open) {
    byId("panel-problem").textContent = text;
  } else {
    game?.say(text, true);
  }
}

/**
 * @param {string} text
 * @param {boolean} isFinal
 */
function showDenial(text, isFinal) {
  byId("connection").textContent = text;
  if (isFinal) {
    dialog.close();
    byId("game").hidden = true;
    byId("menu").hidden = true;
    document.body.classList.add("denied");
  }
}

function startTyping() {
  showTyping(true);
  input.focus();
}

/** @param {boolean} isOpen */
function showTyping(isOpen) {
  byId("show-typing").ariaExpanded = String(isOpen);
  byId("typing").classList.toggle("open", isOpen);
}

/**
 * Puts a line that could not be read back in the box, to be corrected.
 * @param {Pending} [answered]
 */
function restoreTyping(answered) {
  if (answered?.typed && answered.request.type === "play" && !input.value) {
    input.value = answered.request.line;
    input.select();
  }
}

byId("controls").onclick = ({ target }) => {
  game?.press((target instanceof Element && target.closest("button")?.name) || "");
};
byId("typing").onsubmit = (event) => {
  event.preventDefault();
  if (input.value.trim()) {
    game?.play({ line: input.value }, { typed: true });
  }
  input.value = "";
};
input.addEventListener("keydown", ({ key }) => {
  if (key === "Escape") {
    game?.draw(true);
  }
});
byId("show-typing").onclick = () => {
  if (byId("show-typing").ariaExpanded === "true") {
    showTyping(false);
  } else {
    startTyping();
  }
};
byId("show-menu").onclick = openMenu;
byId("close-panel").onclick = () => dialog.close();
dialog.addEventListener("click", ({ target }) => {
  if (target === dialog) {
    dialog.close();
  }
});
// A new link, opened in this tab, changes only the address's fragment.
addEventListener("hashchange", () => location.reload());
addEventListener("online", () => connection.open());
document.addEventListener("visibilitychange", () => connection.wake());

connection.open();
