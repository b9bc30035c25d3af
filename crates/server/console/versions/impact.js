// What the candidate would change in past runs: by place, and then run by run.

import { here, link, path } from "../lib/address.js";
import { get, Problem } from "../lib/api.js";
import { fill, h } from "../lib/dom.js";
import { grouped } from "../lib/numbers.js";
import { exactTime } from "../lib/time.js";
import { anyOf, filters } from "../screens/filters.js";
import { byline, card, facts } from "../ui/layout.js";
import { notice, stateTag } from "../ui/marks.js";
import { paged } from "../ui/paged.js";
import { empty, load, onRequest } from "../ui/states.js";
import { t, wordFor } from "../words/index.js";
import { changeLine, lackLine, movesOf, partPath, placeName, through } from "./changes.js";
import { assessButton } from "./orders.js";
import { apiOf, codes, short, stackedTable } from "./parts.js";

const OUTCOMES = /** @type {const} */ (["flipped", "undecided", "incomparable"]);

/** @type {import("./frame.js").Tab} */
export async function impactTab(versions, query) {
  const { candidate, may_assess } = versions;
  const words = t.versions.impact;
  /** @type {(title: string, text: string, canAssess?: boolean) => HTMLElement} */
  const nothing = (title, text, canAssess) =>
    h("div", "card", empty("versions", title, text, canAssess && assessButton(versions)));
  if (!candidate) return nothing(t.versions.noCandidate, words.noCandidate);
  if (candidate.stale) return nothing(t.versions.standings.stale, t.versions.staleText);

  const from = `${apiOf(versions)}/candidate/impact`;
  /** @type {Api.Impact | null} */
  const impact = await get(from).catch((error) => {
    if (error instanceof Problem && error.code === "changed") return null;
    throw error;
  });
  if (!impact) return nothing(t.versions.standings.unassessed, t.versions.unassessedText, may_assess);

  const { hidden, unmatched, places, more_places, runs, unchanged } = impact;
  return [
    tiles(impact),
    byline(
      words.about,
      [t.versions.evidence, " ", h("code", {}, short(impact.evidence))],
      candidate.assessed && exactTime(candidate.assessed),
    ),
    hidden > 0 && notice("warn", words.hidden(hidden)),
    unmatched.length > 0 && notice("warn", h("span", {}, words.unmatched, t.colon, codes(unmatched))),
    runs === 0 && nothing(words.noRuns, words.noRunsText),
    runs > 0 && runs === unchanged && notice("good", words.allUnchanged),
    places.length > 0 &&
      card(
        { title: words.places, about: words.placesText },
        stackedTable(placeColumns(), places),
        more_places > 0 && h("p", "padded hint", t.andMore(more_places)),
      ),
    impact.items.length > 0 && runsCard(from, impact, query),
  ];
}

/** @param {Api.Impact} impact */
function tiles(impact) {
  const words = t.versions.impact;
  const tile = (/** @type {keyof typeof words.hints} */ name) =>
    /** @type {Parameters<typeof facts>[0][number]} */ ([
      words[name],
      [grouped(impact[name]), h("div", "hint", words.hints[name])],
    ]);
  return facts([tile("flipped"), tile("unchanged"), tile("undecided"), tile("incomparable")], "tiles");
}

/** @returns {import("../ui/layout.js").Column<Api.ChangedPlace>[]} */
const placeColumns = () => [
  {
    title: t.versions.change.what,
    kind: "main",
    cell: ({ example }) => [
      h("strong", {}, placeName(example)),
      byline(t.versions.change.subjects[example.subject], h("code", {}, example.path)),
    ],
  },
  { title: t.versions.change.how, kind: "below", cell: movesOf },
  { title: t.versions.change.through, kind: "below", cell: ({ example }) => through(example) },
  { title: "", kind: "number", cell: ({ runs }) => t.versions.impact.runs(runs) },
];

/**
 * @param {string} from
 * @param {Api.Impact} impact
 * @param {URLSearchParams} query
 */
function runsCard(from, { evidence, places }, query) {
  const words = t.versions.impact;
  const results = h("div", "affected");
  /** @param {Api.Impact[]} pages */
  const draw = (pages) => {
    if (pages.some((page) => page.evidence !== evidence)) return notice("warn", t.problems.overtaken);
    const runs = pages.flatMap(({ items }) => items);
    return runs.length > 0 ? stackedTable(runColumns(from), runs) : empty("runs", t.runs.noMatch);
  };
  function search() {
    const { outcome, path } = Object.fromEntries(here().query);
    load(results, async () => (await paged(from, { outcome, path }, draw)).element);
  }
  search();
  const paths = new Map(places.map(({ example }) => [example.path, partPath(example) || placeName(example)]));
  const bar = filters(
    search,
    anyOf(
      t.status,
      "outcome",
      OUTCOMES.map((outcome) => [outcome, words[outcome]]),
      query,
    ),
    anyOf(t.versions.change.what, "path", [...paths], query),
  );
  return card({ title: words.byRun, actions: bar }, results);
}

/**
 * @param {string} from
 * @returns {import("../ui/layout.js").Column<Api.AffectedRun>[]}
 */
const runColumns = (from) => [
  {
    title: t.runs.run,
    kind: "main",
    cell: ({ run, title, team, started }) => [
      h("a", { href: link(path`/runs/${run}`) }, title || run),
      byline(team, exactTime(started), title && h("code", {}, run)),
    ],
  },
  { title: t.versions.change.how, kind: "findings below", cell: (run) => findings(from, run) },
  {
    title: t.status,
    kind: "tight",
    cell: ({ outcome }) =>
      stateTag({
        name: outcome,
        title: t.versions.impact[outcome],
        tone: outcome === "flipped" ? "plain" : "warn",
      }),
  },
];

/**
 * @param {string} from
 * @param {Api.AffectedRun} affected
 */
function findings(from, { run, changes, more_changes, lacks, cause, detail }) {
  const list = h("ul", "changes", changes.map(changeLine), lacks.map(lackLine));
  const showAll = async () => {
    /** @type {Api.Impact} */
    const { items } = await get(from, { run });
    fill(list, items[0]?.changes.map(changeLine), lacks.map(lackLine));
    return null;
  };
  return [
    list,
    cause && h("div", "muted", wordFor(t.versions.impact.causes, cause), detail && [t.colon, detail]),
    more_changes > 0 && onRequest(t.andMore(more_changes), showAll, "rest"),
  ];
}
