// The bar that every screen of a session stands under.

import { link } from "./lib/address.js";
import { get } from "./lib/api.js";
import { fill, h } from "./lib/dom.js";
import { me } from "./lib/session.js";
import { brand, languageButton } from "./ui/brand.js";
import { button } from "./ui/controls.js";
import { icon } from "./ui/icon.js";
import { t } from "./words/index.js";

const MOST_COUNTED = 50;

/** It outlives each bar, so that the number does not blink. */
const count = h("span", "count");

/** Counts the runs that wait for the reader. A count that cannot be had is left as it was. */
function recount() {
  /** @param {Api.Page<unknown>} inbox */
  const show = ({ items, next }) => fill(count, items.length > 0 && `${items.length}${next ? "+" : ""}`);
  get("/inbox", { limit: MOST_COUNTED }).then(show, () => {});
}

/**
 * @param {string} current The address's first segment.
 * @param {HTMLElement} main
 * @param {AbortSignal} signal
 */
export function topBar(current, main, signal) {
  const { printed_name, may } = me();
  /** @type {(name: keyof typeof t.nav, shape: import("./ui/icon.js").IconName) => HTMLElement} */
  const place = (name, shape) =>
    h(
      "a",
      { href: link(`/${name}`), "aria-current": name === current ? "page" : null },
      icon(shape),
      t.nav[name],
      name === "inbox" && count,
    );
  recount();
  addEventListener("work", recount, { signal });
  return h(
    "header",
    "bar",
    button(t.skip, () => main.focus(), "skip"),
    brand(),
    h(
      "nav",
      {},
      place("inbox", "inbox"),
      place("runs", "runs"),
      place("insights", "chart"),
      place("versions", "versions"),
      may.audit && place("ledger", "ledger"),
      may.inspect && place("users", "person"),
    ),
    h(
      "a",
      { class: "button small start", href: link("/start"), "aria-label": t.start.title },
      icon("plus"),
      h("span", {}, t.start.title),
    ),
    languageButton(),
    h(
      "a",
      { class: "button plain small who", href: link("/account"), "aria-label": t.account.of(printed_name) },
      icon("person"),
      h("span", "clipped", printed_name),
    ),
  );
}
