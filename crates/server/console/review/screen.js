// The review screen: items on one side, the chosen one's source on the other, and what is asked of people below.

import { openWhy } from "../evidence/why.js";
import { here, remember } from "../lib/address.js";
import { fill, h } from "../lib/dom.js";
import { shortcuts } from "../lib/keys.js";
import { t } from "../words/index.js";
import { evidenceOf } from "./evidence.js";
import { gateBar } from "./gates.js";
import { openHelp } from "./help.js";
import { ItemList } from "./list.js";
import { changesNotice, headline } from "./summary.js";
import { verdicts } from "./verdicts.js";

/** On a narrower screen the source opens over the list. It matches the style sheets. */
const wide = matchMedia("(width >= 960px)");
const MOST_PAGES = 20;

/** @type {import("../run/frame.js").Tab} */
export async function reviewTab(desk, signal) {
  await fetchUpTo(desk, here().query.get("item"));
  const summary = h("div", "summary");
  const evidence = h("section", { class: "evidence", "aria-label": t.source.title });
  const gates = h("section", { class: "gates", "aria-label": t.gate.region });
  const showEvidence = () => wide.matches && fill(evidence, evidenceOf(desk, list.chosen));
  const showGates = () => fill(gates, gateBar(desk));
  const list = new ItemList(desk, {
    onchoose(item) {
      remember({ item: item.id, gate: null });
      showEvidence();
    },
    onverdict: showGates,
  });

  /** @param {string | null | undefined} id */
  function draw(id) {
    const choose = (/** @type {string} */ wanted) => list.choose(wanted);
    fill(summary, headline(desk, choose), changesNotice(desk, choose));
    list.draw(id, wide.matches);
    showEvidence();
    showGates();
  }

  let wasRunning = desk.run.status === "running";
  const { query } = here();
  const gate = query.get("gate");
  const gateItem = gate && desk.review.items.find((item) => item.gate === gate);
  draw(gateItem ? gateItem.id : query.get("item"));
  requestAnimationFrame(() => {
    list.reveal();
    if (gate && !gateItem && !signal.aborted)
      gates.querySelector(`[data-gate="${CSS.escape(gate)}"]`)?.classList.add("wanted");
  });
  desk.addEventListener("drawn", () => {
    // Until the run comes to rest or the reader chooses, the first item is whichever is gravest so far.
    draw(wasRunning ? here().query.get("item") : list.chosen?.id);
    wasRunning = desk.run.status === "running";
  });
  const hasMarks = () => desk.review.gates.some(({ id }) => verdicts.has(id));
  addEventListener("beforeunload", (event) => hasMarks() && event.preventDefault(), { signal });
  wide.addEventListener("change", showEvidence, { signal });

  /** @type {(place: Element, key: string) => () => void} */
  const press = (place, key) => () => {
    /** @type {HTMLElement | null} */ (place.querySelector(`[aria-keyshortcuts="${key}"]`))?.click();
  };
  shortcuts(
    {
      j: () => list.step(1),
      k: () => list.step(-1),
      n: () => list.nextDoubtful(),
      w: () => list.chosen?.path && openWhy(desk.id, list.chosen),
      ...Object.fromEntries(["c", "a", "x", "v"].map((key) => [key, press(list.element, key)])),
      ...Object.fromEntries(["]", "+", "-"].map((key) => [key, press(evidence, key)])),
      s: press(gates, "s"),
      "?": openHelp,
    },
    signal,
  );
  return h("div", "review", h("div", "worklist", summary, list.element), evidence, gates);
}

/**
 * A link may name an item beyond the first page of a long review.
 * @param {import("../run/desk.js").Desk} desk
 * @param {string | null} id
 */
async function fetchUpTo(desk, id) {
  const isThere = () => [...desk.review.headline, ...desk.review.items].some((item) => item.id === id);
  for (let left = MOST_PAGES; id && left > 0 && desk.review.next !== null && !isThere(); left -= 1)
    await desk.more();
}
