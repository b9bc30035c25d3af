// What the runs cost, how many get done, and why they need people.

import { here } from "../lib/address.js";
import { get } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { dollars, grouped, percent, sum } from "../lib/numbers.js";
import { packs } from "../lib/packs.js";
import { shortDay } from "../lib/time.js";
import { barChart, columnChart } from "../ui/charts.js";
import { field, select } from "../ui/controls.js";
import { card, facts, page } from "../ui/layout.js";
import { notice } from "../ui/marks.js";
import { empty, load } from "../ui/states.js";
import { capitalised, spaced, t, wordFor } from "../words/index.js";
import { anyPack, filters } from "./filters.js";

const PERIODS = [7, 14, 30, 90];
const USUAL_PERIOD = 14;
const DAY_MS = 86_400_000;
const MOST_BARS = 7;

/** @type {import("../router.js").Screen} */
export async function insightsScreen({ query }) {
  const all = await packs();
  const results = h("div", "stack loose");
  const period = () => PERIODS.find((days) => String(days) === here().query.get("days")) ?? USUAL_PERIOD;

  function search() {
    const days = Array.from({ length: period() }, (_, ago) =>
      new Date(Date.now() - ago * DAY_MS).toISOString().slice(0, 10),
    ).reverse();
    load(results, async () =>
      report(await get("/stats", { pack: here().query.get("pack"), since: days[0] }), days, all),
    );
  }

  const periods = select(
    "days",
    PERIODS.map((days) => [String(days), t.insights.lastDays(days)]),
    String(period()),
  );
  search();
  return page(
    {
      title: t.nav.insights,
      actions: filters(search, anyPack(all, query), field(t.insights.period, periods)),
    },
    results,
  );
}

/**
 * @param {Api.Stats} stats
 * @param {string[]} days
 * @param {Api.Pack[]} all
 */
function report(stats, days, all) {
  if (stats.runs === 0) return h("div", "card", empty("chart", t.insights.empty, t.insights.emptyText));
  const packOf = (/** @type {string} */ name) => all.find((pack) => pack.name === name);
  /** @type {(pack: string, step: string) => string} */
  const stepTitle = (pack, step) => packOf(pack)?.steps?.[step] ?? capitalised(spaced(step));
  const byDay = days.map((day) => ({
    label: shortDay(day),
    started: 0,
    completed: 0,
    usd: "0",
    ...stats.days.find((each) => each.day === day),
  }));
  const runs = (/** @type {number} */ value) => ({ value, text: grouped(value) });
  const money = (/** @type {string | null} */ usd) => ({
    value: Number(usd),
    text: usd === null ? t.unknown : dollars(usd),
  });
  const none = (/** @type {string} */ words) => h("p", "chart muted", words);

  const throughput = byDay.map(({ label, started, completed }) => ({
    label,
    amounts: [runs(started), runs(completed)],
  }));
  const spending = byDay.map(({ label, usd }) => ({ label, amounts: [money(usd)] }));
  const reasons = stats.reasons.slice(0, MOST_BARS).map(({ pack, need, name, runs: count }) => {
    const note = `${wordFor(t.insights.needs, need)} · ${packOf(pack)?.title ?? pack}`;
    return { label: stepTitle(pack, name), note, ...runs(count) };
  });
  const steps = stats.cost.map(({ pack, step, model, usd }) => ({
    label: stepTitle(pack, step),
    note: model,
    ...money(usd),
  }));
  const dearest = steps.sort((one, other) => other.value - one.value).slice(0, MOST_BARS);

  return [
    !stats.complete && notice("warn", t.insights.incomplete),
    tiles(stats),
    h(
      "div",
      "columns",
      card(
        { title: t.insights.throughput, about: t.insights.throughputText },
        columnChart(t.insights.throughput, [t.insights.started, t.insights.completed], throughput, grouped),
      ),
      card(
        { title: t.insights.reasons, about: t.insights.reasonsText },
        reasons.length > 0 ? barChart(reasons) : none(t.insights.noReasons),
      ),
      card(
        { title: t.insights.cost, about: t.insights.costText },
        steps.length > 0
          ? columnChart(t.insights.cost, [t.insights.cost], spending, (value) => dollars(value.toFixed(6)))
          : none(t.insights.noCost),
      ),
      card(
        { title: t.insights.costByStep, about: t.insights.costByStepText },
        steps.length > 0 ? barChart(dearest) : none(t.insights.noCost),
      ),
    ),
  ];
}

/** @param {Api.Stats} stats */
function tiles({ runs, cost, needed_person, overrides }) {
  const share = (/** @type {Api.Share} */ { count, of, share }) => [
    share === null ? "—" : percent(share),
    h("div", "hint", t.insights.outOf(grouped(count), grouped(of))),
  ];
  const known = cost.flatMap(({ usd }) => usd ?? []);
  const requests = cost.reduce((all, { requests }) => all + requests, 0);
  const spent = [
    dollars(sum(known)),
    h(
      "div",
      "hint",
      known.length < cost.length ? t.insights.unpriced : t.insights.requests(grouped(requests)),
    ),
  ];
  return facts(
    [
      [t.nav.runs, grouped(runs)],
      [t.insights.cost, spent],
      [t.insights.neededPerson, share(needed_person)],
      [t.insights.corrected, share(overrides.corrections)],
      [t.insights.modelCorrected, share(overrides.judged_corrections)],
      [t.insights.waived, share(overrides.waivers)],
      [t.insights.rejected, share(overrides.rejections)],
    ],
    "tiles",
  );
}
