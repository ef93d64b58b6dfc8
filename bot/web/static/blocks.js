// Draws the blocks of which the server builds menus, questions, tables and results.

/** @import {Block, Button, Request, SelectBlock} from "./protocol.js" */
/** @typedef {(request: Request | null, from: HTMLElement) => void} Send A null request only closes the panel. */

import { drawCalendar } from "./calendar.js";
import { element, icon } from "./dom.js";
import { drawChart, drawStat, drawTable } from "./figures.js";
import { drawReplay, Still } from "./replay.js";
import { settle } from "./settling.js";
import { word } from "./words.js";

/** What each container holds. @type {WeakMap<HTMLElement, string>} */
const drawn = new WeakMap();

/**
 * Fills a container, unless it holds these blocks already. Focus stays on the control of the same name.
 * @param {HTMLElement} container
 * @param {Block[]} blocks
 * @param {Send} send
 */
export function fill(container, blocks, send) {
  const content = JSON.stringify(blocks);
  if (drawn.get(container) === content) {
    return;
  }
  drawn.set(container, content);
  settle(container);
  const focused = container.contains(document.activeElement) && document.activeElement?.getAttribute("name");
  container.replaceChildren(...blocks.map((block) => drawBlock(block, send)));
  if (focused) {
    const control = /** @type {HTMLElement | null} */ (container.querySelector(`[name="${CSS.escape(focused)}"]`));
    control?.focus({ preventScroll: true });
  }
}

/**
 * @param {Block} block
 * @param {Send} send
 * @returns {HTMLElement}
 */
function drawBlock(block, send) {
  switch (block.kind) {
    case "text":
      return element("p", { class: block.style }, block.text);
    case "heading":
      return element("h2", {}, block.text);
    case "list":
      return element("ul", {}, ...block.items.map((item) => element("li", {}, item)));
    case "buttons":
      return element("div", { class: `buttons ${block.style}` }, ...block.buttons.map((one) => drawButton(one, send)));
    case "select":
      return drawSelect(block, send);
    case "stats":
      return element("dl", { class: "boxes" }, ...block.stats.map(drawStat));
    case "table":
      return drawTable(block);
    case "chart":
      return drawChart(block);
    case "calendar":
      return drawCalendar(block, send);
    case "share":
      return drawShare(block.text);
    case "board":
      return new Still(block.view.caption).show(block.view);
    case "replay":
      return drawReplay(block, send);
  }
}

/**
 * @param {Button} button
 * @param {Send} send
 */
function drawButton({ label, detail, send: request, primary, chosen, spent }, send) {
  const button = element("button", { type: "button", name: label, class: primary ? "primary" : "" }, label);
  button.disabled = spent;
  if (detail) {
    button.append(" ", element("small", {}, detail));
  }
  if (chosen) {
    button.ariaCurrent = "true";
    button.prepend(icon("tick"));
  }
  button.onclick = () => send(request, button);
  return button;
}

/**
 * @param {SelectBlock} block
 * @param {Send} send
 */
function drawSelect({ label, options }, send) {
  const select = element("select", { name: label }, ...options.map((option) => element("option", {}, option.label)));
  select.selectedIndex = options.findIndex((option) => option.chosen);
  select.onchange = () => send(options[select.selectedIndex].send, select);
  return element("label", {}, element("span", {}, label), select);
}

/** @param {string} text */
function drawShare(text) {
  const shown = element("p", {}, text);
  const button = element("button", { type: "button", "aria-live": "polite" }, word("copy"));
  const problem = element("p", { class: "warning", "aria-live": "assertive" });
  button.onclick = async () => {
    getSelection()?.selectAllChildren(shown); // so that it can be copied by hand if the browser refuses
    try {
      await navigator.clipboard.writeText(text);
      button.textContent = word("copied");
      problem.textContent = "";
    } catch {
      problem.textContent = word("notCopied");
    }
  };
  return element("div", {}, element("div", { class: "share" }, shown, button), problem);
}
