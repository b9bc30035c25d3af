// What stands above the items: the run's result, and what has just changed.

import { figure } from "../evidence/why.js";
import { h } from "../lib/dom.js";
import { modelTag, notice } from "../ui/marks.js";
import { t } from "../words/index.js";

/** @import { Desk } from "../run/desk.js" */

const MOST_NAMED = 8;

/**
 * Its labels lead to the same facts in the list, where they have their reasons and can be corrected.
 * @param {Desk} desk
 * @param {(id: string) => void} choose
 */
export function headline({ id, review, changes }, choose) {
  const fact = (/** @type {Api.Item} */ item) => {
    const before = changes.get(item.id);
    const value = h("dd", `toned ${item.tone}`, figure(id, item), before && h("del", {}, before));
    const label = h("button", { type: "button", class: "link", onclick: () => choose(item.id) }, item.title);
    return h("div", {}, h("dt", {}, label, item.model && item.model !== "influenced" && modelTag()), value);
  };
  return review.headline.length > 0 && h("dl", "headline", review.headline.map(fact));
}

/**
 * @param {Desk} desk
 * @param {(id: string) => void} choose
 */
export function changesNotice({ review, changes }, choose) {
  const changed = review.items.filter((item) => changes.has(item.id));
  if (changed.length === 0) return null;
  const links = changed
    .slice(0, MOST_NAMED)
    .map(({ id, title, model }) =>
      h(
        "button",
        { type: "button", class: "link", onclick: () => choose(id) },
        title,
        model === "wrote" && modelTag(),
      ),
    );
  const rest = changed.length > MOST_NAMED && h("span", "muted", t.andMore(changed.length - MOST_NAMED));
  return notice("busy", h("div", "changed", h("strong", {}, t.review.changes(changed.length)), links, rest));
}
