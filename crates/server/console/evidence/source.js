// The place in a file that a value was read from, shown in its surroundings.

import { path } from "../lib/address.js";
import { API, get } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { dialog } from "../ui/dialog.js";
import { icon } from "../ui/icon.js";
import { fileName } from "../ui/layout.js";
import { tag } from "../ui/marks.js";
import { load } from "../ui/states.js";
import { t } from "../words/index.js";
import { cellsView, paragraphsView } from "./excerpts.js";
import { pageView } from "./page.js";

/**
 * @typedef {object} Reading What a view of one file needs.
 * @property {string} file The file's path in the API.
 * @property {Api.Source} source
 * @property {(query: import("../lib/address.js").Query) => void} move Shows another part of the file.
 */

/** @typedef {{tools: import("../lib/dom.js").Child, content: HTMLElement}} View */

/** @param {Api.Source} source */
export function placeOf({ page, cell, paragraph, line }) {
  if (page) return t.source.page(page);
  if (paragraph) return t.source.paragraph(paragraph);
  if (line) return t.source.line(line);
  const [, sheet = "", row] = /^(.*!)?(\d+):\2$/.exec(cell ?? "") ?? [];
  return row ? sheet.replace(/!$/, " ") + t.source.row(row) : (cell ?? "");
}

/**
 * @param {string} run
 * @param {Api.Source} source
 */
export function sourceView(run, source) {
  const file = path`/runs/${run}/files/${source.digest}`;
  const { page, cell, paragraph, line, quote } = source;
  // The quote only picks out words within a paragraph, and its start is enough for an address.
  const place = {
    page,
    cell,
    paragraph,
    line,
    quote: paragraph || line ? [...quote].slice(0, 600).join("") : null,
  };
  const element = h("div", "source");
  const name = h(
    "a",
    { class: "file-name", href: API + file, title: t.source.download },
    icon("file"),
    fileName(source.file),
  );

  /** @type {Reading["move"]} */
  function move(query) {
    load(element, async () => {
      /** @type {Api.Excerpt} */
      const excerpt = await get(`${file}/excerpt`, { ...place, ...query });
      const { tools, content } = viewOf(excerpt, { file, source, move });
      const scroller = h(
        "div",
        { class: "scroller", tabindex: 0, role: "region", "aria-label": source.file },
        content,
      );
      requestAnimationFrame(() => reveal(scroller));
      return [h("div", "toolbar", name, ocrTag(source), tools), scroller];
    });
  }

  move({});
  return element;
}

/**
 * @param {string} run
 * @param {Api.Source} source
 */
export const openSource = (run, source) => dialog(t.source.title, sourceView(run, source), "drawer");

/**
 * A button that names a place, with the words that stand there.
 * @param {Api.Source} source
 * @param {() => unknown} onclick
 */
export function sourceLink(source, onclick) {
  const place = placeOf(source);
  return h(
    "button",
    { type: "button", class: "source-link", onclick },
    icon("file"),
    fileName(source.file),
    place && h("span", "place", `· ${place}`),
    ocrTag(source),
  );
}

/**
 * Marks what was read from a picture, where a digit can be mistaken.
 * @param {Api.Source} source
 */
const ocrTag = ({ ocr }) => ocr && Object.assign(tag("warn", t.source.ocr), { title: t.source.ocrBy(ocr) });

/**
 * @param {Api.Excerpt} excerpt
 * @param {Reading} reading
 */
function viewOf(excerpt, reading) {
  if (excerpt.kind === "page") return pageView(excerpt, reading);
  return excerpt.kind === "cells" ? cellsView(excerpt, reading) : paragraphsView(excerpt, reading);
}

/**
 * Brings the marked place into view: low down on a page, whose headings give a figure its year and unit.
 * `scrollIntoView` would move the whole page too.
 * @param {HTMLElement} scroller
 */
function reveal(scroller) {
  const hit = scroller.querySelector(".hit")?.getBoundingClientRect();
  if (!hit) return;
  const frame = scroller.getBoundingClientRect();
  const above = (frame.height - hit.height) * (scroller.querySelector(".sheet") ? 0.8 : 0.4);
  scroller.scrollTop += hit.top - frame.top - Math.max(16, above);
  if (hit.right > frame.right && hit.width < frame.width) scroller.scrollLeft += hit.right - frame.right + 32;
}
