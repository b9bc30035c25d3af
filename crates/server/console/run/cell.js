// One cell of a return: its what it is made of, the checks on it, and its rows.

import { openSource, sourceLink } from "../evidence/source.js";
import { figure, openWhy } from "../evidence/why.js";
import { link, path } from "../lib/address.js";
import { h } from "../lib/dom.js";
import { grouped } from "../lib/numbers.js";
import { button } from "../ui/controls.js";
import { facts } from "../ui/layout.js";
import { stateMark, stateTag, tag } from "../ui/marks.js";
import { paged } from "../ui/paged.js";
import { onRequest } from "../ui/states.js";
import { t } from "../words/index.js";

/** @import { Desk } from "./desk.js" */

/**
 * @param {Desk} desk
 * @param {Api.Cell} cell
 */
export function cellPanel(desk, { key, title, item, exact, version, operands, checks, has_rows }) {
  const rows = onRequest(t.grid.showRows, () => rowsOf(desk, key), "");
  /** @type {(title: string, content: import("../lib/dom.js").Child) => HTMLElement} */
  const part = (title, content) => h("section", {}, h("h3", {}, title), content);
  return [
    h("header", {}, h("code", "muted", key), h("h2", {}, title)),
    h("div", "inline cell-value", figure(desk.id, item), item.state && stateTag(item.state)),
    item.reason && h("p", "prose", item.reason),
    facts([
      [t.grid.exact, exact !== item.value && exact && h("span", "number", grouped(exact))],
      [t.grid.version, version],
    ]),
    item.formula && h("pre", "formula", item.formula),
    item.path &&
      h(
        "div",
        "actions",
        button(t.why.button, () => openWhy(desk.id, item), "small"),
      ),
    operands.length > 0 &&
      part(
        t.grid.operands,
        h(
          "ul",
          "pairs",
          operands.map((each) => operand(desk, each)),
        ),
      ),
    checks.length > 0 &&
      part(
        t.grid.checks,
        h(
          "ul",
          "pairs",
          checks.map((each) => check(desk, each)),
        ),
      ),
    has_rows && part(t.grid.rows, rows),
  ];
}

/**
 * @param {Desk} desk
 * @param {Api.Operand} operand
 */
function operand(desk, { name, title, shown, cell, source }) {
  const label = cell
    ? h("a", { class: "code", href: link(`${desk.path}/grid`, { cell: name }) }, name)
    : h("code", {}, source?.quote || name);
  const place = source && sourceLink(source, () => openSource(desk.id, source));
  const isFigure = /^-?[\d,.]+%?$/.test(shown ?? "");
  const words = h(
    "div",
    "lines",
    label,
    title && h("span", "hint", title),
    !isFigure && shown && h("span", "hint", shown),
    place,
  );
  return h("li", {}, words, isFigure && h("span", "number", shown));
}

/**
 * @param {Desk} desk
 * @param {Api.Item} item
 */
function check(desk, { id, title, state, reason, doubtful }) {
  const words = h(
    "div",
    "lines",
    h("a", { href: link(desk.path, { item: id }) }, title),
    doubtful && h("span", "hint", reason),
  );
  return h("li", {}, words, state && stateMark(state));
}

/**
 * @param {Desk} desk
 * @param {string} key
 */
async function rowsOf(desk, key) {
  /** @param {Api.CellRow} row */
  const line = ({ key, shown, certain, source }) => {
    const name = source
      ? h("button", { type: "button", class: "link code", onclick: () => openSource(desk.id, source) }, key)
      : h("code", {}, key);
    return h(
      "li",
      {},
      h("span", "inline", name, !certain && tag("warn", t.grid.uncertain)),
      h("span", "number", shown),
    );
  };
  const { element } = await paged(
    desk.path + path`/cells/${key}/rows`,
    { limit: 50 },
    (/** @type {[Api.CellRows, ...Api.CellRows[]]} */ pages) => {
      const { total, unlisted } = pages[0];
      return [
        h("p", "hint", t.grid.rowsText(grouped(total))),
        h(
          "ul",
          "pairs rows",
          pages.flatMap((page) => page.rows.map(line)),
        ),
        unlisted.rows > 0 &&
          h("p", "hint", t.grid.unlisted(grouped(unlisted.rows), grouped(unlisted.amount))),
      ];
    },
  );
  return element;
}
