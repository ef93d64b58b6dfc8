// Turns a finger or a mouse into taps on cells, and drags from one cell to another.

/** @import {Grid} from "./grid.js" */

import { shape } from "./dom.js";
import { centreOf } from "./marks.js";
import { isSettling } from "./settling.js";

const TAP_SLOP_PX = 12; // a finger that rolls this far has still only tapped
const ECHO_MS = 500; // a click this soon after a pointer lifted is the same tap

/**
 * @param {Grid} grid
 * @param {(cell: string) => void} onTap
 * @param {(from: string, to: string) => void} onDrag
 * @param {() => void} onScroll A drag from a digit has scrolled the board.
 * @returns {() => void} Forgets the pointers that are down, so that lifting them does nothing.
 */
export function watchPointer(grid, onTap, onDrag, onScroll) {
  /** Each pointer that is down, since two thumbs overlap. @type {Map<number, {cell: string, x: number, y: number}>} */
  const presses = new Map();
  /** Those that went down on an earlier sheet, or on a digit that had only just come. @type {Set<number>} */
  const forgotten = new Set();
  const thread = grid.overlay.appendChild(shape("path"));
  let liftedAt = -ECHO_MS;

  /** @param {string[]} also */
  function showPresses(...also) {
    grid.flag("pressed", [...Array.from(presses.values(), ({ cell }) => cell), ...also]);
  }

  /** @param {PointerEvent} event */
  function cellUnder({ clientX, clientY }) {
    return grid.cellAtPoint(document.elementFromPoint(clientX, clientY), clientX);
  }

  /** @param {PointerEvent} event */
  function release(event) {
    presses.delete(event.pointerId);
    thread.removeAttribute("d");
    showPresses();
  }

  grid.node.addEventListener("pointerdown", (event) => {
    const cell = grid.cellAtPoint(event.target, event.clientX);
    const node = cell && grid.cell(cell);
    if (node && isSettling(node)) {
      forgotten.add(event.pointerId);
    } else if (cell && event.button === 0) {
      presses.set(event.pointerId, { cell, x: event.clientX, y: event.clientY });
      showPresses();
    }
  });

  addEventListener("pointermove", (event) => {
    const press = presses.get(event.pointerId);
    if (!press || !grid.isLive(press.cell)) {
      return;
    }
    const frame = grid.overlay.getBoundingClientRect();
    const from = centreOf(grid, press.cell);
    const x = (event.clientX - frame.left) / frame.height;
    const y = (event.clientY - frame.top) / frame.height;
    const under = cellUnder(event);
    thread.setAttribute("d", under === press.cell ? "" : `M${from.x} ${from.y}L${x} ${y}`);
    showPresses(under ?? press.cell);
  });

  addEventListener("pointerup", (event) => {
    const press = presses.get(event.pointerId);
    if (press || forgotten.delete(event.pointerId)) {
      liftedAt = event.timeStamp;
    }
    if (!press) {
      return;
    }
    release(event);
    const stayed = Math.hypot(event.clientX - press.x, event.clientY - press.y) < TAP_SLOP_PX;
    const end = stayed ? press.cell : cellUnder(event);
    if (end === press.cell) {
      onTap(end);
    } else if (end && !(isZoomed() && event.pointerType === "touch")) {
      onDrag(press.cell, end);
    }
  });

  addEventListener("pointercancel", (event) => {
    const press = presses.get(event.pointerId);
    const wasAlone = presses.size === 1; // two fingers are a pinch
    release(event);
    if (press && wasAlone && grid.isLive(press.cell) && !isZoomed()) {
      onScroll();
    }
  });

  // While the player is zoomed in, a swipe is the only way to see the rest of the page.
  const noteZoom = () => grid.node.classList.toggle("zoomed", isZoomed());
  visualViewport?.addEventListener("resize", noteZoom);
  noteZoom();

  // A screen reader or voice control clicks without a pointer.
  grid.node.addEventListener("click", (event) => {
    const cell = grid.cellAtPoint(event.target, event.clientX);
    if (cell && event.timeStamp - liftedAt > ECHO_MS) {
      onTap(cell);
    }
  });

  return () => {
    for (const id of presses.keys()) {
      forgotten.add(id);
    }
    presses.clear();
    thread.removeAttribute("d");
    showPresses();
  };
}

function isZoomed() {
  return (visualViewport?.scale ?? 1) > 1.02;
}
