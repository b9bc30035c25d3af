// What went into a run and what came out: its reports, its bundle and its files.

import { openSource } from "../evidence/source.js";
import { path } from "../lib/address.js";
import { API, get } from "../lib/api.js";
import { fill, h } from "../lib/dom.js";
import { fileSize } from "../lib/numbers.js";
import { button } from "../ui/controls.js";
import { icon } from "../ui/icon.js";
import { card, fileName } from "../ui/layout.js";
import { tag } from "../ui/marks.js";
import { t } from "../words/index.js";

/** @import { Child } from "../lib/dom.js" */
/** @import { Desk } from "./desk.js" */

/** @type {import("./frame.js").Tab} */
export async function documentsTab(desk) {
  const element = h("div", "page narrow");

  async function draw() {
    /** @type {[Api.Page<{name: string}>, Api.Page<Api.File> & {may_export: boolean}]} */
    const [reports, files] = await Promise.all([get(`${desk.path}/reports`), get(`${desk.path}/files`)]);
    const isDraft = desk.run.status !== "completed";
    const bundle = h(
      "a",
      { class: "button", href: `${API}${desk.path}/bundle`, download: "" },
      icon("download"),
      t.documents.bundleAction,
    );
    fill(
      element,
      card(
        { title: t.documents.reports, about: isDraft && t.documents.draft },
        list(
          reports.items.map(({ name }) => report(desk, name)),
          t.documents.noReports,
        ),
      ),
      files.may_export &&
        card(
          { title: t.documents.bundle, about: t.documents.bundleText, actions: bundle },
          h("div", "padded", h("pre", "formula", "countersign verify FILE.zip")),
        ),
      card(
        { title: t.documents.files },
        list(
          files.items.map((each) => file(desk, each)),
          t.documents.noFiles,
        ),
      ),
    );
  }

  desk.addEventListener("drawn", () => void draw().catch(() => {}));
  await draw();
  return h("div", "scroller", element);
}

/**
 * @param {HTMLElement[]} lines
 * @param {string} none
 */
const list = (lines, none) => (lines.length > 0 ? h("ul", "documents", lines) : h("p", "padded muted", none));

/**
 * @param {string} name
 * @param {...Child} rest
 */
const line = (name, ...rest) => h("li", {}, icon("file"), fileName(name), ...rest);

/**
 * @param {string} href
 * @param {string} name
 */
const download = (href, name) =>
  h("a", { class: "button small", href, download: name, "aria-label": `${t.download} ${name}` }, t.download);

/**
 * @param {Desk} desk
 * @param {string} name
 */
function report(desk, name) {
  const href = API + desk.path + path`/reports/${name}`;
  const opens = /\.(html|pdf)$/.test(name);
  const open = h(
    "a",
    { class: "button small", href, target: "_blank", rel: "noopener", "aria-label": `${t.open} ${name}` },
    t.open,
    icon("open"),
  );
  return line(name, opens && open, download(href, name));
}

/**
 * @param {Desk} desk
 * @param {Api.File} file
 */
function file(desk, { digest, name, bytes, current, view }) {
  const show = () => openSource(desk.id, { file: name, digest, quote: "" });
  return line(
    name,
    !current && tag("quiet", t.documents.replaced),
    h("span", "hint number", fileSize(bytes)),
    view && button(t.documents.view, show, "small"),
    download(API + desk.path + path`/files/${digest}`, name),
  );
}
