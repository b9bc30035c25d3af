// Administrators' orders. Each is signed, and some wait for a second administrator.

import { link as address, path, redraw } from "../lib/address.js";
import { send } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { me } from "../lib/session.js";
import { relativeTime } from "../lib/time.js";
import { button, copyable, field, input, secretInput } from "../ui/controls.js";
import { dialog, formDialog, toast } from "../ui/dialog.js";
import { byline, card, disclosure, table } from "../ui/layout.js";
import { notice } from "../ui/marks.js";
import { t, wordFor } from "../words/index.js";

/** @import { Child } from "../lib/dom.js" */

/** These are signed beside their evidence. */
const ON_VERSIONS = ["release", "start_canary"];

/**
 * @param {Parameters<typeof formDialog>[0] & {to: string, method?: "PATCH"}} about
 * @param {(text: (name: string) => string, data: FormData) => object} particulars
 * @param {...Child} children
 */
export function order(about, particulars, ...children) {
  formDialog(
    about,
    async (text, data) => {
      const body = {
        ...particulars(text, data),
        reason: text("reason") || null,
        passphrase: text("passphrase"),
      };
      /** @type {{outcome: "done" | "proposed", link?: string}} */
      const { outcome, link } = await send(about.method ?? "POST", about.to, body);
      if (link) {
        const waits = outcome === "proposed" && notice("warn", t.users.proposed);
        dialog(
          t.users.linkTitle,
          h("div", "stack", h("p", {}, t.users.linkText), copyable(t.users.link, link), waits),
          "wide",
        ).addEventListener("close", redraw);
      } else {
        toast(outcome === "proposed" ? t.users.proposed : t.saved);
        redraw();
      }
    },
    ...children,
    h(
      "div",
      "fields signature",
      field(t.reasonOptional, input("reason")),
      field(t.yourPassphrase, secretInput("passphrase", "off")),
    ),
  );
}

/** @param {Api.Proposal[]} proposals */
export function proposalsCard(proposals) {
  const titleOf = (/** @type {Api.Proposal} */ { kind, measure }) => {
    const [{ user, printed_name } = {}] = Object.values(measure);
    return [wordFor(t.users.measures, kind), printed_name ?? user].filter(Boolean).join(t.colon);
  };
  /** @param {Api.Proposal} proposal */
  const second = (proposal) =>
    order(
      { title: t.users.second, action: t.gate.sign, wide: true, to: path`/proposals/${proposal.id}/second` },
      () => ({}),
      h(
        "div",
        "subject",
        h("strong", {}, titleOf(proposal)),
        h("pre", {}, JSON.stringify(proposal.measure, null, 2)),
      ),
    );
  /** @type {import("../ui/layout.js").Column<Api.Proposal>[]} */
  const columns = [
    {
      title: t.users.order,
      kind: "main",
      cell: (each) => [titleOf(each), byline(each.by, relativeTime(each.at), each.reason)],
    },
    {
      title: "",
      kind: "tight",
      cell: (each) =>
        ON_VERSIONS.includes(each.kind)
          ? h("a", { class: "button small", href: address("/versions") }, t.nav.versions)
          : me().may.administer &&
            each.by !== me().name &&
            button(t.users.second, () => second(each), "small"),
    },
  ];
  return (
    proposals.length > 0 &&
    card({ title: t.users.proposals, about: t.users.proposalsText }, table(columns, proposals))
  );
}

/** @param {{policies: string}} policies */
export const policiesCard = ({ policies }) =>
  h(
    "div",
    "card",
    disclosure([t.users.policies, h("span", "hint", t.users.policiesText)], () => h("pre", {}, policies)),
  );
