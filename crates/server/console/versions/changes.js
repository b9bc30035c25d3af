// How a change to a run's result is written, for impact and shadow rounds alike.

import { h } from "../lib/dom.js";
import { grouped } from "../lib/numbers.js";
import { icon } from "../ui/icon.js";
import { byline } from "../ui/layout.js";
import { stateTag, tag } from "../ui/marks.js";
import { t, wordFor } from "../words/index.js";
import { becomes, codes } from "./parts.js";

const RESULTS = ["pass", "fail", "not_applicable", "not_checked"];
const UNKNOWNS = ["missing", "undefined", "unsettled", "empty"];

/**
 * A value comes as text, with no type. Four digits may well be a year or a code, so they stay as they are.
 * @param {string} text
 */
export const figure = (text) => (/^-?\d{5}/.test(text) ? grouped(text) : text);

/**
 * @param {Api.Change} change
 * @param {"from" | "to"} end
 */
function side(change, end) {
  const [text, words] = [change[end], t.versions.change];
  if (text === null) return h("span", "muted", words.absent);
  if (change.subject === "check" && RESULTS.includes(text)) return stateTag(text);
  if (UNKNOWNS.includes(text)) return h("span", "muted", wordFor(words.values, text));
  /** @type {Record<string, string>} */
  const own =
    change.subject === "output"
      ? { true: t.yes, false: t.no, ...Object.fromEntries(RESULTS.map((it) => [it, wordFor(t.states, it)])) }
      : { ...t.states, ...words.values };
  const word = change.titles[end] ?? (Object.hasOwn(own, text) ? own[text] : figure(text));
  return h("span", { class: "number value", title: text }, word);
}

/** @param {Api.Change} change */
export const move = (change) => becomes(side(change, "from"), side(change, "to"));

/** @param {Api.Change} change */
export const placeName = ({ subject, path, titles }) =>
  subject === "status" ? t.status : (titles.path ?? path);

/**
 * A part is titled by its last name alone, so a ratio's points would pass for the ratio.
 * @param {Api.Change} change
 */
export const partPath = ({ subject, path }) => subject === "output" && /[.[]/.test(path) && path;

/** @param {Api.Change} change */
function placeLabel(change) {
  const part = partPath(change);
  return h("span", { title: change.path }, placeName(change), part && [" ", h("code", "muted", part)]);
}

/** @param {Api.Change} change */
const redLineTag = (change) => change.crosses_red_line && tag("bad", icon("fail"), t.versions.change.redLine);

/** @param {Api.ChangedPlace} place */
export function movesOf({ example, moves }) {
  if (moves.length === 0)
    return h(
      "div",
      "inline",
      move(example),
      h("span", "hint", t.versions.impact.various),
      redLineTag(example),
    );
  return moves.map(({ change, runs }) =>
    h(
      "div",
      "inline",
      move(change),
      moves.length > 1 && h("span", "hint", `× ${grouped(runs)}`),
      redLineTag(change),
    ),
  );
}

/**
 * The step, rule and parameters through which it came.
 * @param {Api.Change} change
 */
export const through = ({ step, rule, params, titles }) =>
  byline(
    titles.step ?? step,
    rule && h("code", {}, rule),
    params.length > 0 && [t.versions.change.param, " ", ...codes(params)],
  );

/** @param {Api.Change} change */
export const changeLine = (change) =>
  h("li", {}, placeLabel(change), h("span", "inline", move(change), redLineTag(change)));

/** @param {Api.ChangedPlace} place */
export const placeSummary = ({ example, runs, moves }) =>
  h(
    "li",
    {},
    placeLabel(example),
    h("span", "inline", moves.length === 1 && move(example), h("span", "hint", t.versions.impact.runs(runs))),
  );

/** @param {Api.Lack} lack */
export const lackLine = ({ step, need, tool }) =>
  h(
    "li",
    {},
    h("code", {}, step),
    h("span", "muted", wordFor(t.versions.change.needs, need), tool && [t.colon, h("code", {}, tool)]),
  );
