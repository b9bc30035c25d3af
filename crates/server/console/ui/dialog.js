// Modal dialogs, which are sheets on a phone, and passing messages.

import { freshId, h } from "../lib/dom.js";
import { t } from "../words/index.js";
import { button, form, iconButton, submitButton } from "./controls.js";
import { icon } from "./icon.js";

/** @import { Child } from "../lib/dom.js" */

const TOAST_MS = 4000;

/**
 * Opens at once. Closing it removes it, and with it whatever was typed.
 * @param {Child} title
 * @param {Child} content
 * @param {"" | "wide" | "drawer"} [kind]
 */
export function dialog(title, content, kind = "") {
  const id = freshId();
  const element = h(
    "dialog",
    { class: kind, "aria-labelledby": id, onclose: () => element.remove() },
    h("h2", { id, tabindex: -1 }, title),
    h("div", "dialog-body", content),
    iconButton("close", t.close, () => element.close()),
  );
  document.body.append(element);
  element.showModal();
  // The first field if it is one to type in. Focus never lands on a choice, where a stray key would make it.
  const first = element.querySelector("input, textarea, select");
  const target = first?.matches(":not([type=radio], [type=checkbox])") ? first : element.firstChild;
  /** @type {HTMLElement} */ (target).focus();
  return element;
}

/**
 * A dialog around a form. It closes once `send` has succeeded.
 * @param {{title: string, action: string, kind?: "primary" | "danger", wide?: boolean}} about
 * @param {Parameters<typeof form>[0]} send
 * @param {...Child} children
 */
export function formDialog({ title, action, kind, wide }, send, ...children) {
  const cancel = button(t.cancel, () => element.close());
  const content = form(
    async (text, data) => {
      await send(text, data);
      element.close();
    },
    ...children,
    h("div", "actions", cancel, submitButton(action, kind)),
  );
  const element = dialog(title, content, wide ? "wide" : "");
  return element;
}

export function closeDialogs() {
  for (const open of document.querySelectorAll("dialog")) open.remove();
}

/** It is in the page from the start, since only changes to a live region are read aloud. */
export const toasts = h("div", { class: "toasts", role: "status" });

/** @param {string} message */
export function toast(message) {
  const element = h("div", "toast", icon("check"), message);
  toasts.replaceChildren(element);
  setTimeout(() => element.remove(), TOAST_MS);
}
