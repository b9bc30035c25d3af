// The items of a review, doubtful ones first, and which of them is chosen.

import { fill, h } from "../lib/dom.js";
import { disclosure } from "../ui/layout.js";
import { empty, onRequest } from "../ui/states.js";
import { t } from "../words/index.js";
import { isUnmade, itemBody, itemHead } from "./item.js";
import { verdicts } from "./verdicts.js";

/** @typedef {{key: string, title: string, note: string | null, folded: boolean, items: Api.Item[]}} Section */

export class ItemList {
  element = h("div", { class: "items", onkeydown: (event) => this.#onArrow(event) });
  /** @type {Api.Item | undefined} */
  chosen;
  /** @type {Section[]} */
  #sections = [];
  /** @type {Map<string, HTMLElement>} The rows of the sections that have been unfolded. */
  #rows = new Map();
  /** @type {Map<string, HTMLDetailsElement>} */
  #folds = new Map();

  /**
   * @param {import("../run/desk.js").Desk} desk
   * @param {{onchoose: (item: Api.Item) => void, onverdict: () => void}} listeners
   */
  constructor(desk, listeners) {
    this.desk = desk;
    this.listeners = listeners;
  }

  /**
   * @param {string | null | undefined} id The item to choose.
   * @param {boolean} orFirst Whether to choose the first if that one is not there.
   */
  draw(id, orFirst) {
    const { review, run } = this.desk;
    const hadFocus = this.element.contains(document.activeElement);
    this.#sections = sectionsOf(review);
    const items = this.#sections.flatMap((section) => section.items);
    const first = this.#sections.find(({ folded }) => !folded)?.items[0] ?? items[0];
    this.chosen = items.find((item) => item.id === id) ?? (orFirst ? first : undefined);
    this.#rows.clear();
    const more = onRequest(t.showMore, () => this.desk.more().then(() => null));
    const nothing =
      run.status === "running"
        ? empty("running", t.review.working, t.review.workingText)
        : empty("runs", t.review.nothing);
    fill(
      this.element,
      this.#sections.map((section) => this.#section(section)),
      review.next !== null && more,
      items.length === 0 && nothing,
    );
    this.reveal(hadFocus);
  }

  /** @param {string} id */
  choose(id) {
    const before = this.chosen;
    const section = this.#sections.find(({ items }) => items.some((item) => item.id === id));
    this.chosen = section?.items.find((item) => item.id === id);
    if (!section || !this.chosen) return;
    const fold = this.#folds.get(section.key);
    if (fold && !fold.open) {
      fold.open = true;
      // The browser's own event comes too late for the row to be scrolled to.
      fold.dispatchEvent(new Event("toggle"));
    }
    for (const item of [before, this.chosen]) if (item) this.#redraw(item);
    this.reveal(true);
    if (before !== this.chosen) this.listeners.onchoose(this.chosen);
  }

  /**
   * Moves among the items that are not folded away.
   * @param {1 | -1} by
   */
  step(by) {
    const shown = this.#sections
      .filter(({ key }) => this.#folds.get(key)?.open)
      .flatMap(({ items }) => items);
    const next = shown[shown.findIndex((item) => item === this.chosen) + by];
    if (next) this.choose(next.id);
  }

  /** Goes round the doubtful items, passing over those that have a verdict. */
  nextDoubtful() {
    const doubtful = this.desk.review.items.filter((item) => item.doubtful && !isUnmade(item));
    const start = doubtful.findIndex((item) => item === this.chosen) + 1;
    const round = [...doubtful.slice(start), ...doubtful.slice(0, start)];
    const next = round.find(({ gate }) => !gate || !verdicts.has(gate));
    if (next) this.choose(next.id);
  }

  reveal(withFocus = false) {
    const row = this.chosen && this.#rows.get(this.chosen.id);
    row?.scrollIntoView({ block: "nearest" });
    if (withFocus) row?.querySelector("button")?.focus({ preventScroll: true });
  }

  /** @param {Section} section */
  #section({ key, title, note, folded, items }) {
    const isOpen = items.some((item) => item === this.chosen) || (this.#folds.get(key)?.open ?? !folded);
    const summary = [
      h("h2", {}, title),
      h("span", "muted number", items.length),
      note && h("span", "hint clipped", note),
    ];
    const rows = () =>
      h(
        "ul",
        {},
        items.map((item) => this.#row(item)),
      );
    const fold = disclosure(summary, rows, isOpen);
    this.#folds.set(key, fold);
    return fold;
  }

  /** @param {Api.Item} item */
  #row(item) {
    this.#rows.set(item.id, h("li", "item"));
    return this.#redraw(item);
  }

  /** @param {Api.Item} item */
  #redraw(item) {
    const row = this.#rows.get(item.id);
    if (!row) return null;
    const isChosen = item === this.chosen;
    const onverdict = () => {
      this.choose(item.id);
      this.listeners.onverdict();
      const next = this.desk.review.items.slice(this.desk.review.items.indexOf(item) + 1);
      const open = next.find(({ gate }) => gate && !verdicts.has(gate));
      if (open && item.gate && verdicts.has(item.gate)) this.choose(open.id);
    };
    row.classList.toggle("chosen-item", isChosen);
    const head = itemHead(this.desk, item, isChosen, () => this.choose(item.id));
    return fill(row, head, isChosen && itemBody(this.desk, item, onverdict));
  }

  /** @param {KeyboardEvent} event */
  #onArrow(event) {
    const isOnRow = event.target instanceof Element && event.target.matches(".item-title");
    if (!isOnRow || (event.key !== "ArrowDown" && event.key !== "ArrowUp")) return;
    event.preventDefault();
    this.step(event.key === "ArrowDown" ? 1 : -1);
  }
}

/**
 * @param {Api.Review} review
 * @returns {Section[]}
 */
function sectionsOf({ headline, groups, items }) {
  const doubtful = items.filter((item) => item.doubtful && !isUnmade(item));
  const rest = groups.map(({ name, title, note, folded }) => {
    return {
      key: `group ${name}`,
      title,
      note,
      folded,
      items: items.filter((item) => !item.doubtful && item.group === name),
    };
  });
  const first = { key: "doubtful", title: t.review.doubtful, note: null, folded: false, items: doubtful };
  const unmade = {
    key: "unmade",
    title: t.review.unmade,
    note: t.review.unmadeNote,
    folded: true,
    items: items.filter(isUnmade),
  };
  const result = { key: "headline", title: t.review.result, note: null, folded: true, items: headline };
  return [first, unmade, ...rest, result].filter((section) => section.items.length > 0);
}
