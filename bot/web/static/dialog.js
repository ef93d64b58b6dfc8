// The panel that opens over the board. It has an entry in the browser's history, so Back closes it.

/** @import {Dialog} from "./protocol.js" */
/** @import {Send} from "./blocks.js" */

import { fill } from "./blocks.js";
import { byId } from "./dom.js";
import { isSettling, settle } from "./settling.js";

export const dialog = /** @type {HTMLDialogElement} */ (byId("panel"));

/** What the dialog holds. A new subject starts at the top. @type {string | null} */
let subject = null;
/** The page has gone back itself, and the browser has yet to do so. */
let isGoingBack = false;

/**
 * @param {Pick<Dialog, "title" | "blocks" | "wide">} content
 * @param {string} about
 * @param {Send} send
 */
export function showDialog({ title, blocks, wide }, about, send) {
  const isNew = !isShowing(about);
  subject = about;
  byId("panel-title").textContent = title;
  byId("panel-problem").textContent = "";
  dialog.classList.toggle("wide", wide);
  fill(byId("panel-body"), blocks, send);
  if (!dialog.open) {
    dialog.showModal();
    matchHistory();
  }
  settle(dialog); // even the same subject may be shorter now, which puts the backdrop under the finger
  if (isNew) {
    byId("panel-body").scrollTop = 0;
  }
  if (isNew || !dialog.contains(document.activeElement)) {
    byId("panel-title").focus();
  }
}

/** @param {string} about */
export function isShowing(about) {
  return dialog.open && subject === about;
}

export function closeDialog() {
  if (dialog.open) {
    dialog.close();
    settle(byId("game"));
    settle(byId("menu"));
  }
}

/** Keeps one entry in the history for as long as the dialog is open. */
function matchHistory() {
  if (isGoingBack || dialog.open === (history.state === "dialog")) {
    return;
  }
  if (dialog.open) {
    history.pushState("dialog", "");
  } else {
    isGoingBack = true;
    history.back();
  }
}

addEventListener("popstate", () => {
  if (!isGoingBack) {
    closeDialog();
  }
  isGoingBack = false;
  matchHistory();
});
dialog.addEventListener("close", matchHistory);
dialog.addEventListener("click", ({ target }) => {
  if (target === dialog && !isSettling(dialog)) {
    closeDialog();
  }
});
byId("close-panel").onclick = closeDialog;
