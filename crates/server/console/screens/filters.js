// A row of filters whose state is the address.

import { remember } from "../lib/address.js";
import { h } from "../lib/dom.js";
import { field, select } from "../ui/controls.js";
import { t } from "../words/index.js";

/**
 * @param {() => void} onchange
 * @param {...import("../lib/dom.js").Child} controls Each is kept in the address under its name.
 */
export function filters(onchange, ...controls) {
  const element = h(
    "form",
    { class: "filters", role: "search", onsubmit: (event) => event.preventDefault() },
    ...controls,
  );
  element.addEventListener("change", ({ target }) => {
    const { name } = /** @type {HTMLInputElement} */ (target);
    remember({ [name]: String(new FormData(element).get(name) ?? "") });
    onchange();
  });
  return element;
}

/**
 * @param {string} label
 * @param {string} name
 * @param {[string, string][]} options
 * @param {URLSearchParams} query
 */
export const anyOf = (label, name, options, query) =>
  field(label, select(name, [["", t.all], ...options], query.get(name)));

/**
 * @param {Api.Pack[]} packs
 * @param {URLSearchParams} query
 */
export const anyPack = (packs, query) =>
  anyOf(
    t.pack,
    "pack",
    packs.map(({ name, title }) => [name, title]),
    query,
  );
