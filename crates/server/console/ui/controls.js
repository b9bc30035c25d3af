// Buttons, fields and forms.

import { explain } from "../lib/api.js";
import { fill, freshId, h } from "../lib/dom.js";
import { t } from "../words/index.js";
import { icon } from "./icon.js";
import { notice } from "./marks.js";

/** @import { Attributes, Child } from "../lib/dom.js" */

/**
 * @param {Child} label
 * @param {(event: MouseEvent) => void} onclick
 * @param {string} [kind] Any of `primary`, `danger`, `plain` and `small`.
 */
export const button = (label, onclick, kind = "") =>
  h("button", { type: "button", class: `button ${kind}`, onclick }, label);

/**
 * @param {import("./icon.js").IconName} shape
 * @param {string} label
 * @param {() => void} onclick
 */
export const iconButton = (shape, label, onclick) =>
  h(
    "button",
    { type: "button", class: "button plain square", title: label, "aria-label": label, onclick },
    icon(shape),
  );

/**
 * @param {Child} label
 * @param {string} [kind]
 */
export const submitButton = (label, kind = "primary") =>
  h("button", { type: "submit", class: `button ${kind}` }, label);

/**
 * Names the key that presses a button. A button with words shows it too.
 * @param {string} key
 * @param {HTMLButtonElement} element
 */
export function keyed(key, element) {
  element.setAttribute("aria-keyshortcuts", key);
  if (element.textContent) element.append(h("kbd", { "aria-hidden": true }, key.toUpperCase()));
  return element;
}

/**
 * @param {Child} label
 * @param {HTMLElement} control
 * @param {Child} [hint]
 */
export function field(label, control, hint) {
  control.id = freshId();
  const help = hint && h("p", { class: "hint", id: freshId() }, hint);
  if (help) control.setAttribute("aria-describedby", help.id);
  return h("div", "field", h("label", { for: control.id }, label), control, help);
}

/**
 * @param {string} name
 * @param {Attributes} [attributes]
 */
export const input = (name, attributes = {}) =>
  h("input", { name, type: "text", autocomplete: "off", spellcheck: "false", ...attributes });

/**
 * @param {string} name
 * @param {"current-password" | "new-password" | "off"} autocomplete
 */
export const secretInput = (name, autocomplete) =>
  input(name, { type: "password", required: true, autocomplete });

/**
 * @param {string} name
 * @param {[value: string, label: string][]} options
 * @param {string | null} [chosen]
 */
export const select = (name, options, chosen) =>
  h(
    "select",
    { name },
    options.map(([value, label]) => h("option", { value, selected: value === chosen }, label)),
  );

/**
 * A checkbox, or with `type: "radio"` one of several choices.
 * @param {Child} label
 * @param {Attributes} attributes
 */
export const choice = (label, attributes) =>
  h("label", "choice", h("input", { type: "checkbox", ...attributes }), h("span", {}, label));

/** A new passphrase, typed twice. The form gives it as `passphrase`. */
export function newPassphrase(label = t.passphrase) {
  const [first, second] = [secretInput("passphrase", "new-password"), secretInput("again", "new-password")];
  const compare = () => second.setCustomValidity(first.value === second.value ? "" : t.entry.differs);
  for (const each of [first, second]) each.addEventListener("input", compare);
  return [field(label, first, t.entry.passphraseHint), field(t.entry.again, second)];
}

/**
 * A form that is sent once at a time, and shows a refusal above its last child.
 * @param {(text: (name: string) => string, data: FormData) => Promise<unknown>} send
 * @param {...Child} children
 */
export function form(send, ...children) {
  const refusal = h("div", "refusal");
  const element = h("form", { class: "form", method: "post", onsubmit }, ...children);
  element.insertBefore(refusal, element.lastChild);

  /** @param {SubmitEvent} event */
  async function onsubmit(event) {
    event.preventDefault();
    if (element.hasAttribute("aria-busy")) return;
    const data = new FormData(element);
    element.setAttribute("aria-busy", "true");
    fill(refusal);
    try {
      await send((name) => String(data.get(name) ?? ""), data);
    } catch (error) {
      fill(refusal, notice("bad", explain(error))).scrollIntoView({ block: "nearest" });
      /** @type {HTMLInputElement | null} */ (element.querySelector("[type=password]"))?.select();
    } finally {
      element.removeAttribute("aria-busy");
    }
  }
  return element;
}

/**
 * A secret or a link that is shown once, with a way to copy it.
 * @param {string} label
 * @param {string} value
 */
export function copyable(label, value) {
  const box = input("copy", { value, readonly: true, class: "code" });
  const copy = button([icon("copy"), t.copy], async () => {
    box.select();
    // Browsers keep the clipboard from pages that are neither local nor under TLS. The text stays selected.
    if (!isSecureContext) return;
    await navigator.clipboard.writeText(value);
    fill(copy, icon("check"), t.copied);
  });
  return h("div", "copyable", field(label, box), copy);
}
