// Every pack whose versions the reader may see, and what of them waits for the reader's signature.

import { get } from "../lib/api.js";
import { fill, h } from "../lib/dom.js";
import { me } from "../lib/session.js";
import { relativeTime } from "../lib/time.js";
import { icon } from "../ui/icon.js";
import { byline, page } from "../ui/layout.js";
import { notice, tag } from "../ui/marks.js";
import { empty } from "../ui/states.js";
import { t } from "../words/index.js";
import { addressOf, candidateTag, stackedTable, versionName } from "./parts.js";

/** @type {import("../router.js").Screen} */
export async function versionsScreen() {
  /** @type {Api.Page<Api.Versions>} */
  const { items } = await get("/releases");
  const content =
    items.length > 0
      ? stackedTable(columns(), items)
      : empty("versions", t.versions.none, t.versions.noneText);
  return page({ title: t.nav.versions, about: t.versions.about }, h("div", "card", content));
}

/** For the inbox, which does not wait for it. */
export function signaturesWanted() {
  const place = h("div", "stack loose");
  /** @param {Api.Versions} versions */
  const wanted = (versions) => {
    const { title, may_sign, pending, canary_signed_by } = versions;
    /** @type {(by: string, what: string, tab?: string) => import("../lib/dom.js").Child} */
    const ask = (by, what, tab) =>
      may_sign &&
      by !== me().name &&
      notice("busy", h("a", { href: addressOf(versions, tab) }, t.versions.wanted(by, what, title)));
    return [
      ...pending.map(({ by, kind }) => ask(by, t.versions.orders[kind])),
      ...canary_signed_by.map((by) => ask(by, t.versions.orders.canary, "canary")),
    ];
  };
  get("/releases").then(
    ({ items }) => fill(place, items.map(wanted)),
    () => {},
  );
  return place;
}

/** @returns {import("../ui/layout.js").Column<Api.Versions>[]} */
const columns = () => [
  {
    title: t.pack,
    kind: "main",
    cell: (versions) => [
      h("a", { class: "row-link", href: addressOf(versions) }, versions.title),
      byline(h("code", {}, versions.pack)),
    ],
  },
  {
    title: t.versions.live,
    kind: "below",
    cell: ({ live, history }) => {
      const last = history.at(-1);
      const at = last?.signatures.at(-1)?.at;
      const source = last ? t.versions.release(last.number) : t.versions.shipped;
      return live && [versionName(live), byline(source, at && relativeTime(at))];
    },
  },
  {
    title: t.versions.candidate,
    kind: "below",
    cell: ({ candidate }) =>
      candidate && [
        versionName(candidate.version),
        byline(t.versions.proposedBy(candidate.by), relativeTime(candidate.at)),
      ],
  },
  {
    title: t.status,
    cell: ({ candidate, pending, canary_percent, canary_signed_by }) =>
      h(
        "div",
        "inline",
        candidate && candidateTag(candidate),
        pending.length + canary_signed_by.length > 0 && tag("busy", icon("sign"), t.versions.waitsForSecond),
        canary_percent !== null && tag("quiet", t.versions.canary.tag(canary_percent)),
      ),
  },
];
