// Pages, cards, tables and lists of facts.

import { h } from "../lib/dom.js";

/** @import { Child } from "../lib/dom.js" */

/**
 * @param {{title: string, about?: Child, actions?: Child, narrow?: boolean}} heading
 * @param {...Child} children
 */
export function page({ title, about, actions, narrow }, ...children) {
  const words = h("div", {}, h("h1", {}, title), about && h("p", "muted", about));
  const head = h("header", "page-head", words, actions && h("div", "actions", actions));
  return h("div", narrow ? "page narrow" : "page", head, ...children);
}

/**
 * @param {{title: string, about?: Child, actions?: Child}} heading
 * @param {...Child} children
 */
export function card({ title, about, actions }, ...children) {
  const words = h("div", {}, h("h2", {}, title), about && h("p", "muted", about));
  return h("section", "card", h("header", {}, words, actions), ...children);
}

/**
 * @template Row
 * @typedef {object} Column
 * @property {string} title
 * @property {(row: Row) => Child} cell
 * @property {string} [kind] Any of `main`, `number`, `tight` and `minor` (which a phone leaves out).
 */

/**
 * @template Row
 * @param {Column<Row>[]} columns
 * @param {Row[]} rows
 */
export function table(columns, rows) {
  const head = columns.map(({ title, kind }) => h(title ? "th" : "td", { class: kind, scope: "col" }, title));
  const line = (/** @type {Row} */ row) =>
    h(
      "tr",
      {},
      columns.map(({ cell, kind }) => h("td", { class: kind }, cell(row))),
    );
  return h("div", "table", h("table", {}, h("thead", {}, h("tr", {}, head)), h("tbody", {}, rows.map(line))));
}

/**
 * Labels and values. A pair with no value is left out.
 * @param {[label: Child, value: Child][]} pairs
 * @param {"facts" | "tiles"} [kind]
 */
export function facts(pairs, kind = "facts") {
  const given = pairs.filter(([, value]) => value || value === 0);
  return h(
    "dl",
    kind,
    given.map(([label, value]) => h("div", {}, h("dt", {}, label), h("dd", {}, value))),
  );
}

/**
 * Short facts on one line, with dots between them.
 * @param {...Child} parts
 */
export const byline = (...parts) =>
  h(
    "div",
    "byline",
    parts.filter(Boolean).map((part) => h("span", {}, part)),
  );

/**
 * Content that is made only when it is first opened.
 * @param {Child} summary
 * @param {() => Child} content
 * @param {boolean} [open]
 */
export function disclosure(summary, content, open = false) {
  const element = h("details", { open }, h("summary", {}, summary));
  const unfold = () => element.append(h("div", "disclosed", content()));
  if (open) unfold();
  else element.addEventListener("toggle", unfold, { once: true });
  return element;
}

/**
 * A pack's wording, in which backticks mark names.
 * @param {string} wording
 */
export const withNames = (wording) =>
  wording.split(/`([\w.]+)`/).map((part, index) => (index % 2 === 1 ? h("code", {}, part) : part));

/**
 * Where room is short, its folders give way before its own name does.
 * @param {string} path
 */
export function fileName(path) {
  const start = path.lastIndexOf("/") + 1;
  return h(
    "span",
    { class: "path", title: path },
    start > 0 && h("span", "clipped folders", path.slice(0, start)),
    h("span", "clipped", path.slice(start)),
  );
}
