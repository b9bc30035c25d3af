// What differed in the rounds on one run, and giving a workbook for a new round.

import { path, redraw } from "../lib/address.js";
import { get, Problem, upload } from "../lib/api.js";
import { fill, h } from "../lib/dom.js";
import { grouped } from "../lib/numbers.js";
import { exactTime } from "../lib/time.js";
import { field, select } from "../ui/controls.js";
import { dialog, formDialog, toast } from "../ui/dialog.js";
import { dropzone } from "../ui/dropzone.js";
import { byline, table } from "../ui/layout.js";
import { notice, stateTag } from "../ui/marks.js";
import { load, onRequest } from "../ui/states.js";
import { t, wordFor } from "../words/index.js";
import { figure, lackLine, move, placeName, through } from "./changes.js";
import { stackedTable } from "./parts.js";

/** @import { Column } from "../ui/layout.js" */

const ROWS_AT_FIRST = 100;
const MOST_RUNS = 200;

/** @type {Record<Api.RoundVerdict, Api.Tone>} */
const TONES = { clean: "good", differs: "bad", incomplete: "warn", empty: "plain" };

/** @type {(verdict: Api.RoundVerdict) => Api.Term} */
export const verdictTerm = (verdict) => ({
  name: verdict,
  title: t.versions.shadow.verdicts[verdict],
  tone: TONES[verdict],
});

/**
 * @param {string} run
 * @param {string} title
 */
export function openRounds(run, title) {
  const content = load(h("div", "stack loose"), async () => {
    /** @type {Api.Page<Api.DetailedRound>} */
    const { items } = await get(path`/runs/${run}/shadow`);
    return items.toReversed().map(roundSection);
  });
  dialog(title || run, content, "wide").classList.add("rounds");
}

/** @param {Api.DetailedRound} round */
function roundSection({ against, at, verdict, compared, workbook, by, worded, cells, lacks, obstacle }) {
  const words = t.versions.shadow;
  return h(
    "section",
    "stack",
    h(
      "div",
      {},
      h("div", "inline", h("h3", {}, words.against[against]), stateTag(verdictTerm(verdict))),
      byline(workbook?.name, by?.name, exactTime(at), `${words.compared} ${grouped(compared)}`),
    ),
    obstacle && notice("warn", obstacle),
    lacks.length > 0 && h("ul", "changes", lacks.map(lackLine)),
    worded.length > 0 && longTable(changeColumns(), worded, stackedTable),
    cells.length > 0 && longTable(cellColumns(), cells),
  );
}

/**
 * @template Row
 * @param {Column<Row>[]} columns
 * @param {Row[]} rows
 * @param {typeof table} [draw]
 */
function longTable(columns, rows, draw = table) {
  const place = h("div", "card");
  const all = async () => void fill(place, draw(columns, rows));
  const rest = rows.length - ROWS_AT_FIRST;
  return fill(
    place,
    draw(columns, rows.slice(0, ROWS_AT_FIRST)),
    rest > 0 && onRequest(t.andMore(rest), all),
  );
}

/** @returns {Column<Api.Change>[]} */
const changeColumns = () => [
  {
    title: t.versions.change.what,
    kind: "main",
    cell: (change) => [placeName(change), byline(h("code", {}, change.path))],
  },
  { title: t.versions.change.how, cell: move },
  { title: t.versions.change.through, kind: "below", cell: through },
];

/** @returns {Column<Api.ComparedCell>[]} */
function cellColumns() {
  const words = t.versions.shadow;
  const shown = (/** @type {string | null} */ text) => (text === null ? "—" : figure(text));
  return [
    {
      title: words.cell,
      kind: "main",
      cell: ({ key, result, places }) => [
        h("code", {}, key),
        byline(wordFor(words.cells, result), ...places),
      ],
    },
    { title: t.versions.candidate, kind: "number", cell: ({ candidate }) => shown(candidate) },
    { title: words.upload.file, kind: "number", cell: ({ workbook }) => shown(workbook) },
    { title: words.difference, kind: "number", cell: ({ difference }) => h("strong", {}, shown(difference)) },
  ];
}

/** @param {Api.Versions} versions */
export function compareWorkbook({ pack }) {
  const words = t.versions.shadow.upload;
  const zone = dropzone({ label: words.file, single: true, compact: true });
  const progress = h("progress", { hidden: true, "aria-label": words.file });
  const choice = load(h("div"), async () => {
    /** @type {Api.Page<Api.Listing>} */
    const { items } = await get("/runs", { pack, limit: MOST_RUNS });
    const rested = items.filter(({ status }) => status !== "running");
    const runs = select("run", [
      ["", ""],
      ...rested.map(({ run, title }) => /** @type {[string, string]} */ ([run, `${title} · ${run}`])),
    ]);
    runs.required = true;
    return field(t.runs.run, runs);
  });
  formDialog(
    { ...words, wide: true },
    async (text) => {
      const [file] = zone.files();
      if (!file || !text("run")) throw new Problem(422, file ? "nothing_given" : "no_files", "");
      const body = new FormData();
      body.append("workbook", file, file.name);
      /** @type {Api.Round} */
      const { verdict } = await upload(path`/runs/${text("run")}/workbooks`, body, progress);
      toast(words.done(t.versions.shadow.verdicts[verdict]));
      redraw();
    },
    h("p", {}, words.text),
    choice,
    zone.element,
    progress,
  );
}
