// What every view of a run shares: its heading, its tabs, and word of what holds it up or has changed.

import { openWhy } from "../evidence/why.js";
import { link } from "../lib/address.js";
import { send } from "../lib/api.js";
import { fill, h } from "../lib/dom.js";
import { watch } from "../lib/live.js";
import { dollars } from "../lib/numbers.js";
import { reviewTab } from "../review/screen.js";
import { staleNotice } from "../review/signing.js";
import { button, field, input } from "../ui/controls.js";
import { formDialog, toast } from "../ui/dialog.js";
import { byline } from "../ui/layout.js";
import { notice, stateTag, tag } from "../ui/marks.js";
import { notFound } from "../ui/states.js";
import { canaryNotice } from "../versions/canary.js";
import { t } from "../words/index.js";
import { agentsTab } from "./agents.js";
import { Desk } from "./desk.js";
import { documentsTab } from "./documents.js";
import { graphTab } from "./graph.js";
import { gridTab } from "./grid.js";
import { historyTab } from "./history.js";

/** @typedef {(desk: Desk, signal: AbortSignal) => Promise<HTMLElement>} Tab */

/** @type {Record<keyof typeof t.tabs, Tab>} */
const TABS = {
  review: reviewTab,
  grid: gridTab,
  steps: graphTab,
  agents: agentsTab,
  documents: documentsTab,
  history: historyTab,
};

/** @type {import("../router.js").Screen} */
export async function runScreen({ segments: [id = "", wanted = "review"], query, signal }) {
  if (!Object.hasOwn(TABS, wanted)) return notFound();
  const tab = /** @type {keyof typeof TABS} */ (wanted);
  const desk = await Desk.open(id, tab === "review");
  const head = h("header", "run-head");
  const notices = h("div", "run-notices");
  const draw = () => {
    fill(head, heading(desk), tabs(desk, tab));
    fill(notices, desk.isStale ? staleNotice(desk) : hindrances(desk));
  };
  draw();
  desk.addEventListener("drawn", draw);
  desk.addEventListener("stale", draw);
  const body = await TABS[tab](desk, signal);
  watch(`${desk.path}/events`, signal, () => desk.look());
  const why = query.get("why");
  if (why) requestAnimationFrame(() => signal.aborted || openWhy(id, { path: why }));
  return h("div", "run", head, notices, body);
}

/** @param {Desk} desk */
function heading(desk) {
  const { run, review } = desk;
  const isOpen = run.status === "running" || run.status === "waiting";
  return h(
    "div",
    "run-title",
    h("h1", "clipped", review.title ?? run.title),
    stateTag(run.status),
    run.version > 1 && tag("quiet", t.run.version(run.version)),
    !run.released && h("span", { class: "tag warn", title: t.run.unreleasedText }, t.run.unreleased),
    byline(
      review.title && run.title,
      h("code", {}, run.run),
      run.team,
      t.run.preparedBy(run.preparers.map(({ name }) => name).join(t.comma)),
      run.cost.model_calls > 0 && run.cost.usd !== null && dollars(run.cost.usd),
    ),
    isOpen && button(t.run.stop, () => stop(desk), "plain small"),
  );
}

/**
 * @param {Desk} desk
 * @param {string} current
 */
function tabs(desk, current) {
  const names = /** @type {(keyof typeof TABS)[]} */ (Object.keys(TABS));
  const links = names
    .filter((name) => name !== "grid" || desk.review.has_grids)
    .map((name) => {
      const href = link(name === "review" ? desk.path : `${desk.path}/${name}`);
      return h("a", { href, "aria-current": name === current ? "page" : null }, t.tabs[name]);
    });
  return h("nav", { class: "tabs", "aria-label": t.run.views }, links);
}

/** @param {Desk} desk */
function hindrances(desk) {
  const { error, waits, canary, unconfirmed_writes = [] } = desk.run;
  return [
    error && notice("bad", h("span", {}, h("strong", {}, t.run.failed, t.colon), error.message)),
    waits.length > 0 &&
      notice(
        "warn",
        [...new Set(waits.map(({ reason }) => reason))].join("\n"),
        button(t.run.resume, () => resume(desk), "small"),
      ),
    unconfirmed_writes.length > 0 && notice("warn", t.run.unconfirmed(unconfirmed_writes.join(t.comma))),
    canary && canaryNotice(canary),
  ];
}

/** @param {Desk} desk */
function stop(desk) {
  formDialog(
    { title: t.run.stopTitle, action: t.run.stopAction, kind: "danger" },
    async (text) => {
      await desk.act(() => send("POST", `${desk.path}/stop`, { reason: text("reason") || null }));
      toast(t.run.stopped);
    },
    h("p", {}, t.run.stopText),
    field(t.reasonOptional, input("reason")),
  );
}

/** @param {Desk} desk */
function resume(desk) {
  formDialog(
    { title: t.run.resume, action: t.run.resumeAction },
    (text) => desk.act(() => send("POST", `${desk.path}/resume`, { budget: text("budget").trim() || null })),
    field(t.run.budget, input("budget", { inputmode: "decimal" }), t.run.budgetHint),
  );
}
