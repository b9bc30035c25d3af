// States, each with a shape and a word as well as a colour.

import { h } from "../lib/dom.js";
import { t, wordFor } from "../words/index.js";
import { icon } from "./icon.js";

/** @import { Child } from "../lib/dom.js" */
/** @import { IconName } from "./icon.js" */
/** @typedef {"good" | "bad" | "warn" | "busy" | "quiet" | "model"} Tone */

/** @type {Record<string, [Tone, IconName]>} */
const LOOKS = {
  completed: ["good", "pass"],
  finished: ["good", "pass"],
  pass: ["good", "pass"],
  approve: ["good", "pass"],
  active: ["good", "pass"],
  failed: ["bad", "fail"],
  fail: ["bad", "fail"],
  reject: ["bad", "fail"],
  waiting: ["warn", "waiting"],
  missing: ["warn", "unknown"],
  not_checked: ["warn", "unknown"],
  running: ["busy", "running"],
  pending: ["quiet", "ring"],
  stopped: ["quiet", "stopped"],
  skipped: ["quiet", "skipped"],
  not_applicable: ["quiet", "skipped"],
};

/** @type {Record<Api.Tone, [Tone, IconName]>} */
const TONES = {
  good: ["good", "pass"],
  warn: ["warn", "doubt"],
  bad: ["bad", "fail"],
  plain: ["quiet", "ring"],
};

/**
 * @param {string | Api.Term} state One of the runtime's own, or a pack's, which comes with its word and tone.
 * @returns {{tone: Tone, shape: IconName, word: string}}
 */
export function look(state) {
  const isOwn = typeof state === "string";
  const [tone, shape] = isOwn ? (LOOKS[state] ?? TONES.plain) : TONES[state.tone];
  if (isOwn) return { tone, shape, word: wordFor(t.states, state) };
  return { tone, shape: LOOKS[state.name]?.[1] ?? shape, word: state.title };
}

/**
 * @param {Tone} tone
 * @param {...Child} children
 */
export const tag = (tone, ...children) => h("span", `tag ${tone}`, ...children);

/** @param {string | Api.Term} state */
export function stateTag(state) {
  const { tone, shape, word } = look(state);
  return tag(tone, icon(shape), word);
}

/**
 * The shape alone, for dense lists. The word is on hover, and is read aloud.
 * @param {string | Api.Term} state
 */
export function stateMark(state) {
  const { tone, shape, word } = look(state);
  return h("span", { class: `mark ${tone}`, role: "img", title: word, "aria-label": word }, icon(shape));
}

/** @param {string} [words] */
export const modelTag = (words = t.model.tag) => tag("model", icon("model"), words);

/**
 * Text that a model wrote. It is shown in no other way.
 * @param {...Child} children
 */
export const modelText = (...children) =>
  h("div", "model-text", modelTag(t.model.wrote), h("div", "prose", ...children));

/**
 * @param {Tone} tone
 * @param {...Child} children
 */
export function notice(tone, ...children) {
  /** @type {Record<Tone, IconName>} */
  const shapes = { good: "pass", bad: "fail", warn: "doubt", busy: "info", quiet: "info", model: "model" };
  const role = tone === "bad" ? "alert" : "status";
  return h(
    "div",
    { class: `notice ${tone}`, role },
    icon(shapes[tone]),
    h("div", "notice-body", ...children),
  );
}
