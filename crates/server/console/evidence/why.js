// The tree from a value down to the pages, formulas, models and people that it rests on.

import { here, link, path, remember } from "../lib/address.js";
import { get } from "../lib/api.js";
import { fill, h } from "../lib/dom.js";
import { grouped, isDecimal } from "../lib/numbers.js";
import { dialog } from "../ui/dialog.js";
import { icon } from "../ui/icon.js";
import { disclosure } from "../ui/layout.js";
import { modelTag, tag } from "../ui/marks.js";
import { empty, load } from "../ui/states.js";
import { t, wordFor } from "../words/index.js";
import { sourceLink, sourceView } from "./source.js";

/** @import { Child } from "../lib/dom.js" */

/** Levels below this, and long lists, start folded. */
const OPEN_DEPTH = 2;
const OPEN_BREADTH = 12;

/**
 * @param {string} run
 * @param {string} valuePath
 * @returns {Promise<Api.WhyNode>}
 */
export const fetchWhy = (run, valuePath) => get(path`/runs/${run}/why`, { path: valuePath });

/**
 * Opens the tree beside the source of whichever leaf is chosen.
 * @param {string} run
 * @param {string} valuePath
 * @param {string} [title]
 */
export function openWhy(run, valuePath, title = valuePath) {
  const beside = h("div", "evidence");
  const show = (/** @type {Api.Source} */ source) => fill(beside, sourceView(run, source));
  const tree = load(h("div", "why-pane"), async () => {
    const root = await fetchWhy(run, valuePath);
    const first = nodesOf(root).find((node) => node.origin.kind === "read")?.origin;
    if (first?.kind === "read") show(first);
    else fill(beside, empty("file", t.why.noSource, t.why.noSourceText));
    return whyTree(run, root, show);
  });
  remember({ why: valuePath });
  dialog(t.why.title(title), h("div", "why-split", tree, beside), "drawer").addEventListener("close", () => {
    if (here().query.has("why")) remember({ why: null });
  });
}

/**
 * A figure that opens its tree.
 * @param {string} run
 * @param {{path: string | null, title: string}} item
 * @param {Child} shown
 */
export function figure(run, { path: valuePath, title }, shown) {
  if (!valuePath) return h("span", "figure", shown);
  const onclick = () => openWhy(run, valuePath, title);
  return h("button", { type: "button", class: "figure", title: t.why.ask, onclick }, shown);
}

/**
 * @param {string} run
 * @param {Api.WhyNode} root
 * @param {(source: Api.Source) => unknown} show
 */
export function whyTree(run, root, show) {
  const shared = new Map(nodesOf(root).map((node) => [node.number, node]));

  /**
   * @param {Api.WhyNode} node
   * @param {number} depth
   * @returns {HTMLElement}
   */
  function branch(node, depth) {
    const below = (node.see ? shared.get(node.see) : node)?.because ?? [];
    const notes = (node.notes ?? []).filter(({ name }) => name !== "digest");
    const about = h(
      "div",
      "why-about",
      ground(run, node.origin, show),
      notes.map(({ name, value }) =>
        h("p", {}, h("span", "muted", wordFor(t.why.notes, name), t.colon), value),
      ),
      node.cut && h("p", "muted", t.why.cut),
    );
    if (below.length === 0) return h("li", "leaf", h("div", "why-head", head(node)), about);
    const isOpen = depth === 0 || (depth < OPEN_DEPTH && !node.see && below.length <= OPEN_BREADTH);
    const content = () => [
      about,
      h(
        "ul",
        {},
        below.map((each) => branch(each, depth + 1)),
      ),
    ];
    return h("li", {}, disclosure(h("div", "why-head", head(node)), content, isOpen));
  }

  return h("ul", "why", branch(root, 0));
}

/** @param {Api.WhyNode} node */
function head({ path, value, unknown, origin }) {
  const isNumber = value !== undefined && isDecimal(value);
  return [
    h("code", {}, path),
    origin.kind === "judged" && modelTag(),
    unknown && tag("warn", icon("unknown"), wordFor(t.why.unknown, unknown)),
    value !== undefined && h("span", isNumber ? "why-value number" : "why-value", grouped(value)),
  ];
}

/**
 * @param {string} run
 * @param {Api.Ground} origin
 * @param {(source: Api.Source) => unknown} show
 * @returns {Child}
 */
function ground(run, origin, show) {
  /** @type {(shape: import("../ui/icon.js").IconName, words: Child) => HTMLElement} */
  const line = (shape, words) => h("p", "ground", icon(shape), h("span", {}, words));
  switch (origin.kind) {
    case "read":
      return [sourceLink(origin, () => show(origin)), origin.quote && h("blockquote", {}, origin.quote)];
    case "formula":
    case "skill":
      return [
        line("formula", t.why.computed(origin.slot.step, origin.by, origin.version)),
        origin.formula && h("pre", "formula", origin.formula.trim()),
      ];
    case "fetched":
      return line("tool", t.why.fetched(origin.slot.step, origin.tool));
    case "copied":
      return line("copy", h("a", { href: link(path`/runs/${origin.run}`) }, t.why.copied(origin.run)));
    case "judged": {
      const href = link(path`/runs/${run}/agents`, { step: origin.slot.step, item: origin.slot.item });
      return line("model", h("a", { href }, t.why.judged(origin.slot.step, origin.model)));
    }
    case "entered":
      return line("person", [t.why.entered(origin.by.name), !origin.by.authenticated && t.unauthenticated]);
    case "pack":
      return line("ledger", t.why.inPack(origin.name, origin.version));
    case "none":
      return null;
  }
}

/**
 * The nearest first.
 * @param {Api.WhyNode} root
 */
function nodesOf(root) {
  const nodes = [root];
  for (const node of nodes) for (const each of node.because ?? []) nodes.push(each);
  return nodes;
}
