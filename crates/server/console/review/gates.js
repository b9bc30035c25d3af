// The bar below the review: what the run asks of people, or who has signed it.

import { go, link, path } from "../lib/address.js";
import { get } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { relativeTime } from "../lib/time.js";
import { button, iconButton, keyed } from "../ui/controls.js";
import { icon } from "../ui/icon.js";
import { byline } from "../ui/layout.js";
import { stateMark } from "../ui/marks.js";
import { t, wordFor } from "../words/index.js";
import { decide, signVerdicts } from "./decision.js";
import { openHelp } from "./help.js";
import { supply } from "./supply.js";
import { bar, verdicts } from "./verdicts.js";

/** @import { Child } from "../lib/dom.js" */
/** @import { Desk } from "../run/desk.js" */

/** @param {Desk} desk */
export function gateBar(desk) {
  const { gates, items, more_gates } = desk.review;
  const ofItems = new Set(items.map((item) => item.gate));
  const single = gates.filter(({ id }) => ofItems.has(id));
  const rows = [
    ...gates.filter(({ id }) => !ofItems.has(id)).map((gate) => gateRow(desk, gate)),
    ...(single.length > 0 ? [verdictsRow(desk, single, more_gates)] : []),
  ];
  const first = rows.map((row) => row.querySelector("button:enabled")).find(Boolean);
  if (first instanceof HTMLButtonElement) keyed("s", first);
  const help = h("div", "wide-only", iconButton("keyboard", t.keys.title, openHelp));
  return [h("div", "gate-rows", rows.length > 0 ? rows : outcome(desk)), help];
}

/**
 * @param {Child} mark
 * @param {Child} title
 * @param {Child} about
 * @param {Child} action
 */
const row = (mark, title, about, action) =>
  h("div", "gate", mark, h("div", "gate-words", h("div", "gate-title", title), about), action);

/** @param {Api.Gate} gate */
const waitsFor = ({ roles }) => t.gate.waitsFor(roles.map(({ title }) => title).join(t.or));

/**
 * @param {Desk} desk
 * @param {Api.Gate} gate
 */
function gateRow(desk, gate) {
  const isSupply = gate.kind === "supply";
  const { quorum, approved_by } = gate;
  const about = byline(
    waitsFor(gate),
    quorum > 1 && t.gate.quorum(approved_by.length, quorum),
    !isSupply && bar(gate),
  );
  const action = button(t.gate.open[gate.kind], () => (isSupply ? supply : decide)(desk, gate), "primary");
  const element = row(
    h("span", "mark warn", icon(isSupply ? "unknown" : "sign")),
    [h("strong", {}, gate.title), gate.reason],
    about,
    action,
  );
  element.dataset.gate = gate.id;
  return element;
}

/**
 * @param {Desk} desk
 * @param {Api.Gate[]} gates Those of single items.
 * @param {number} more How many are open besides.
 */
function verdictsRow(desk, gates, more) {
  const given = gates.filter(({ id }) => verdicts.has(id));
  const action = button(t.gate.signVerdicts(given.length), () => signVerdicts(desk, given), "primary");
  action.disabled = given.length === 0;
  const [first] = gates;
  const about = byline(first && waitsFor(first), (first && bar(first)) ?? t.gate.verdictsHint);
  return row(
    h("span", "mark warn", icon("sign")),
    [h("strong", {}, first?.title), t.gate.progress(given.length, gates.length + more)],
    about,
    action,
  );
}

/** @param {Desk} desk */
function outcome(desk) {
  const { run } = desk;
  const last = run.signatures.findLast((signature) => !signature.void && signature.meaning !== "supply");
  const reports = h(
    "a",
    { class: "button wide-only", href: link(`${desk.path}/documents`) },
    t.tabs.documents,
  );
  const onward = run.status === "completed" && [reports, button(t.gate.next, openNext, "primary")];
  if (run.status !== "completed" || !last) {
    return row(stateMark(run.status), h("strong", {}, wordFor(t.states, run.status)), null, onward);
  }
  const title = last.meaning === "approve" ? t.gate.approvedBy(last.name) : t.gate.rejectedBy(last.name);
  return row(
    stateMark(last.meaning),
    h("strong", {}, title),
    byline(last.time && relativeTime(last.time), last.credential, last.reason),
    onward,
  );
}

/** Goes to the next run that waits for the reader, or else to the inbox, which says why there is none. */
async function openNext() {
  /** @type {Api.Page<Api.Listing> | null} */
  const inbox = await get("/inbox", { limit: 1 }).catch(() => null);
  const next = inbox?.items[0];
  go(link(next ? path`/runs/${next.run}` : "/inbox"));
}
