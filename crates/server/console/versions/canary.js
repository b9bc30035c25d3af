// A pack's canary: what it tries, how its runs do beside the pinned ones, and its signatures.

import { get } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { dollars, grouped, percent } from "../lib/numbers.js";
import { me } from "../lib/session.js";
import { relativeTime } from "../lib/time.js";
import { button } from "../ui/controls.js";
import { byline, card, table } from "../ui/layout.js";
import { notice, tag } from "../ui/marks.js";
import { empty } from "../ui/states.js";
import { t } from "../words/index.js";
import { order } from "./orders.js";
import { addressOf, apiOf, becomes, command, signedLine } from "./parts.js";

const COUNTS = /** @type {const} */ (["fell_back", "failed", "corrected", "rejected"]);

/** @type {import("./frame.js").Tab} */
export async function canaryTab(versions) {
  const words = t.versions.canary;
  /** @type {Api.CanaryStatus} */
  const { canary, pending } = versions.live ? await get(`${apiOf(versions)}/canary`) : { pending: [] };
  if (!canary && pending.length === 0)
    return h("div", "card", empty("versions", words.none, words.noneText, command("release canary --help")));
  return [...pending.map((first) => pendingCard(versions, first)), canary && canaryCard(versions, canary)];
}

/**
 * For the head of a run that was on the canary's side.
 * @param {Api.RunCanary} canary
 */
export function canaryNotice({ number, changes, fall_backs }) {
  const words = t.versions.canary;
  return notice(
    fall_backs.length > 0 ? "warn" : "quiet",
    byline(h("strong", {}, words.onRun(number)), ...changes.map(tried)),
    fall_backs.map(({ step, cause }) => h("span", {}, words.fellBack(step), t.colon, cause)),
  );
}

/** @param {Api.CanaryChange} change */
const tried = ({ kind, name, from, to }) => [
  t.versions.canary.kinds[kind],
  name && [" ", h("code", {}, name)],
  to && [" ", becomes(from, to)],
];

/** @param {Api.CanaryPlan} plan */
const planned = ({ percent, changes }) => [
  h("strong", {}, t.versions.canary.share(percent)),
  h(
    "ul",
    {},
    changes.map((change) => h("li", {}, tried(change))),
  ),
];

/**
 * @param {Api.Versions} versions
 * @param {Api.CanaryPlan} plan
 */
const differenceLink = (versions, { live, candidate }) =>
  candidate &&
  h(
    "a",
    { href: addressOf(versions, "difference", { from: live, to: candidate }) },
    t.versions.tabs.difference,
  );

/**
 * @param {Api.Versions} versions
 * @param {Api.CanaryPlan} plan
 */
const endButton = (versions, plan) =>
  (versions.may_sign || me().may.administer) &&
  button(t.versions.canary.end.open, () =>
    order(
      { ...t.versions.canary.end, kind: "danger", to: `${apiOf(versions)}/canary/end` },
      {},
      h("div", "subject", planned(plan)),
      h("p", {}, t.versions.canary.end.text),
    ),
  );

/**
 * @param {Api.Versions} versions
 * @param {Api.CanaryStatus["pending"][number]} first
 */
function pendingCard(versions, first) {
  const [{ plan, by }, words] = [first, t.versions.canary];
  const second = () =>
    order(
      { ...words.start, to: `${apiOf(versions)}/canary/second` },
      { plan: plan.id },
      h("div", "subject", planned(plan)),
      h("p", {}, words.start.text),
    );
  const actions = h(
    "div",
    "actions",
    versions.canary_percent === null && endButton(versions, plan),
    versions.may_sign && by !== me().name && button(t.versions.second, second, "primary"),
  );
  return card(
    { title: t.versions.tabs.canary + t.colon + t.versions.waitsForSecond, actions },
    h("div", "padded", planned(plan), differenceLink(versions, plan), signedLine(first)),
  );
}

/**
 * @param {Api.Versions} versions
 * @param {Api.Canary} canary
 */
function canaryCard(versions, { number, in_force, plan, signers, since, ended, canary, pinned }) {
  const words = t.versions.canary;
  const money = (/** @type {string | null} */ usd) => (usd === null ? t.unknown : dollars(usd));
  /** @type {{title: string, of: (side: Api.CanarySide) => import("../lib/dom.js").Child}[]} */
  const rows = [
    { title: t.versions.impact.count, of: ({ runs }) => grouped(runs) },
    ...COUNTS.map((count) => ({
      title: words.counts[count],
      of: (/** @type {Api.CanarySide} */ side) =>
        count === "fell_back" && side === pinned
          ? "—"
          : [
              side[count] > 0 && h("span", "hint", `${percent((side[count] / side.runs).toFixed(6))} · `),
              grouped(side[count]),
            ],
    })),
    { title: t.runs.cost, of: ({ usd }) => money(usd) },
    { title: words.costPerRun, of: ({ runs, usd_per_run }) => (runs > 0 ? money(usd_per_run) : "—") },
  ];
  /** @type {import("../ui/layout.js").Column<(typeof rows)[number]>[]} */
  const columns = [
    { title: "", kind: "main era", cell: ({ title }) => title },
    { title: words.sides.canary, kind: "number", cell: ({ of }) => of(canary) },
    { title: words.sides.pinned, kind: "number", cell: ({ of }) => of(pinned) },
    { title: "", kind: "findings minor", cell: () => null },
  ];
  const state = in_force ? tag("good", words.inForce) : tag("quiet", words.ended);
  return card(
    {
      title: words.title(number),
      actions: h("div", "actions", state, in_force && endButton(versions, plan)),
    },
    h(
      "div",
      "padded stack",
      h(
        "div",
        {},
        planned(plan),
        differenceLink(versions, plan),
        byline(signers.join(t.comma), relativeTime(since)),
      ),
      ended && notice("quiet", ended.by_release ? words.endedByRelease : words.ended, signedLine(ended)),
    ),
    table(columns, rows),
    h("footer", "hint", words.caveat),
  );
}
