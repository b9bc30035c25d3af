// What the screens on versions share: addresses, and how a version, a signature and a change of value are written.

import { link, path } from "../lib/address.js";
import { h } from "../lib/dom.js";
import { relativeTime } from "../lib/time.js";
import { icon } from "../ui/icon.js";
import { byline, table } from "../ui/layout.js";
import { notice, tag } from "../ui/marks.js";
import { t } from "../words/index.js";

/** @import { Child } from "../lib/dom.js" */

const DIGITS = 8;

/** @param {string} digest */
export const short = (digest) => digest.slice(0, DIGITS);

/** @param {{pack: string}} versions */
export const apiOf = ({ pack }) => path`/packs/${pack}`;

/**
 * @param {{pack: string}} versions
 * @param {string} [tab]
 * @param {import("../lib/address.js").Query} [query]
 */
export const addressOf = ({ pack }, tab, query) =>
  link(path`/versions/${pack}` + (tab ? `/${tab}` : ""), query);

/**
 * Authors need not raise the number, so the digest is always beside it.
 * @param {Api.Version} version
 */
export const versionName = ({ version, digest }) =>
  h(
    "span",
    "version",
    h("strong", {}, version),
    " ",
    h("code", { class: "muted", title: digest }, short(digest)),
  );

/**
 * @param {Child} from
 * @param {Child} to
 */
export const becomes = (from, to) =>
  h(
    "span",
    "becomes",
    from,
    h("span", { class: "muted", role: "img", "aria-label": t.versions.becomes }, "→"),
    to,
  );

/** @param {Api.Signed} signed */
export const signedLine = ({ by, at, reason }) => byline(by, relativeTime(at), reason && h("q", {}, reason));

/**
 * On a phone, its `below` columns go under the rest of their row. A signer needs them there too.
 * @template Row
 * @param {import("../ui/layout.js").Column<Row>[]} columns
 * @param {Row[]} rows
 */
export function stackedTable(columns, rows) {
  const element = table(columns, rows);
  element.classList.add("stacked");
  return element;
}

/** @param {string[]} names */
export const codes = (names) => names.map((name, place) => [place > 0 && t.comma, h("code", {}, name)]);

/** @param {string[]} keys */
export const relaxedNotice = (keys) =>
  keys.length > 0 && notice("warn", h("span", {}, t.versions.relaxed, t.colon, codes(keys)));

/** @param {string} words */
export const command = (words) => h("pre", "formula", `countersign ${words}`);

/** @param {Api.Candidate} candidate */
export function candidateTag({ stale, evidence, promotable, gates }) {
  const words = t.versions.standings;
  if (stale) return tag("warn", icon("doubt"), words.stale);
  if (!evidence) return tag("warn", icon("unknown"), words.unassessed);
  if (!promotable) return tag("bad", icon("fail"), words.blocked);
  if (gates.some(({ waivable }) => waivable)) return tag("warn", icon("unknown"), words.waivable);
  return tag("good", icon("pass"), words.ready);
}

/**
 * Each version that has been live, the most recent first, with repeats.
 * @param {Api.Versions} versions
 */
export const pastVersions = ({ history }) =>
  history.toReversed().flatMap(({ version, replaces }) => (replaces ? [version, replaces] : [version]));
