// What a place shows while it is empty, loading or has failed.

import { explain, Problem } from "../lib/api.js";
import { fill, h } from "../lib/dom.js";
import { t } from "../words/index.js";
import { button } from "./controls.js";
import { icon } from "./icon.js";

/** @import { Child } from "../lib/dom.js" */

/**
 * @param {import("./icon.js").IconName} shape
 * @param {string} title
 * @param {Child} [text]
 * @param {Child} [action]
 */
export const empty = (shape, title, text, action) =>
  h("div", "empty", icon(shape), h("h2", {}, title), text && h("p", {}, text), action);

export const notFound = () => empty("unknown", t.errors.notFound, t.errors.notFoundText);

const loading = () =>
  h("div", { class: "loading", role: "status", "aria-label": t.loading }, h("i"), h("i"), h("i"));

/**
 * @param {unknown} error
 * @param {() => unknown} retry
 */
export function failure(error, retry) {
  const status = error instanceof Problem ? error.status : undefined;
  if (status === 404) return notFound();
  if (status === 403) return empty("key", t.errors.forbidden, explain(error));
  return empty("doubt", t.errors.failed, explain(error), button(t.retry, retry));
}

/** @type {WeakMap<Element, object>} */
const latest = new WeakMap();

/**
 * Fills a place with what `make` gives. Of several calls for one place, only the last one lands.
 * @template {Element} Place
 * @param {Place} place
 * @param {() => Promise<Child>} make
 */
export function load(place, make) {
  const turn = {};
  latest.set(place, turn);
  if (!place.hasChildNodes()) fill(place, loading());
  place.setAttribute("aria-busy", "true");
  void make()
    .catch((error) => failure(error, () => load(fill(place), make)))
    .then((content) => {
      if (latest.get(place) === turn) fill(place, content).removeAttribute("aria-busy");
    });
  return place;
}

/**
 * A button that gives way to what it fetches.
 * @param {string} label
 * @param {() => Promise<Child>} make
 * @param {string} [kind]
 */
export function onRequest(label, make, kind = "more") {
  const place = h("div", kind);
  return fill(
    place,
    button(label, () => void load(fill(place), make), "small"),
  );
}
