// A rendered page, with a box around what was read.

import { API } from "../lib/api.js";
import { fill, h, styled } from "../lib/dom.js";
import { iconButton, keyed } from "../ui/controls.js";
import { notice } from "../ui/marks.js";
import { t } from "../words/index.js";

const ZOOMS = [1, 1.4, 2, 2.8];
/** In points, so that the outline touches neither the digits nor the next line. */
const [BESIDE, ABOVE] = [3, 0.75];

/** It carries over from one figure to the next. */
let zoom = 0;

/**
 * @param {Api.PageExcerpt} excerpt
 * @param {import("./source.js").Reading} reading
 * @returns {import("./source.js").View}
 */
export function pageView({ page, pages, width, height }, { file, source, move }) {
  const picture = h("img", {
    src: `${API}${file}/pages/${page}`,
    alt: t.source.page(page),
    onerror: () => fill(sheet, notice("bad", t.source.notDrawn)),
  });
  const box = page === source.page && source.box && outline(source.box, width, height);
  if (box) box.setAttribute("aria-label", source.quote);
  const sheet = styled(h("div", "sheet", picture, box), { "aspect-ratio": `${width} / ${height}` });

  /** @param {number} by */
  function magnify(by) {
    zoom = Math.min(Math.max(zoom + by, 0), ZOOMS.length - 1);
    styled(sheet, { "--zoom": String(ZOOMS[zoom]) });
    if (by && box) box.scrollIntoView({ block: "center", inline: "center" });
  }
  magnify(0);

  const back = iconButton("left", t.source.previousPage, () => move({ page: page - 1 }));
  const on = iconButton("right", t.source.nextPage, () => move({ page: page + 1 }));
  back.disabled = page <= 1;
  on.disabled = page >= pages;
  const tools = [
    back,
    h("span", "number", t.source.pageOf(page, pages)),
    on,
    keyed(
      "-",
      iconButton("minus", t.source.zoomOut, () => magnify(-1)),
    ),
    keyed(
      "+",
      iconButton("plus", t.source.zoomIn, () => magnify(1)),
    ),
  ];
  return { tools, content: sheet };
}

/**
 * @param {Api.Box} box
 * @param {number} width
 * @param {number} height
 */
function outline([left, top, right, bottom], width, height) {
  const share = (/** @type {number} */ part, /** @type {number} */ whole) => `${(100 * part) / whole}%`;
  return styled(h("div", { class: "hit", role: "img" }), {
    left: share(left - BESIDE, width),
    top: share(top - ABOVE, height),
    width: share(right - left + 2 * BESIDE, width),
    height: share(bottom - top + 2 * ABOVE, height),
  });
}
