// What stands round the grid: the header's figures, and the row of buttons.

/** @import {Control, View} from "./protocol.js" */

import { byId, element, icon, updateChildren } from "./dom.js";
import { drawPips, drawStat } from "./figures.js";
import { settle } from "./settling.js";
import { word } from "./words.js";

/** The key that does what each button does. @type {Record<string, string>} */
export const SHORTCUTS = { add: "A", undo: "Z", hint: "H", bonus: "B", skip: "S" };

/** @param {View} view */
export function drawHeader({ title, subtitle, stats, adds }) {
  const figures = stats.map(drawStat);
  if (adds) {
    figures.push(element("div", {}, element("dt", {}, word("adds")), element("dd", {}, drawPips(adds))));
  }
  updateChildren(byId("stats"), figures);
  byId("title").textContent = title;
  byId("subtitle").textContent = subtitle;
  document.title = title;
}

/** @param {string} name Of the Discord server that the page plays in, if it has one. */
export function drawServer(name) {
  byId("server").textContent = name;
}

/**
 * Updates the buttons in place, so that a press or the focus is never lost to a redraw.
 * @param {Control[]} controls
 * @param {boolean} bonusArmed
 * @param {Control[]} waiting Those that were pressed, and have no answer yet.
 */
export function drawControls(controls, bonusArmed, waiting) {
  const row = byId("controls");
  const buttons = row.getElementsByTagName("button");
  if (Array.from(buttons, (button) => button.name).join() !== controls.map(({ name }) => name).join()) {
    row.replaceChildren(...controls.map(({ name }) => makeButton(name)));
    settle(row);
  }
  for (const [place, { name, label, spent, warning, urged }] of controls.entries()) {
    const button = buttons[place];
    if (button.dataset.shown !== label) {
      button.dataset.shown = label;
      button.querySelector("use")?.setAttribute("href", `#icon-${warning ? "warning" : name}`);
      button.querySelector("span")?.replaceChildren(label);
    }
    button.ariaBusy = String(waiting.includes(controls[place]));
    button.classList.toggle("spent", spent);
    button.classList.toggle("warning", warning);
    button.classList.toggle("primary", urged);
    if (name === "bonus") {
      button.ariaPressed = String(bonusArmed);
    }
  }
}

/** @param {string} name */
function makeButton(name) {
  const button = element("button", { name, type: "button" }, element("span"));
  if (document.getElementById(`icon-${name}`)) {
    button.prepend(icon(name));
  }
  if (SHORTCUTS[name]) {
    button.ariaKeyShortcuts = SHORTCUTS[name];
  }
  return button;
}
