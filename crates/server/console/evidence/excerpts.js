// The cells or paragraphs around what was read.

import { h } from "../lib/dom.js";
import { iconButton, select } from "../ui/controls.js";
import { t } from "../words/index.js";

/** @import { Reading, View } from "./source.js" */

const NUMERAL = /^[-(]?[\d,]+(\.\d+)?[)%]?$/;

/**
 * @param {Api.CellsExcerpt} excerpt
 * @param {Reading} reading
 * @returns {View}
 */
export function cellsView(excerpt, { move }) {
  const { sheet, sheets, columns, heading, rows, mark } = excerpt;

  /** @param {Api.ExcerptRow} row */
  function line({ number, cells }) {
    const isMarked = mark?.row === number;
    const cell = (/** @type {{number: number}} */ column, /** @type {number} */ index) => {
      const text = cells[index] ?? "";
      const kind = [NUMERAL.test(text) && "number", isMarked && mark.column === column.number && "hit"];
      return h("td", kind.filter(Boolean).join(" "), text);
    };
    const kind = isMarked ? (mark.column === null ? "hit" : "marked") : null;
    return h("tr", { class: kind }, h("th", { scope: "row" }, number), columns.map(cell));
  }

  const letters = h(
    "tr",
    {},
    h("td"),
    columns.map(({ name }) => h("th", { scope: "col" }, name)),
  );
  const content = h(
    "table",
    "cells",
    h("thead", {}, letters, heading && line(heading)),
    h("tbody", {}, rows.map(line)),
  );

  const picker = select(
    "sheet",
    sheets.map((name) => [name, name]),
    sheet,
  );
  picker.setAttribute("aria-label", t.source.sheet);
  picker.addEventListener("change", () => move({ sheet: picker.value, cell: null }));
  const [first = 1, last = 1] = [columns[0]?.number, columns.at(-1)?.number];
  const across = (/** @type {number} */ from_column) => move({ sheet, from: rows[0]?.number, from_column });
  const tools = [
    sheets.length > 1 && picker,
    first > 1 &&
      iconButton("left", t.source.earlierColumns, () => across(Math.max(1, first - columns.length))),
    excerpt.more_columns && iconButton("right", t.source.laterColumns, () => across(last + 1)),
    pager(excerpt, (from) => move({ sheet, from, from_column: first })),
  ];
  return { tools, content };
}

/**
 * @param {Api.ParagraphsExcerpt} excerpt
 * @param {Reading} reading
 * @returns {View}
 */
export function paragraphsView(excerpt, { move }) {
  const paragraphs = excerpt.paragraphs.map(({ number, label, text, heading, in_table, mark }) => {
    const words = mark
      ? [text.slice(0, mark[0]), h("mark", {}, text.slice(...mark)), text.slice(mark[1])]
      : text;
    const kind = [heading && "heading", in_table && "in-table", mark && "hit"].filter(Boolean).join(" ");
    return h("p", { class: kind, "data-number": number }, label && `${label} `, words);
  });
  // The document's language need not be the console's, and decides the shapes of characters and punctuation.
  const isChinese = excerpt.paragraphs.some(({ text }) => /\p{Script=Han}/u.test(text));
  const content = h("div", { class: "paragraphs", lang: isChinese ? "zh-CN" : "en" }, paragraphs);
  return { tools: pager(excerpt, (from) => move({ from })), content };
}

/**
 * @param {{previous: number | null, next: number | null}} excerpt
 * @param {(from: number | null) => void} show
 */
function pager({ previous, next }, show) {
  const back = iconButton("up", t.source.earlier, () => show(previous));
  const on = iconButton("down", t.source.later, () => show(next));
  back.disabled = previous === null;
  on.disabled = next === null;
  return [back, on];
}
