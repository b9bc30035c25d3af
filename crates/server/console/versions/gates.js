// The gates that a candidate must pass, each with the counts behind its result.

import { h } from "../lib/dom.js";
import { grouped } from "../lib/numbers.js";
import { byline } from "../ui/layout.js";
import { stateTag } from "../ui/marks.js";
import { t, wordFor } from "../words/index.js";
import { addressOf, stackedTable } from "./parts.js";

/** @type {Record<Api.ReleaseGate, string>} The tab that has the evidence. */
const TABS = {
  tests: "tests",
  cases: "tests",
  red_lines: "impact",
  regression: "impact",
  shadow: "shadow",
  workbook: "shadow",
};

/** These say something even when they are nought. */
const ALWAYS = ["cases", "passed", "dropped", "edited", "crossings", "judged", "changed", "clean", "at_most"];

/** @param {Api.GateStatus} status */
export function gateCounts({ gate, result, counts }) {
  const { count, neededRuns, neededRounds } = t.versions.gates;
  const words = { ...count, at_least: gate === "regression" ? neededRuns : neededRounds };
  const told = Object.entries(counts).filter(([name, number]) => number || ALWAYS.includes(name));
  if (result === "not_applicable") return byline(t.versions.gates.idle[gate]);
  return byline(
    ...told.map(([name, number = 0]) => [wordFor(words, name), " ", h("b", {}, grouped(number))]),
  );
}

/**
 * @param {Api.Versions} versions
 * @param {Api.GateStatus[]} gates
 */
export function gatesTable(versions, gates) {
  const { names, about, title, waivable, found } = t.versions.gates;
  /** @type {import("../ui/layout.js").Column<Api.GateStatus>[]} */
  const columns = [
    {
      title,
      kind: "main",
      cell: ({ gate }) => [
        h("a", { class: "row-link", href: addressOf(versions, TABS[gate]) }, names[gate]),
        h("div", "hint", about[gate]),
      ],
    },
    { title: found, kind: "below", cell: gateCounts },
    {
      title: t.status,
      kind: "tight",
      cell: (status) => [stateTag(status.result), status.waivable && h("div", "hint", waivable)],
    },
  ];
  return stackedTable(columns, gates);
}
