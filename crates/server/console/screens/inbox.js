// The runs that wait for the reader.

import { link, path } from "../lib/address.js";
import { h } from "../lib/dom.js";
import { watch, workChanged } from "../lib/live.js";
import { me } from "../lib/session.js";
import { relativeTime } from "../lib/time.js";
import { icon } from "../ui/icon.js";
import { byline, page } from "../ui/layout.js";
import { tag } from "../ui/marks.js";
import { paged } from "../ui/paged.js";
import { empty } from "../ui/states.js";
import { rowKeys } from "../lib/keys.js";
import { signaturesWanted } from "../versions/list.js";
import { t } from "../words/index.js";

/** @type {import("../router.js").Screen} */
export async function inboxScreen({ signal }) {
  const list = await paged("/inbox", {}, (/** @type {Api.Page<Api.Listing>[]} */ pages) => {
    const runs = pages.flatMap(({ items }) => items);
    return runs.length > 0 ? h("ul", "inbox", runs.map(line)) : nothing();
  });
  watch("/events", signal, async () => (await list.refresh()) && workChanged());
  rowKeys(list.element, signal);
  return page(
    { title: t.nav.inbox, about: t.inbox.about },
    signaturesWanted(),
    h("div", "card", list.element),
  );
}

function nothing() {
  const { roles, may } = me();
  if (roles.length > 0)
    return empty(
      "pass",
      t.inbox.empty,
      t.inbox.emptyText,
      h("a", { class: "button", href: link("/start") }, t.start.title),
    );
  return empty(
    "person",
    t.inbox.noRole,
    may.administer ? t.inbox.noRoleAdministrator : t.inbox.noRoleText,
    may.administer && h("a", { class: "button", href: link("/users") }, t.nav.users),
  );
}

/** @param {Api.Listing} run */
function line({ run: id, title, pack_title, by, team, gates }) {
  const [gate] = gates;
  if (!gate) return null;
  const { kind, reason, blocked, deadline, opened, quorum, approved_by } = gate;
  const href = link(path`/runs/${id}`, { gate: gates.length === 1 ? gate.id : null });
  return h(
    "li",
    {},
    h(
      "span",
      "inbox-kind",
      tag(
        kind === "sign" ? "busy" : "quiet",
        icon(kind === "supply" ? "unknown" : kind === "sign" ? "sign" : "check"),
        t.inbox.kinds[kind],
      ),
    ),
    h(
      "div",
      "inbox-words",
      h(
        "div",
        "inline",
        h("a", { class: "row-link", href }, title || pack_title),
        blocked && tag("bad", t.inbox.blocked),
      ),
      h("p", "muted", gates.length > 1 ? t.inbox.several(gate.title, gates.length) : reason),
    ),
    h(
      "div",
      "inbox-side",
      byline(pack_title, team, by),
      byline(
        quorum > 1 && t.gate.quorum(approved_by.length, quorum),
        deadline && [t.inbox.expires, relativeTime(deadline)],
        relativeTime(opened),
      ),
    ),
  );
}
