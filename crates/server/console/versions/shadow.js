// How far the candidate agrees with the live version and with the manual process.

import { here, link, path } from "../lib/address.js";
import { get } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { grouped } from "../lib/numbers.js";
import { exactTime } from "../lib/time.js";
import { anyOf, filters } from "../screens/filters.js";
import { button } from "../ui/controls.js";
import { byline, card } from "../ui/layout.js";
import { notice, stateMark, stateTag } from "../ui/marks.js";
import { paged } from "../ui/paged.js";
import { empty, load } from "../ui/states.js";
import { t } from "../words/index.js";
import { apiOf, stackedTable } from "./parts.js";
import { compareWorkbook, openRounds, verdictTerm } from "./round.js";

const VERDICTS = /** @type {const} */ (["clean", "differs", "incomplete", "empty"]);
const KINDS = /** @type {const} */ (["live", "workbook"]);

/** @type {import("./frame.js").Tab} */
export async function shadowTab(versions, query) {
  const { candidate, history } = versions;
  const words = t.versions.shadow;
  if (!candidate && history.length === 0)
    return h("div", "card", empty("versions", t.versions.noCandidate, words.noCandidate));

  /** @type {Api.Agreement} */
  const agreement = await get(`${apiOf(versions)}/shadow`);
  const { pending, takes_workbooks, may_give_workbooks, live, workbook } = agreement;
  const gateOf = (/** @type {Api.ReleaseGate} */ name) => candidate?.gates.find(({ gate }) => gate === name);
  const upload =
    candidate &&
    takes_workbooks &&
    may_give_workbooks &&
    button(words.upload.open, () => compareWorkbook(versions), "small");
  return [
    !candidate && notice("quiet", words.ofReleased),
    pending > 0 && notice("busy", words.pending(pending)),
    h(
      "div",
      "columns",
      tally("live", live, gateOf("shadow")),
      (takes_workbooks || workbook.latest.length > 0) &&
        tally("workbook", workbook, gateOf("workbook"), upload),
    ),
    live.latest.length + workbook.latest.length > 0 && roundsCard(versions, query),
  ];
}

/**
 * @param {Api.Round["against"]} against
 * @param {Api.RoundCounts} counts
 * @param {Api.GateStatus | undefined} gate
 * @param {import("../lib/dom.js").Child} [actions]
 */
function tally(against, counts, gate, actions) {
  const words = t.versions.shadow;
  const needed = gate?.counts.at_least ?? 0;
  const marks = counts.latest.map((verdict) => stateMark(verdictTerm(verdict)));
  return card(
    { title: words.against[against], about: words.about[against], actions },
    h(
      "div",
      "padded stack",
      h(
        "div",
        "inline streak",
        h("strong", "number", grouped(counts.streak)),
        h("span", "muted", words.streak(needed)),
        needed > 0 && stateTag(counts.streak >= needed ? "pass" : "fail"),
      ),
      marks.length > 0 && h("div", { class: "strip", role: "group", "aria-label": words.latest }, marks),
      byline(
        ...VERDICTS.map((verdict) => [words.verdicts[verdict], " ", h("b", {}, grouped(counts[verdict]))]),
      ),
    ),
  );
}

/**
 * @param {Api.Versions} versions
 * @param {URLSearchParams} query
 */
function roundsCard(versions, query) {
  const words = t.versions.shadow;
  const results = h("div", "affected");
  /** @param {Api.Page<Api.ListedRound>[]} pages */
  const draw = (pages) => {
    const rounds = pages.flatMap(({ items }) => items);
    return rounds.length > 0 ? stackedTable(columns(), rounds) : empty("runs", t.runs.noMatch);
  };
  function search() {
    const { against, verdict } = Object.fromEntries(here().query);
    load(
      results,
      async () => (await paged(`${apiOf(versions)}/shadow/rounds`, { against, verdict }, draw)).element,
    );
  }
  search();
  const bar = filters(
    search,
    anyOf(
      words.kind,
      "against",
      KINDS.map((kind) => [kind, words.against[kind]]),
      query,
    ),
    anyOf(
      t.status,
      "verdict",
      VERDICTS.map((verdict) => [verdict, words.verdicts[verdict]]),
      query,
    ),
  );
  return card({ title: words.rounds, about: words.roundsText, actions: bar }, results);
}

/** @returns {import("../ui/layout.js").Column<Api.ListedRound>[]} */
function columns() {
  const words = t.versions.shadow;
  return [
    {
      title: t.runs.run,
      kind: "main",
      cell: ({ run, title, team, at }) => [
        h("a", { href: link(path`/runs/${run}`) }, title || run),
        byline(team, exactTime(at)),
      ],
    },
    {
      title: words.kind,
      kind: "below muted",
      cell: ({ against, verdict, repeat }) => [
        words.against[against],
        (repeat || verdict === "empty") && h("div", "hint", repeat ? words.repeat : words.emptyText),
      ],
    },
    { title: words.compared, kind: "number minor", cell: ({ compared }) => grouped(compared) },
    { title: words.differing, kind: "number minor", cell: ({ differing }) => grouped(differing) },
    {
      title: t.status,
      kind: "tight",
      cell: ({ verdict }) => stateTag(verdictTerm(verdict)),
    },
    {
      title: "",
      kind: "tight",
      cell: ({ run, title, verdict }) =>
        ["differs", "incomplete"].includes(verdict) &&
        button(words.details, () => openRounds(run, title), "small"),
    },
  ];
}
