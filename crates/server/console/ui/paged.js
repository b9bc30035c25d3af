// A list that the API gives in pages.

import { get } from "../lib/api.js";
import { fill, h } from "../lib/dom.js";
import { t } from "../words/index.js";
import { onRequest } from "./states.js";

/** @import { Child } from "../lib/dom.js" */

/** A page may be empty and still have a next one, when the reader may see few of the runs. */
const MOST_EMPTY_PAGES = 20;

/**
 * Draws the first page, and all pages so far each time that the reader asks for more.
 * @template {{next: string | number | null, items?: unknown[]}} Page
 * @param {string} from
 * @param {import("../lib/address.js").Query} query
 * @param {(pages: [Page, ...Page[]]) => Child} draw
 */
export async function paged(from, query, draw) {
  /** @param {Page["next"]} after */
  async function fetchPage(after) {
    /** @type {Page} */
    let page = await get(from, { ...query, after });
    for (let left = MOST_EMPTY_PAGES; left > 0 && page.items?.length === 0 && page.next !== null; left -= 1) {
      page = await get(from, { ...query, after: page.next });
    }
    return page;
  }

  /** @type {[Page, ...Page[]]} */
  let pages = [await fetchPage(null)];
  const element = h("div");

  function show() {
    const after = pages.at(-1)?.next ?? null;
    const extend = async () => {
      // The cursor follows these pages, whatever a refresh has put in their place meanwhile.
      pages = [...pages, await fetchPage(after)];
      show();
      return null;
    };
    const focused = element.contains(document.activeElement) && document.activeElement?.getAttribute("href");
    fill(element, draw(pages), after !== null && onRequest(t.showMore, extend));
    if (focused)
      [...element.querySelectorAll("a")].find((each) => each.getAttribute("href") === focused)?.focus();
  }

  /** Follows a change, unless the reader has gone beyond the first page. Tells whether there was one. */
  async function refresh() {
    const first = pages.length === 1 && (await fetchPage(null));
    if (!first || pages.length > 1 || JSON.stringify(first) === JSON.stringify(pages[0])) return false;
    pages = [first];
    show();
    return true;
  }

  show();
  return { element, refresh };
}
