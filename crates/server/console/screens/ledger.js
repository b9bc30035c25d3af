// Verifying the whole ledger.

import { send } from "../lib/api.js";
import { fill, h } from "../lib/dom.js";
import { grouped } from "../lib/numbers.js";
import { exactTime } from "../lib/time.js";
import { copyable, form, submitButton } from "../ui/controls.js";
import { icon } from "../ui/icon.js";
import { card, facts, page } from "../ui/layout.js";
import { notice } from "../ui/marks.js";
import { t } from "../words/index.js";

/** @type {import("../router.js").Screen} */
export async function ledgerScreen() {
  const result = h("div", "stack loose");
  const verify = form(
    async () => {
      fill(result);
      fill(result, outcome(await send("POST", "/ledger/verification")));
    },
    h(
      "ul",
      "covers",
      t.ledger.covers.map((words) => h("li", {}, icon("dot"), words)),
    ),
    h("div", "actions", submitButton(t.ledger.action), h("span", "hint", t.ledger.slow)),
  );
  return page(
    { title: t.nav.ledger, about: t.ledger.about, narrow: true },
    card({ title: t.ledger.title }, h("div", "padded", verify)),
    result,
  );
}

/** @param {Api.Verification} report */
function outcome({ runs, erased, events, files, stored_checkpoints, acts, key, faults }) {
  const when = h("span", "hint", exactTime(new Date().toISOString()));
  const verdict =
    faults.length === 0
      ? notice("good", h("strong", {}, t.ledger.sound), when)
      : notice(
          "bad",
          h("strong", {}, t.ledger.faults(faults.length)),
          h(
            "ul",
            {},
            faults.map((fault) => h("li", {}, fault)),
          ),
          when,
        );
  const counts = facts(
    [
      [t.nav.runs, [grouped(runs), erased > 0 && h("div", "hint", t.ledger.erased(grouped(erased)))]],
      [t.ledger.events, grouped(events)],
      [t.ledger.files, grouped(files)],
      [t.ledger.acts, grouped(acts)],
      [t.ledger.checkpoints, grouped(stored_checkpoints)],
    ],
    "tiles",
  );
  const outside = h(
    "div",
    "padded stack",
    copyable(t.ledger.key, key),
    h("pre", "formula", "countersign verify --key KEY --checkpoint FILE"),
  );
  return [verdict, counts, card({ title: t.ledger.outside, about: t.ledger.outsideText }, outside)];
}
