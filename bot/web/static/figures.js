// Draws figures: stats, the pips for adds, tables and charts.

/** @import {ChartBlock, Pips, Stat, TableBlock} from "./protocol.js" */

import { element, icon } from "./dom.js";
import { word } from "./words.js";

/** @param {Stat} stat */
export function drawStat({ label, value, warning }) {
  const figure = warning ? element("dd", { class: "warning" }, icon("warning"), value) : element("dd", {}, value);
  return element("div", {}, element("dt", {}, label), figure);
}

/** @param {Pips} pips */
export function drawPips({ left, total, text }) {
  const pips = Array.from({ length: total }, (_, index) =>
    index < left ? element("i", {}, icon("add")) : element("i", { class: "used" }),
  );
  return element("span", { class: "pips", role: "img", "aria-label": text }, ...pips);
}

/** @param {TableBlock} table */
export function drawTable({ title, columns, rows }) {
  const headings = columns.map(({ heading, style }) => element("th", { scope: "col", class: style }, heading));
  const lines = rows.map(({ rank, name, cells, you, apart }) => {
    const player = element("th", { scope: "row" }, element("bdi", {}, name));
    if (you) {
      player.append(" ", element("small", {}, word("you")));
    }
    const figures = cells.map((cell, index) => element("td", { class: columns[index + 2].style }, cell));
    const line = element("tr", {}, element("td", {}, element("b", { "data-rank": rank }, rank)), player, ...figures);
    line.classList.toggle("you", you);
    line.classList.toggle("apart", apart);
    return line;
  });
  const head = element("thead", {}, element("tr", {}, ...headings));
  const table = element("table", {}, head, element("tbody", {}, ...lines));
  return element("div", { class: "table", role: "group", "aria-label": title, tabindex: "0" }, table);
}

/** @param {ChartBlock} chart */
export function drawChart({ title, bars }) {
  const highest = Math.max(1, ...bars.flatMap(({ value, best }) => [value, best ?? 0]));
  const columns = bars.map(({ label, value, best, stars, text }) => {
    const bar = element(
      "span",
      { class: stars ? "bar cleared" : "bar" },
      element("b", {}, value ? String(value) : "–"),
    );
    bar.style.setProperty("--value", String(value / highest));
    bar.style.setProperty("--best", String((best ?? 0) / highest));
    const earned = element("small", {}, stars ? `${stars}★` : "");
    return element("div", { role: "img", "aria-label": text, title: text }, bar, label, earned);
  });
  return element("figure", { class: "chart" }, element("figcaption", {}, title), element("div", {}, ...columns));
}
