// Every run that the reader may see, newest first.

import { here, link, path } from "../lib/address.js";
import { h } from "../lib/dom.js";
import { rowKeys } from "../lib/keys.js";
import { watch } from "../lib/live.js";
import { dollars } from "../lib/numbers.js";
import { packs, roleTitle } from "../lib/packs.js";
import { me } from "../lib/session.js";
import { dayStart, relativeTime } from "../lib/time.js";
import { choice, field, input } from "../ui/controls.js";
import { byline, page, table } from "../ui/layout.js";
import { stateTag } from "../ui/marks.js";
import { paged } from "../ui/paged.js";
import { empty, load } from "../ui/states.js";
import { t } from "../words/index.js";
import { anyOf, anyPack, filters } from "./filters.js";

const STATUSES = /** @type {const} */ (["waiting", "running", "completed", "failed", "stopped"]);

/** @type {import("../router.js").Screen} */
export async function runsScreen({ query, signal }) {
  const results = h("div", "card");
  let refresh = async () => false;

  function search() {
    const { since, until, ...rest } = Object.fromEntries(here().query);
    const wanted = { ...rest, since: since && dayStart(since), until: until && dayStart(until, 1) };
    load(results, async () => {
      const list = await paged("/runs", wanted, (/** @type {Api.Page<Api.Listing>[]} */ pages) => {
        const runs = pages.flatMap(({ items }) => items);
        return runs.length > 0 ? table(columns(), runs) : nothing(Object.values(wanted).some(Boolean));
      });
      refresh = list.refresh;
      return list.element;
    });
  }

  const { teams } = me();
  const day = (/** @type {string} */ name) => input(name, { type: "date", value: query.get(name) });
  const bar = filters(
    search,
    anyPack(await packs(), query),
    anyOf(
      t.status,
      "status",
      STATUSES.map((status) => [status, t.states[status]]),
      query,
    ),
    teams.length > 1 &&
      anyOf(
        t.team,
        "team",
        teams.map((team) => [team, team]),
        query,
      ),
    field(t.runs.since, day("since")),
    field(t.runs.until, day("until")),
    choice(t.runs.mine, { name: "mine", value: "true", checked: query.has("mine") }),
  );
  search();
  watch("/events", signal, () => refresh());
  rowKeys(results, signal);
  return page({ title: t.nav.runs }, bar, results);
}

/** @param {boolean} isFiltered */
function nothing(isFiltered) {
  if (isFiltered)
    return empty(
      "runs",
      t.runs.noMatch,
      null,
      h("a", { class: "button", href: link("/runs") }, t.runs.clear),
    );
  return empty(
    "runs",
    t.runs.empty,
    t.runs.emptyText,
    h("a", { class: "button primary", href: link("/start") }, t.start.title),
  );
}

/** @returns {import("../ui/layout.js").Column<Api.Listing>[]} */
const columns = () => [
  {
    title: t.runs.run,
    kind: "main",
    cell: ({ run: id, title, pack_title, team }) => [
      h("a", { class: "row-link", href: link(path`/runs/${id}`) }, title || pack_title),
      byline(pack_title, team, h("code", {}, id)),
    ],
  },
  { title: t.status, kind: "tight", cell: ({ status }) => stateTag(status) },
  {
    title: t.runs.waitsFor,
    kind: "minor",
    cell: ({ gates: [gate] }) => gate && [gate.title, byline(gate.roles.map(roleTitle).join(t.or))],
  },
  { title: t.runs.by, kind: "minor", cell: ({ by }) => by },
  { title: t.runs.started, kind: "tight minor muted", cell: ({ started }) => relativeTime(started) },
  {
    title: t.runs.cost,
    kind: "number minor muted",
    cell: ({ usd }) => (usd === null ? t.unknown : usd === "0" ? "—" : dollars(usd)),
  },
];
