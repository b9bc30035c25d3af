// What differs between two versions: their parameters, and then their files line by line.

import { here } from "../lib/address.js";
import { get } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { filters } from "../screens/filters.js";
import { field, select } from "../ui/controls.js";
import { card, disclosure, fileName, table } from "../ui/layout.js";
import { tag } from "../ui/marks.js";
import { empty, load, onRequest } from "../ui/states.js";
import { t } from "../words/index.js";
import { figure } from "./changes.js";
import { numbered } from "./lines.js";
import { apiOf, pastVersions, relaxedNotice, short } from "./parts.js";

/** Stands for no version, so that everything is added. */
const NONE = "none";
const LINES_AT_ONCE = 500;
const MOST_OPEN = 8;

/** @type {import("./frame.js").Tab} */
export async function differenceTab(versions, query) {
  const { live, candidate, history } = versions;
  const words = t.versions.difference;
  const usual = candidate
    ? { from: live?.digest ?? NONE, to: candidate.version.digest }
    : { from: (history.at(-1) ?? { replaces: live }).replaces?.digest ?? NONE, to: live?.digest ?? "" };
  const chosen = (/** @type {"from" | "to"} */ end) => here().query.get(end) ?? usual[end];

  const results = h("div", "stack loose");
  function compare() {
    const [from, to] = [chosen("from"), chosen("to")];
    load(results, async () =>
      report(await get(`${apiOf(versions)}/difference`, { from: from !== NONE && from, to })),
    );
  }
  compare();
  const known = options(versions, query);
  const bar = filters(
    compare,
    field(words.from, select("from", [...known, [NONE, words.nothing]], chosen("from"))),
    field(words.to, select("to", known, chosen("to"))),
  );
  return [bar, results];
}

/**
 * @param {Api.Versions} versions
 * @param {URLSearchParams} query May name the version that a canary takes its prompts from.
 * @returns {[string, string][]}
 */
function options(versions, query) {
  const { candidate, live, shipped } = versions;
  /** @type {Map<string, string>} */
  const titles = new Map();
  /** @type {(version: Api.Version | null | undefined, role: string) => void} */
  const add = (version, role) => {
    if (version && !titles.has(version.digest))
      titles.set(version.digest, `${role} · ${version.version} · ${short(version.digest)}`);
  };
  add(candidate?.version, t.versions.candidate);
  add(live, t.versions.live);
  for (const past of pastVersions(versions))
    add(past, past.release ? t.versions.release(past.release) : t.versions.shipped);
  add(shipped, t.versions.shipped);
  for (const digest of [query.get("from"), query.get("to")])
    if (digest && digest !== NONE && !titles.has(digest)) titles.set(digest, short(digest));
  return [...titles];
}

/** @param {Api.Difference} difference */
function report({ params, relaxed, files }) {
  const words = t.versions.difference;
  if (files.length === 0) return h("div", "card", empty("pass", words.same));
  const value = (/** @type {string | null} */ text) =>
    text === null ? h("span", "muted", t.versions.change.absent) : figure(text);
  /** @type {import("../ui/layout.js").Column<(typeof params)[number]>[]} */
  const columns = [
    { title: t.versions.change.param, kind: "main", cell: ({ name }) => h("code", {}, name) },
    { title: words.from, kind: "main", cell: ({ from }) => value(from) },
    { title: words.to, kind: "main", cell: ({ to }) => h("strong", {}, value(to)) },
  ];
  return [
    relaxedNotice(relaxed),
    params.length > 0 && card({ title: words.params }, table(columns, params)),
    card(
      { title: words.files(files.length) },
      ...files.map((file) => fileDifference(file, files.length <= MOST_OPEN)),
    ),
  ];
}

/**
 * @param {Api.FileChange} file
 * @param {boolean} isOpen
 */
function fileDifference({ path, change, binary, hunks }, isOpen) {
  const words = t.versions.difference;
  const count = (/** @type {string} */ kind) =>
    hunks.reduce((all, { lines }) => all + lines.filter((line) => line.kind === kind).length, 0);
  const summary = [
    fileName(path),
    change !== "changed" && tag("quiet", words.fates[change]),
    !binary &&
      h(
        "span",
        "line-counts",
        h("span", "good", `+${count("added")}`),
        h("span", "bad", `−${count("removed")}`),
      ),
  ];
  const content = () =>
    binary ? h("p", "padded muted", words.binary) : linesFrom(hunks.flatMap(numbered), 0);
  const element = disclosure(summary, content, isOpen);
  element.classList.add("file-difference");
  return element;
}

/**
 * @param {import("./lines.js").Line[]} lines
 * @param {number} start
 * @returns {import("../lib/dom.js").Child}
 */
function linesFrom(lines, start) {
  const end = start + LINES_AT_ONCE;
  /** @param {import("./lines.js").Line} line */
  const row = ({ kind, before, after, parts: [head, changed, tail], opensHunk }) =>
    h(
      "div",
      `diff-line ${kind}${opensHunk ? " opens" : ""}`,
      h("span", { "aria-hidden": true }, before),
      h("span", { "aria-hidden": true }, after),
      h("span", {}, { same: "", removed: "−", added: "+" }[kind]),
      h(
        kind === "same" ? "span" : kind === "added" ? "ins" : "del",
        {},
        head,
        changed && h("mark", {}, changed),
        tail,
      ),
    );
  return [
    h("div", "diff code", lines.slice(start, end).map(row)),
    end < lines.length && onRequest(t.andMore(lines.length - end), async () => linesFrom(lines, end), "rest"),
  ];
}
