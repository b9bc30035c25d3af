// What stands beside the chosen item: the places that it was read from, or else how it was worked out.

import { openSource, placeOf, sourceView } from "../evidence/source.js";
import { fetchWhy, whyTree } from "../evidence/why.js";
import { path } from "../lib/address.js";
import { get } from "../lib/api.js";
import { fill, h } from "../lib/dom.js";
import { button } from "../ui/controls.js";
import { icon } from "../ui/icon.js";
import { empty, load } from "../ui/states.js";
import { t } from "../words/index.js";

/**
 * @param {import("../run/desk.js").Desk} desk
 * @param {Api.Item | undefined} item
 */
export function evidenceOf({ id }, item) {
  const sources = item ? sourcesOf(item) : [];
  if (sources.length > 0) return sourceTabs(id, sources);
  if (!item?.path) return empty("file", t.why.noSource);
  return load(h("div", "evidence"), async () => {
    const named = await filesNamedBy(id, item);
    if (named.length > 0) return sourceTabs(id, named);
    const tree = whyTree(id, await fetchWhy(id, item.path), (source) => openSource(id, source));
    return [
      h("div", "toolbar", h("span", "file-name", icon("why"), t.why.workings)),
      h("div", "why-pane", tree),
    ];
  });
}

/**
 * An item about whole files, such as an account and its statements, has them for its title or in a detail.
 * @param {string} run
 * @param {Api.Item} item
 * @returns {Promise<Api.Source[]>}
 */
async function filesNamedBy(run, { title, details }) {
  const names = [title, ...details.flatMap(({ shown }) => shown.split(/; |；/))];
  /** @type {{items: Api.File[]}} */
  const { items } = await get(path`/runs/${run}/files`);
  return items
    .filter(({ name, current, view }) => current && view && names.includes(name))
    .map(({ name, digest }) => ({ file: name, digest, quote: "" }));
}

/**
 * Its own and its details', each place once.
 * @param {Api.Item} item
 * @returns {Api.Source[]}
 */
function sourcesOf({ sources, details }) {
  const all = [
    ...sources,
    ...details.flatMap(({ title, sources }) =>
      sources.map((source) => ({ ...source, of: source.of ? `${title} · ${source.of}` : title })),
    ),
  ];
  const keys = all.map(({ digest, page, box, cell, paragraph, line }) =>
    String([digest, page, box, cell, paragraph, line]),
  );
  return all.filter((_, index) => keys.indexOf(keys[index] ?? "") === index);
}

/**
 * @param {string} run
 * @param {Api.Source[]} sources
 */
function sourceTabs(run, sources) {
  const view = h("div", "evidence");
  const spansFiles = new Set(sources.map(({ digest }) => digest)).size > 1;
  const tabs = sources.map((source, index) => {
    const place = placeOf(source);
    const label = [
      source.of && h("span", "clipped", source.of),
      (spansFiles || !place) && h("span", source.of ? "clipped muted" : "clipped", source.file),
      place && h("span", source.of ? "muted" : "", place),
    ];
    return button(label, () => show(index), "small");
  });

  /** @param {number} chosen */
  function show(chosen) {
    for (const [index, tab] of tabs.entries()) {
      tab.setAttribute("aria-pressed", String(index === chosen));
      tab.ariaKeyShortcuts = index === (chosen + 1) % tabs.length ? "]" : null;
    }
    const source = sources[chosen];
    fill(view, source && sourceView(run, source));
  }

  show(0);
  return [sources.length > 1 && h("div", "source-tabs", tabs), view];
}
