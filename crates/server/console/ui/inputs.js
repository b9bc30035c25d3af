// A pack's inputs as a form: for starting a run, supplying a gate and correcting a value.

import { h } from "../lib/dom.js";
import { t } from "../words/index.js";
import { field, input, select } from "./controls.js";
import { dropzone } from "./dropzone.js";
import { withNames } from "./layout.js";

/** More fields than this are searched rather than read. */
const MOST_TO_READ = 16;

/**
 * A control for anything but a file. Numbers are typed as text, so that the server reads the very digits.
 * @param {Api.Field} wanted
 * @param {string} [value]
 */
export function control({ name, kind, many, choices }, value = "") {
  if (many) return h("textarea", { name, rows: 2, placeholder: t.start.onePerLine }, value);
  if (kind === "choice") return select(name, [["", "—"], ...choices.map(option)], value);
  if (kind === "boolean")
    return select(
      name,
      [
        ["", "—"],
        ["true", t.yes],
        ["false", t.no],
      ],
      value,
    );
  return input(name, {
    value,
    type: kind === "date" ? "date" : "text",
    class: kind === "number" ? "number" : null,
  });
}

/**
 * @param {Api.Term} term
 * @returns {[string, string]}
 */
const option = (term) => [term.name, term.title];

/**
 * @param {Api.Field[]} wanted
 * @returns {{element: HTMLElement, addTo: (body: FormData) => void}}
 */
export function inputs(wanted) {
  const typed = wanted.filter(({ kind }) => kind !== "file").map((each) => ({ ...each, box: control(each) }));
  const zones = wanted
    .filter(({ kind }) => kind === "file")
    .map(({ name, title, about, many }) => ({
      name,
      ...dropzone({ label: title, hint: about, single: !many, compact: true }),
    }));
  for (const { box, required } of typed) box.required = required;

  /** @param {FormData} body */
  function addTo(body) {
    for (const { name, box } of typed) {
      const lines = box.value.split("\n").map((line) => line.trim());
      for (const line of lines.filter(Boolean)) body.append("set", `${name}=${line}`);
    }
    for (const { name, files } of zones) {
      for (const file of files()) body.append(`file:${name}`, file, file.name);
    }
  }

  const fields = typed.map(({ title, box, about }) => field(title, box, about && withNames(about)));
  const element = h(
    "div",
    "stack",
    fields.length > MOST_TO_READ && finder(fields),
    fields.length > 0 && h("div", "fields", fields),
    zones.map((zone) => zone.element),
  );
  return { element, addTo };
}

/**
 * Narrows fields to those that mention some words. One that is filled in stays in view, since it will be sent.
 * @param {HTMLElement[]} fields
 */
function finder(fields) {
  const box = h("input", {
    type: "search",
    placeholder: t.start.find,
    "aria-label": t.start.find,
    onkeydown: (/** @type {KeyboardEvent} */ event) => event.key === "Enter" && event.preventDefault(),
  });
  box.addEventListener("input", () => {
    const words = box.value.trim().toLowerCase();
    for (const each of fields) {
      const control = /** @type {HTMLInputElement | null} */ (each.querySelector("[name]"));
      each.hidden = !control?.value && !`${control?.name} ${each.textContent}`.toLowerCase().includes(words);
    }
  });
  return box;
}
