// Starting a run: choose a pack, drop the files, fill in what it takes.

import { go, link, path } from "../lib/address.js";
import { Problem, upload } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { grouped } from "../lib/numbers.js";
import { packs } from "../lib/packs.js";
import { me } from "../lib/session.js";
import { field, form, input, select, submitButton } from "../ui/controls.js";
import { dropzone } from "../ui/dropzone.js";
import { inputs } from "../ui/inputs.js";
import { card, disclosure, page } from "../ui/layout.js";
import { notice } from "../ui/marks.js";
import { t } from "../words/index.js";

/** @import { Child } from "../lib/dom.js" */

/** @typedef {{element: Child, addTo: (body: FormData) => void}} Part */

/** How many optional inputs stand in view. A pack lists the most needed first. */
const IN_VIEW = { withFiles: 3, alone: 9 };

/** @type {import("../router.js").Screen} */
export async function startScreen({ query }) {
  const all = await packs();
  const pack =
    all.find(({ name }) => name === query.get("pack")) ??
    all.find(({ name }) => name === localStorage.getItem("pack")) ??
    all[0];
  const isBatch = Boolean(pack?.takes_rows) && query.has("rows");
  /** @type {(label: Child, isCurrent: boolean, query: import("../lib/address.js").Query) => HTMLElement} */
  const option = (label, isCurrent, query) =>
    h("a", { href: link("/start", query), "aria-current": isCurrent ? "page" : null }, label);
  const choices = all.map((each) =>
    option([h("strong", {}, each.title), h("code", "muted", `${each.name} ${each.version}`)], each === pack, {
      pack: each.name,
    }),
  );
  return page(
    { title: t.start.title, narrow: true },
    h("nav", { class: "packs", "aria-label": t.pack }, choices),
    pack?.takes_rows &&
      h(
        "nav",
        "pills",
        option(t.start.one, !isBatch, { pack: pack.name }),
        option(t.start.rows, isBatch, { pack: pack.name, rows: 1 }),
      ),
    pack && submission(pack, isBatch),
  );
}

/**
 * @param {Api.Pack} pack
 * @param {boolean} isBatch
 */
function submission(pack, isBatch) {
  const offered = pack.inputs.filter(({ reference }) => !reference);
  const [main, more] = isBatch ? batchParts(offered) : singleParts(offered);
  const progress = h("progress", { hidden: true, "aria-label": t.start.uploading });
  // It lasts as long as the form is unchanged, so sending again after a lost reply starts no second run.
  let sent = { content: "", key: "" };

  const element = form(
    async (_, data) => {
      const body = new FormData();
      body.append("pack", pack.name);
      for (const name of ["team", "model"])
        if (data.has(`run.${name}`)) body.append(name, String(data.get(`run.${name}`)));
      for (const part of [main, more]) part.addTo(body);
      const content = JSON.stringify(
        [...body].map(([name, value]) =>
          value instanceof File ? [name, value.name, value.size, value.lastModified] : [name, value],
        ),
      );
      if (content !== sent.content)
        sent = { content, key: crypto.getRandomValues(new BigUint64Array(2)).join("-") };
      const reply = await upload(isBatch ? "/batches" : "/runs", body, progress, sent.key);
      localStorage.setItem("pack", pack.name);
      if (isBatch) element.replaceWith(batchResult(pack, reply));
      else go(link(path`/runs/${reply.run}`));
    },
    h("div", "card", h("div", "padded stack loose", main.element, settings(pack)), more.element),
    references(pack),
    progress,
    h("div", "actions end", submitButton(isBatch ? t.start.actionRows : t.start.action)),
  );
  return element;
}

/**
 * @param {Api.Field[]} offered
 * @returns {[Part, Part]}
 */
function singleParts(offered) {
  const first = offered.find(({ kind, required }) => kind === "file" && required);
  const zone = first && dropzone({ label: first.title, hint: first.about, single: !first.many });
  const rest = offered.filter((each) => each !== first);
  const few = first ? IN_VIEW.withFiles : IN_VIEW.alone;
  const firstFile = offered.find(({ kind }) => kind === "file");
  const near = rest.filter((each, index) => each.required || index < few || each === firstFile);
  const [shown, folded] = [inputs(near), inputs(rest.filter((each) => !near.includes(each)))];

  /** @param {FormData} body */
  function addTo(body) {
    if (zone?.files().length === 0) throw new Problem(422, "no_files", "");
    for (const file of zone?.files() ?? []) body.append(`file:${first?.name}`, file, file.name);
    shown.addTo(body);
  }

  const count = rest.length - near.length;
  const fold =
    count > 0 && disclosure([t.start.more, h("span", "hint", t.start.optional(count))], () => folded.element);
  return [
    { element: [zone?.element, shown.element], addTo },
    { element: fold, addTo: folded.addTo },
  ];
}

/**
 * @param {Api.Field[]} offered
 * @returns {[Part, Part]}
 */
function batchParts(offered) {
  const zone = dropzone({ label: t.start.table, hint: t.start.tableHint, single: true });
  const typed = offered.filter(({ kind }) => kind !== "file");
  const columns = typed.map(({ name, title }) => ({
    name,
    title,
    box: input(`column.${name}`, { placeholder: name }),
  }));
  const defaults = inputs(typed);
  const dates = select("dates", [
    ["", t.start.asShown],
    ["dmy", "31/12/2026"],
    ["mdy", "12/31/2026"],
  ]);
  const decimals = select("decimals", [
    ["", t.start.asShown],
    ["point", "1,250.50"],
    ["comma", "1.250,50"],
  ]);

  /** @param {FormData} body */
  function addTo(body) {
    const [table] = zone.files();
    if (!table) throw new Problem(422, "no_files", "");
    body.append("table", table, table.name);
    for (const { name, value } of [dates, decimals]) if (value) body.append(name, value);
    for (const { name, box } of columns)
      if (box.value.trim()) body.append("map", `${name}=${box.value.trim()}`);
  }

  const folds = [
    disclosure([t.start.columns, h("span", "hint", t.start.columnsHint)], () =>
      h(
        "div",
        "fields",
        columns.map(({ title, box }) => field(title, box)),
      ),
    ),
    disclosure([t.start.defaults, h("span", "hint", t.start.defaultsHint)], () => defaults.element),
  ];
  const notation = h("div", "fields", field(t.start.dates, dates), field(t.start.decimals, decimals));
  return [
    { element: [zone.element, notation], addTo },
    { element: folds, addTo: defaults.addTo },
  ];
}

/**
 * The team and the model, where there is a choice.
 * @param {Api.Pack} pack
 */
function settings({ models }) {
  const { teams } = me();
  const fields = [
    teams.length > 1 &&
      field(
        t.team,
        select(
          "run.team",
          teams.map((team) => [team, team]),
        ),
      ),
    models.length > 1 &&
      field(
        t.start.model,
        select(
          "run.model",
          models.map((model) => [model, model === "none" ? t.start.noModel : model]),
        ),
      ),
  ].filter(Boolean);
  return fields.length > 0 && h("div", "fields", fields);
}

/** @param {Api.Pack} pack */
function references({ inputs: all }) {
  const titles = (/** @type {boolean} */ isProvided) =>
    all
      .filter(({ kind, reference, provided }) => kind === "file" && reference && provided === isProvided)
      .map(({ title }) => title)
      .join(t.comma);
  const [provided, lacking] = [titles(true), titles(false)];
  return (
    (provided || lacking) &&
    h("p", "hint", provided && t.start.provided(provided), " ", lacking && t.start.lacking(lacking))
  );
}

/**
 * @param {Api.Pack} pack
 * @param {{rows: number, columns: string[], left_out: string[]}} reply
 */
function batchResult(pack, { rows, columns, left_out }) {
  const titles = columns.map((name) => pack.inputs.find((each) => each.name === name)?.title ?? name);
  const actions = h(
    "a",
    { class: "button primary", href: link("/runs", { pack: pack.name, mine: true }) },
    t.start.seeRuns,
  );
  const omitted =
    left_out.length > 0 &&
    h("div", "padded", notice("warn", h("strong", {}, t.start.leftOut), left_out.join("\n")));
  return card(
    { title: t.start.started(grouped(rows)), about: t.start.columnsRead(titles.join(t.comma)), actions },
    omitted,
  );
}
