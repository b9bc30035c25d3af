// Who did what to a run, and every event under that.

import { fill, h } from "../lib/dom.js";
import { grouped } from "../lib/numbers.js";
import { exactTime } from "../lib/time.js";
import { get } from "../lib/api.js";
import { byline, card, disclosure, table } from "../ui/layout.js";
import { stateTag, tag } from "../ui/marks.js";
import { paged } from "../ui/paged.js";
import { load } from "../ui/states.js";
import { t, wordFor } from "../words/index.js";

/** @import { Column } from "../ui/layout.js" */

/** @type {import("./frame.js").Tab} */
export async function historyTab(desk) {
  /** @type {{steps: Api.Step[]}} */
  const { steps } = await get(`${desk.path}/graph`);
  const stepTitle = (/** @type {string} */ name) => steps.find((step) => step.name === name)?.title ?? name;
  const acts = h("div", "stack loose");
  const draw = () => fill(acts, signatures(desk.run, stepTitle), corrections(desk.run), waivers(desk.run));
  draw();
  desk.addEventListener("drawn", draw);

  const events = async () => {
    const log = await paged(`${desk.path}/log`, {}, (/** @type {Api.Page<Api.Event>[]} */ pages) =>
      table(
        eventColumns(stepTitle),
        pages.flatMap(({ items }) => items),
      ),
    );
    desk.whenMoved(log.refresh);
    return log.element;
  };
  const log = disclosure([t.history.events, h("span", "hint", t.history.eventsText)], () =>
    load(h("div", "log"), events),
  );
  return h("div", "scroller", h("div", "page", acts, h("div", "card", log)));
}

/**
 * @template {Api.Attribution & {reason: string | null}} Act
 * @param {Act[]} acts Only those that were signed have a time of their own. The events have the others'.
 * @returns {Column<Act>[]}
 */
const whoAndWhy = (acts) => [
  { title: t.history.who, cell: person },
  { title: t.reason, kind: "main", cell: ({ reason }) => reason },
  {
    title: acts.some(({ time }) => time) ? t.history.when : "",
    kind: "tight muted minor",
    cell: ({ time }) => time && exactTime(time),
  },
];

/** @param {Api.Attribution} by */
function person({ name, authenticated, credential, on_behalf_of, policy, attested_by, key_reset }) {
  return [
    h("strong", {}, name),
    !authenticated && t.unauthenticated,
    byline(
      credential,
      on_behalf_of && t.history.onBehalfOf(on_behalf_of),
      policy && t.history.byPolicy(policy),
      attested_by && t.history.attestedBy(attested_by),
      key_reset && tag("warn", t.history.keyReset),
    ),
  ];
}

/**
 * @param {Api.Run} run
 * @param {(name: string) => string} stepTitle
 */
function signatures({ signatures, preparers }, stepTitle) {
  const names = preparers.map(({ name, authenticated }) => name + (authenticated ? "" : t.unauthenticated));
  /** @type {Column<Api.Signature>[]} */
  const columns = [
    { title: t.history.gate, cell: ({ step, gate }) => [stepTitle(step), byline(h("code", {}, gate))] },
    {
      title: t.gate.decision,
      kind: "tight",
      cell: ({ meaning, void: isVoid }) =>
        isVoid
          ? [h("del", {}, wordFor(t.states, meaning)), " ", tag("warn", t.history.void)]
          : stateTag(meaning),
    },
    ...whoAndWhy(signatures),
  ];
  const content =
    signatures.length > 0 ? table(columns, signatures) : h("p", "padded muted", t.history.unsigned);
  return card({ title: t.history.signatures, about: t.run.preparedBy(names.join(t.comma)) }, content);
}

/** @param {Api.Run} run */
function corrections({ corrections }) {
  const shown = (/** @type {unknown} */ value) =>
    value === null ? "—" : typeof value === "string" ? grouped(value) : JSON.stringify(value);
  /** @type {Column<Api.Correction>[]} */
  const columns = [
    { title: t.history.value, cell: ({ path }) => h("code", {}, path) },
    { title: t.review.was, kind: "number", cell: ({ old }) => h("del", {}, shown(old)) },
    { title: t.history.now, kind: "number", cell: (correction) => shown(correction.new) },
    ...whoAndWhy(corrections),
  ];
  return corrections.length > 0 && card({ title: t.history.corrections }, table(columns, corrections));
}

/** @param {Api.Run} run */
function waivers({ waivers, checks }) {
  /** @type {Column<Api.Waiver>[]} */
  const columns = [
    { title: t.history.check, cell: ({ check }) => checks.find(({ id }) => id === check)?.title ?? check },
    ...whoAndWhy(waivers),
  ];
  return waivers.length > 0 && card({ title: t.history.waivers }, table(columns, waivers));
}

/**
 * @param {(name: string) => string} stepTitle
 * @returns {Column<Api.Event>[]}
 */
const eventColumns = (stepTitle) => [
  { title: "#", kind: "number tight muted", cell: ({ sequence }) => sequence },
  { title: t.history.when, kind: "tight muted", cell: ({ at }) => exactTime(at) },
  { title: t.history.event, cell: ({ kind }) => wordFor(t.events, kind) },
  {
    title: t.steps.name,
    cell: ({ step }) => step?.replace(/^\w+/, stepTitle).replace(/ \(revision \d+\)$/, ""),
  },
  {
    title: t.history.hash,
    kind: "tight minor muted",
    cell: ({ hash }) => h("code", { title: hash }, hash.slice(0, 16)),
  },
];
