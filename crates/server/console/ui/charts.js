// Charts in SVG. Floats only size the bars: every printed number is the API's own text.

import { h, svg } from "../lib/dom.js";
import { t } from "../words/index.js";
import { disclosure, table } from "./layout.js";

/** @typedef {{value: number, text: string}} Amount */

/** In pixels. Widths are shares of the card, so that text keeps its size on any screen. */
const [PLOT, TOP, BOTTOM] = [210, 18, 22];
const LABELS_ACROSS = 5;

/**
 * Columns over time. The first series is drawn as an outline, so that two differ by more than colour.
 * @param {string} title
 * @param {string[]} series
 * @param {{label: string, amounts: Amount[]}[]} points
 * @param {(value: number) => string} tick
 */
export function columnChart(title, series, points, tick) {
  const top = roundUp(Math.max(...points.flatMap(({ amounts }) => amounts.map(({ value }) => value))));
  const y = (/** @type {number} */ value) => TOP + PLOT * (1 - value / top);
  const slot = 100 / points.length;
  const kind = (/** @type {number} */ index) => (index < series.length - 1 ? "hollow" : "solid");
  const every = Math.ceil(points.length / LABELS_ACROSS);

  const rules = [0, top / 2, top].map((value) => [
    svg("line", { x1: 0, x2: "100%", y1: y(value), y2: y(value) }),
    svg("text", { x: -8, y: y(value) + 4, "text-anchor": "end" }, tick(value)),
  ]);
  const columns = points.map(({ label, amounts }, place) => {
    const width = (slot * 0.72) / amounts.length;
    const bars = amounts.map(({ value }, index) => {
      const x = `${slot * (place + 0.14) + width * index}%`;
      return (
        value > 0 &&
        svg("rect", {
          class: kind(index),
          x,
          width: `${width}%`,
          y: y(value),
          height: y(0) - y(value),
          rx: 1.5,
        })
      );
    });
    const words = [label, ...amounts.map(({ text }, index) => series[index] + t.colon + text)].join("\n");
    const isLabelled = (points.length - 1 - place) % every === 0;
    return svg(
      "g",
      {},
      svg("title", {}, words),
      svg("rect", { class: "slot", x: `${slot * place}%`, width: `${slot}%`, y: TOP, height: PLOT }),
      bars,
      isLabelled &&
        svg("text", { x: `${slot * (place + 0.5)}%`, y: TOP + PLOT + 17, "text-anchor": "middle" }, label),
    );
  });

  const legend =
    series.length > 1 &&
    h(
      "div",
      "legend",
      series.map((name, index) => h("span", {}, h("i", kind(index)), name)),
    );
  /** @type {import("./layout.js").Column<(typeof points)[number]>[]} */
  const figures = series.map((name, index) => ({
    title: name,
    kind: "number",
    cell: ({ amounts }) => amounts[index]?.text,
  }));
  const asTable = () =>
    table(
      [{ title: t.insights.day, cell: ({ label }) => label }, ...figures],
      points.filter(({ amounts }) => amounts.some(({ value }) => value > 0)),
    );
  const plot = svg("svg", { role: "img", "aria-label": title, height: TOP + PLOT + BOTTOM }, rules, columns);
  return h("div", "chart", legend, plot, disclosure(t.insights.asTable, asTable));
}

/**
 * Bars side by side with their labels, in the order given.
 * @param {({label: string, note: string} & Amount)[]} rows
 */
export function barChart(rows) {
  const top = Math.max(...rows.map(({ value }) => value)) || 1;
  const line = (/** @type {(typeof rows)[number]} */ { label, note, value, text }) =>
    h(
      "li",
      {},
      h("span", "clipped", label, " ", h("span", "hint", note)),
      h("span", "number", text),
      svg(
        "svg",
        { height: 6, "aria-hidden": true },
        svg("rect", { class: "solid", width: `${(100 * value) / top}%`, height: 6, rx: 3 }),
      ),
    );
  return h("ul", "chart bars", rows.map(line));
}

/**
 * The next round number whose half is round too.
 * @param {number} value
 */
function roundUp(value) {
  if (value <= 0) return 2;
  const power = 10 ** Math.floor(Math.log10(value));
  return power * ([2, 4, 6, 8].find((step) => step * power >= value) ?? 10);
}
