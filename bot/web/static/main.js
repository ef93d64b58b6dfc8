// Connects the parts, and hands each message from the server to the one that shows it.

/** @import {Block, Board, Menu, Message, Welcome} from "./protocol.js" */
/** @import {Pending} from "./connection.js" */
/** @import {Send} from "./blocks.js" */

import { fill } from "./blocks.js";
import { Connection } from "./connection.js";
import { closeDialog, dialog, isShowing, showDialog } from "./dialog.js";
import { byId } from "./dom.js";
import { Game } from "./game.js";
import { watchKeys } from "./keys.js";
import { Memory } from "./memory.js";
import { announcePuzzle, showRace } from "./race.js";
import { settle } from "./settling.js";
import { drawServer } from "./surround.js";
import { setWords, word } from "./words.js";

if (document.documentElement.classList.contains("too-old")) {
  throw new Error("This browser is too old."); // before the link is spent, so that it opens in another
}

const MENU = "menu"; // as the subject of the dialog
const REFRESH_MS = 30_000;
const NOTICE_MS = 8000;

const input = /** @type {HTMLInputElement} */ (byId("line"));
const memory = new Memory(location.pathname, location.hash.slice(1));
history.replaceState(null, "", location.pathname);
const connection = new Connection(new URL("socket", location.href.replace(/^http/, "ws")).href, memory, {
  onMessage: receive,
  onLost: () => showTrouble(trouble || word("reconnecting")),
  onDropped: showDropped,
});

/** @type {Game | undefined} */
let game;
/** @type {Block[]} */
let menu = [];
/** What is wrong with the connection. */
let trouble = "";
/** Says for a while why an action was not played, where the next board would wipe that out of the status. */
let notice = "";
let noticeTimer = 0;

/**
 * @param {Message} message
 * @param {Pending} [answered]
 */
function receive(message, answered) {
  if (answered || message.type === "welcome") {
    stopWorking();
  }
  if (answered?.request.type === "language" && message.type === "menu") {
    return location.reload(); // every word changes, and the server words a whole connection in one language
  }
  switch (message.type) {
    case "welcome":
      return welcome(message);
    case "board":
      return showBoard(message, answered);
    case "standings":
      return showRace(message.race);
    case "menu":
      return takeMenu(message);
    case "dialog":
      game?.draw();
      return showDialog(message, `panel ${message.title}`, send);
    case "refused":
      return showRefusal(message.text, answered);
    case "denied":
      return showDenial(message.text, message.final);
  }
}

/** @type {Send} */
function send(request, from) {
  if (byId("notes").contains(from)) {
    settle(byId("game")); // the button may go, and the grid take its room
  }
  if (!request || request.type === "play") {
    closeDialog();
  }
  const asked = JSON.stringify(request);
  if (request && JSON.stringify(connection.pending.at(-1)?.request) !== asked && connection.send({ request })) {
    stopWorking();
    from.classList.add("working");
    game?.draw();
  }
}

function stopWorking() {
  for (const control of document.querySelectorAll(".working")) {
    control.classList.remove("working");
  }
}

/** @param {Welcome} message */
function welcome(message) {
  document.documentElement.lang = message.language;
  setWords(message.words);
  drawServer(message.server);
  showTrouble("");
}

/** @param {string} text */
function showTrouble(text) {
  if (text !== trouble) {
    trouble = text;
    drawTrouble();
  }
}

/** @param {Pending} dropped */
function showDropped(dropped) {
  restoreTyping(dropped);
  showNotice(word("dropped"));
}

/** @param {string} text */
function showNotice(text) {
  notice = text;
  drawTrouble();
  clearTimeout(noticeTimer);
  if (text) {
    noticeTimer = setTimeout(() => showNotice(""), NOTICE_MS);
  }
}

function drawTrouble() {
  byId("connection").textContent = notice || trouble;
  game?.draw();
}

/** @param {Menu} message */
function takeMenu({ theme, blocks }) {
  const root = document.documentElement;
  root.dataset.theme = theme;
  memory.keepTheme(theme);
  const colour = getComputedStyle(root).getPropertyValue("--well");
  document.querySelector("meta[name=theme-color]")?.setAttribute("content", colour);
  menu = blocks;
  drawMenu();
}

function menuBlocks() {
  return [...(game?.board.more ?? []), ...menu];
}

/** Draws the menu beside the board, and in the dialog if it is open there. */
function drawMenu() {
  fill(byId("menu"), menuBlocks(), send);
  if (isShowing(MENU)) {
    fill(byId("panel-body"), menuBlocks(), send);
  }
}

function openMenu() {
  showDialog({ title: word("menu"), blocks: menuBlocks(), wide: false }, MENU, send);
  refresh();
}

/** Asks for what changes without a move, if any is in sight: a duel may have begun in chat, or a new day. */
function refresh() {
  const isInSight = game?.board.mode === "ended" || isShowing(MENU) || byId("menu").offsetWidth > 0;
  if (isInSight && !document.hidden && connection.isOpen && !connection.pending.length) {
    connection.send({ request: { type: "refresh" } });
  }
}

function wake() {
  connection.wake();
  refresh();
}

/**
 * @param {Board} board
 * @param {Pending} [answered]
 */
function showBoard(board, answered) {
  const before = game?.board;
  if (!game) {
    game = new Game(connection, board);
    watchKeys(game, startTyping);
  }
  if (answered && answered.request.type !== "play") {
    closeDialog();
  }
  if (notice && board.game !== game.board.game) {
    showNotice("");
  }
  memory.show(board.game);
  const notes = byId("notes");
  const notesHadFocus = notes.contains(document.activeElement);
  const gridHadFocus = game.cursor.hasFocus;
  fill(notes, board.notes, send);
  game.receive(board, answered);
  showRace(board.race);
  drawMenu();
  if (board.refusal) {
    restoreTyping(answered);
  }
  if (board.refusal && connection.pending.length) {
    showNotice(board.status);
  }
  if (board.race && (board.mode === "playing" || before?.mode === "playing")) {
    followRace(game, before);
    return;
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
 * Leads a racer to each puzzle, and then to the result. No button takes the focus, or a late Enter would press it.
 * @param {Game} game
 * @param {Board} [before]
 */
function followRace(game, before) {
  const { board } = game;
  if (board.mode !== "playing") {
    byId("notes").focus({ preventScroll: true });
    return;
  }
  const hasStarted = before?.game !== board.game || before.mode !== "playing";
  if (hasStarted) {
    closeDialog();
    game.draw(true);
  }
  if (hasStarted || before.sheet !== board.sheet) {
    announcePuzzle(board.view);
  }
}

/**
 * @param {string} text
 * @param {Pending} [answered]
 */
function showRefusal(text, answered) {
  if (answered?.request.type === "refresh") {
    return; // the player did not ask for it, and the next will do
  }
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
  showTrouble(text);
  if (isFinal) {
    showNotice("");
    closeDialog();
    delete byId("game").dataset.mode;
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
// A new link, opened in this tab, changes only the address's fragment.
addEventListener("hashchange", () => location.reload());
addEventListener("online", () => connection.open());
addEventListener("focus", wake);
document.addEventListener("visibilitychange", wake);
setInterval(refresh, REFRESH_MS);

connection.open();
