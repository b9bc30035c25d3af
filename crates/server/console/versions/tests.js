// How a version did on its cases, against the thresholds.

import { get } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { exactPercent, grouped } from "../lib/numbers.js";
import { byline, card, table } from "../ui/layout.js";
import { notice, stateTag } from "../ui/marks.js";
import { empty } from "../ui/states.js";
import { t, wordFor } from "../words/index.js";
import { apiOf, codes, command, stackedTable, versionName } from "./parts.js";

const SHARES = ["judged", "accuracy", "agreement", "stability"];
const CAPPED = ["omissions", "wrong_figures"];

/** @type {Record<Api.CaseResult["verdict"], Api.Tone>} From worst to best. */
const TONES = { broken: "bad", stale: "warn", missed: "bad", passed: "good" };

/** @type {import("./frame.js").Tab} */
export async function testsTab(versions, query) {
  const { candidate, history, live, pack } = versions;
  const words = t.versions.tests;
  const asked = query.get("release");
  if (candidate && !asked) {
    const lost = (/** @type {string} */ what, /** @type {string[]} */ names) =>
      names.length > 0 && notice("warn", h("span", {}, what, t.colon, codes(names)));
    return report(
      [t.versions.candidate, " ", versionName(candidate.version)],
      candidate.tests,
      lost(words.dropped, candidate.dropped_cases),
      lost(words.edited, candidate.edited_cases),
    );
  }
  const release = history.findLast(({ number, kind, version }) =>
    asked ? String(number) === asked : kind === "promotion" && version.digest === live?.digest,
  );
  if (!release)
    return h("div", "card", empty("versions", words.none, words.noneText, command(`test ${pack}`)));
  const tested = await get(`${apiOf(versions)}/releases/${release.number}/tests`);
  return report([t.versions.release(release.number), " ", versionName(release.version)], tested);
}

/**
 * @param {import("../lib/dom.js").Child} whose
 * @param {Api.Tested} tested
 * @param {...(HTMLElement | false)} warnings
 */
function report(whose, { passed, thresholds, cases }, ...warnings) {
  const words = t.versions.tests;
  const rank = (/** @type {Api.CaseResult} */ { verdict }) => Object.keys(TONES).indexOf(verdict);
  const sorted = cases.toSorted((one, other) => rank(one) - rank(other));
  return [
    notice(passed ? "good" : "bad", h("strong", {}, passed ? words.passed : words.failed), byline(whose)),
    ...warnings,
    card({ title: words.thresholds, about: words.thresholdsText }, table(thresholdColumns(), thresholds)),
    card(
      { title: words.cases, about: words.casesText },
      cases.length > 0 ? stackedTable(caseColumns(), sorted) : h("p", "padded muted", words.noCases),
    ),
  ];
}

/** @returns {import("../ui/layout.js").Column<Api.Threshold>[]} */
function thresholdColumns() {
  const words = t.versions.tests;
  /** @type {(measure: string, value: string) => string} */
  const written = (measure, value) => (SHARES.includes(measure) ? exactPercent(value) : grouped(value));
  return [
    { title: words.measure, kind: "main", cell: ({ measure }) => wordFor(words.measures, measure) },
    {
      title: words.value,
      kind: "number",
      cell: ({ measure, value }) => h("strong", {}, written(measure, value)),
    },
    {
      title: words.limit,
      kind: "number muted",
      cell: ({ measure, limit }) => `${CAPPED.includes(measure) ? "≤" : "≥"} ${written(measure, limit)}`,
    },
    { title: t.status, kind: "tight", cell: ({ holds }) => stateTag(holds ? "pass" : "fail") },
  ];
}

/** @returns {import("../ui/layout.js").Column<Api.CaseResult>[]} */
function caseColumns() {
  const words = t.versions.tests;
  return [
    {
      title: words.case,
      kind: "main",
      cell: ({ name }) => name,
    },
    {
      title: "",
      kind: "below",
      cell: ({ file, misses }) =>
        misses.map(({ path, line, kind }) =>
          byline(wordFor(words.misses, kind), h("code", {}, path), `${file.split(/[\\/]/).at(-1)}:${line}`),
        ),
    },
    {
      title: words.met,
      kind: "number tight",
      cell: ({ score }) => `${grouped(score.met)} / ${grouped(score.expected)}`,
    },
    {
      title: t.status,
      kind: "tight",
      cell: ({ verdict }) =>
        stateTag({ name: verdict, title: words.verdicts[verdict], tone: TONES[verdict] }),
    },
  ];
}
