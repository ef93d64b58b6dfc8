// Draws a month of dailies: a table with a button for each day that has begun.

/** @import {CalendarBlock, CalendarDay} from "./protocol.js" */
/** @import {Send} from "./blocks.js" */

import { element } from "./dom.js";

/**
 * @param {CalendarBlock} block
 * @param {Send} send
 */
export function drawCalendar({ title, subtitle, weekdays, weeks }, send) {
  const caption = element("caption", { "aria-live": "polite" }, title, " ", element("small", {}, subtitle));
  const headings = element("tr", {}, ...weekdays.map((name) => element("th", { scope: "col" }, name)));
  const rows = weeks.map((week) => element("tr", {}, ...week.map((day) => element("td", {}, drawDay(day, send)))));
  return element(
    "table",
    { class: "calendar" },
    caption,
    element("thead", {}, headings),
    element("tbody", {}, ...rows),
  );
}

/**
 * @param {CalendarDay | null} day
 * @param {Send} send
 */
function drawDay(day, send) {
  if (!day?.send) {
    return element("span", {}, day ? String(day.number) : "");
  }
  // The signs are drawn by the style sheet, since the label says them in words.
  const attributes = { type: "button", name: day.label, "aria-label": day.label, "data-sign": day.sign };
  const button = element("button", attributes, String(day.number));
  button.classList.toggle("best", day.best);
  button.ariaCurrent = day.today ? "date" : null;
  button.onclick = () => send(day.send, button);
  return button;
}
