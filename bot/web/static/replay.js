// Boards that are only looked at: one position, or several lines stepped through side by side.

/** @import {ReplayBlock, View} from "./protocol.js" */

import { rowOf } from "./cells.js";
import { element, icon } from "./dom.js";
import { Grid } from "./grid.js";
import { drawMark } from "./marks.js";
import { word } from "./words.js";

/** The step that the player asked for, while the part that holds it is on its way. @type {number | null} */
let awaited = null;

export class Still {
  /** @param {string} label */
  constructor(label) {
    this.grid = new Grid(label);
    this.grid.table.ariaReadOnly = "true";
    this.grid.node.tabIndex = 0;
    this.caption = element("figcaption");
    this.node = element("figure", { class: "still" }, element("div", { class: "stage" }, this.grid.node), this.caption);
  }

  /** @param {View} view */
  show({ rows, last, hint, caption, stranded }) {
    this.grid.draw(rows, false);
    this.grid.overlay.replaceChildren();
    this.grid.flag("hinted", hint?.cells ?? []);
    this.grid.flag("stranded", stranded);
    if (last) {
      drawMark(this.grid, last, "move");
    }
    if (hint) {
      drawMark(this.grid, hint, "hint");
    }
    const marked = hint ?? last;
    if (marked) {
      this.grid.reveal(marked.cells.map(rowOf));
    }
    this.caption.textContent = caption;
    return this.node;
  }
}

/**
 * @param {ReplayBlock} replay
 * @param {import("./blocks.js").Send} send
 */
export function drawReplay({ lines, first, start, steps, parts, partSteps }, send) {
  const last = Math.max(...lines.map(({ views }) => views.length)) - 1;
  const stills = lines.map(({ label }) => new Still(label));
  const slider = element("input", { type: "range", name: "step", max: String(steps), "aria-label": word("step") });
  let step = 0; // counted from `first`
  const counter = element("span");
  const tries = lines.map((line) => {
    const button = element("button", { type: "button" }, line.tries[0]?.label ?? "");
    button.hidden = !line.tries.length;
    button.onclick = () => send(line.tries[step].send, button);
    return button;
  });

  /** @param {number} wanted */
  function show(wanted) {
    step = Math.max(0, Math.min(wanted - first, last));
    for (const [index, line] of lines.entries()) {
      tries[index].disabled = step >= line.tries.length;
      stills[index].show(line.views[Math.min(step, line.views.length - 1)]);
    }
    counter.textContent = word("stepOf", { step: first + step, steps });
  }

  /**
   * Shows a step of the whole replay, and asks for the part that holds it if this one does not.
   * @param {number} asked
   */
  function goTo(asked) {
    const wanted = Math.max(0, Math.min(asked, steps));
    slider.value = String(wanted);
    if (wanted >= first && wanted <= first + last) {
      show(wanted);
    } else {
      awaited = wanted;
      send(parts[Math.floor(wanted / partSteps)], slider);
    }
  }

  /**
   * @param {"back" | "forward"} name
   * @param {number} change
   */
  function stepper(name, change) {
    const button = element("button", { type: "button", name, "aria-label": word(name) }, icon(name));
    button.onclick = () => goTo(slider.valueAsNumber + change);
    return button;
  }

  slider.oninput = () => show(slider.valueAsNumber);
  slider.onchange = () => goTo(slider.valueAsNumber);
  const sides = lines.map(({ label }, index) => {
    stills[index].caption.ariaLive = "polite";
    const top = element("div", { class: "side-top" }, element("h3", {}, label), tries[index]);
    return element("div", {}, top, stills[index].node);
  });
  const middle = element("div", {}, slider, counter);
  const steppers = element("div", { class: "steppers" }, stepper("back", -1), middle, stepper("forward", 1));
  const opening = awaited ?? start;
  awaited = null;
  goTo(opening);
  const both = element("div", { class: "sides" }, ...sides);
  const mostRows = Math.max(...lines.flatMap(({ views }) => views.map(({ rows }) => rows.length)));
  both.style.setProperty("--rows", String(mostRows));
  requestAnimationFrame(() => show(first + step)); // a board can scroll to its move only once it is on the page
  return element("div", { class: "replay" }, both, steppers);
}
