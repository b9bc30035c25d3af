// What every view of a pack's versions shares: its heading and its tabs.

import { path } from "../lib/address.js";
import { get } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { byline } from "../ui/layout.js";
import { tag } from "../ui/marks.js";
import { load, notFound } from "../ui/states.js";
import { t } from "../words/index.js";
import { canaryTab } from "./canary.js";
import { differenceTab } from "./difference.js";
import { impactTab } from "./impact.js";
import { overviewTab } from "./overview.js";
import { addressOf, versionName } from "./parts.js";
import { shadowTab } from "./shadow.js";
import { testsTab } from "./tests.js";

/** @typedef {(versions: Api.Versions, query: URLSearchParams) => Promise<import("../lib/dom.js").Child>} Tab */

/** @type {Record<keyof typeof t.versions.tabs, Tab>} */
const TABS = {
  overview: overviewTab,
  difference: differenceTab,
  tests: testsTab,
  impact: impactTab,
  shadow: shadowTab,
  canary: canaryTab,
};

/** @type {import("../router.js").Screen} */
export async function packScreen({ segments: [pack = "", wanted = "overview"], query }) {
  if (!Object.hasOwn(TABS, wanted)) return notFound();
  const current = /** @type {keyof typeof TABS} */ (wanted);
  /** @type {Api.Versions} */
  const versions = await get(path`/packs/${pack}/releases`);
  const { title, live, candidate, canary_percent } = versions;
  const tabs = /** @type {(keyof typeof TABS)[]} */ (Object.keys(TABS)).map((name) => {
    const href = addressOf(versions, name === "overview" ? "" : name);
    return h("a", { href, "aria-current": name === current ? "page" : null }, t.versions.tabs[name]);
  });
  const head = h(
    "header",
    "versions-head",
    h(
      "div",
      "inline",
      h("h1", {}, title),
      canary_percent !== null && tag("quiet", t.versions.canary.tag(canary_percent)),
    ),
    byline(
      h("code", {}, versions.pack),
      live && [t.versions.live, " ", versionName(live)],
      candidate && [t.versions.candidate, " ", versionName(candidate.version)],
    ),
    h("nav", { class: "tabs", "aria-label": t.versions.views }, tabs),
  );
  return h(
    "div",
    "page versions",
    head,
    load(h("div", "stack loose"), () => TABS[current](versions, query)),
  );
}
