// The tree from a value down to the pages, formulas, models and people that it rests on.

import { here, link, path, remember } from "../lib/address.js";
import { get } from "../lib/api.js";
import { fill, h } from "../lib/dom.js";
import { grouped, isDecimal } from "../lib/numbers.js";
import { dialog } from "../ui/dialog.js";
import { icon } from "../ui/icon.js";
import { disclosure } from "../ui/layout.js";
import { modelTag, stateTag, tag } from "../ui/marks.js";
import { empty, load } from "../ui/states.js";
import { t, wordFor } from "../words/index.js";
import { sourceLink, sourceView } from "./source.js";

/** @import { Child } from "../lib/dom.js" */

/** Levels below this, and long lists, start folded. */
const OPEN_DEPTH = 2;
const OPEN_BREADTH = 5;

const RESULTS = ["pass", "fail", "not_checked", "not_applicable"];

/**
 * @param {string} run
 * @param {string} valuePath
 * @returns {Promise<Api.WhyNode>}
 */
export const fetchWhy = (run, valuePath) => get(path`/runs/${run}/why`, { path: valuePath });

/**
 * Opens the tree beside the source of whichever leaf is chosen.
 * @param {string} run
 * @param {{path: string, title?: string, model?: Api.Item["model"]}} subject
 */
export function openWhy(run, { path: valuePath, title = valuePath, model }) {
  const beside = h("div", "evidence");
  const show = (/** @type {Api.Source} */ source) => fill(beside, sourceView(run, source));
  const tree = load(h("div", "why-pane"), async () => {
    const root = await fetchWhy(run, valuePath);
    const trail = trailToSource(root);
    const first = trail.at(-1)?.origin;
    if (first?.kind === "read") show(first);
    else fill(beside, empty("file", t.why.noSource, t.why.noSourceText));
    return whyTree(run, root, show, trail);
  });
  remember({ why: valuePath });
  dialog(
    [t.why.title(title), " ", model === "wrote" && modelTag()],
    h("div", "why-split", tree, beside),
    "drawer",
  ).addEventListener("close", () => {
    if (here().query.has("why")) remember({ why: null });
  });
}

/**
 * A figure that opens its tree.
 * @param {string} run
 * @param {Api.Item} item
 */
export function figure(run, item) {
  const [kind, shown] = [item.numeric ? "figure number" : "figure", item.shown || "—"];
  if (!item.path) return h("span", kind, shown);
  return h(
    "button",
    { type: "button", class: kind, title: t.why.ask, onclick: () => openWhy(run, item) },
    shown,
  );
}

/**
 * @param {string} run
 * @param {Api.WhyNode} root
 * @param {(source: Api.Source) => void} show
 * @param {Api.WhyNode[]} [trail] The way to the source that is on show already.
 */
export function whyTree(run, root, show, trail = []) {
  const tree = h("ul", "why");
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
      ground(run, node, (source) => {
        tree.querySelector(".on-show")?.classList.remove("on-show");
        about.classList.toggle("on-show", trail.length > 0);
        show(source);
      }),
      notes.map(noteOf),
      node.cut && h("p", "muted", t.why.cut),
    );
    if (node === trail.at(-1)) about.classList.add("on-show");
    if (below.length === 0) return h("li", "leaf", h("div", "why-head", head(node)), about);
    const isOpen =
      depth === 0 ||
      trail.includes(node) ||
      (depth < OPEN_DEPTH && !node.see && below.length <= OPEN_BREADTH);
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

  return fill(tree, branch(root, 0));
}

/** @param {Api.WhyNode} node */
function head({ path, value, unknown, origin }) {
  return [
    h("code", {}, path),
    origin.kind === "judged" && modelTag(),
    unknown && tag("warn", icon("unknown"), wordFor(t.why.unknown, unknown)),
    value !== undefined && valueOf(value),
  ];
}

/**
 * Every digit is shown, and those that nobody reads are faint.
 * @param {string} value
 */
function valueOf(value) {
  if (RESULTS.includes(value)) return h("span", "why-value", stateTag(value));
  if (!isDecimal(value)) return h("span", "why-value prose", value);
  const [, lead, tail] = /^(.*?(?:\.\d{4}|$))(.*)$/.exec(grouped(value)) ?? [];
  return h("span", "why-value number", lead, h("span", "hint", tail));
}

/** @param {{name: string, value: string}} note */
function noteOf({ name, value }) {
  const isLabel = name === "severity" || name === "mandatory";
  const words = isLabel ? wordFor(t.why.labels, value) : name === "scale" ? grouped(value) : value;
  return h("p", {}, h("span", "muted", wordFor(t.why.notes, name), t.colon), words);
}

/**
 * @param {string} run
 * @param {Api.WhyNode} node
 * @param {(source: Api.Source) => void} show
 * @returns {Child}
 */
function ground(run, { origin, value }, show) {
  /** @type {(shape: import("../ui/icon.js").IconName, words: Child) => HTMLElement} */
  const line = (shape, words) => h("p", "ground", icon(shape), h("span", {}, words));
  switch (origin.kind) {
    case "read":
      return [
        sourceLink(origin, () => show(origin)),
        origin.quote && origin.quote !== value && h("blockquote", {}, origin.quote),
      ];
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

/**
 * The nodes from the root down to the nearest one that was read in a file, if there is one.
 * @param {Api.WhyNode} root
 */
function trailToSource(root) {
  const nodes = nodesOf(root);
  const parents = new Map(nodes.flatMap((node) => (node.because ?? []).map((child) => [child, node])));
  const trail = [];
  for (let node = nodes.find(({ origin }) => origin.kind === "read"); node; node = parents.get(node))
    trail.unshift(node);
  return trail;
}
