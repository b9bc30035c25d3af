// Giving a run what it asks for, or telling it to go on without.

import { path } from "../lib/address.js";
import { Problem, upload } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { button, field, input } from "../ui/controls.js";
import { formDialog, toast } from "../ui/dialog.js";
import { inputs } from "../ui/inputs.js";
import { withNames } from "../ui/layout.js";
import { t } from "../words/index.js";
import { consequences } from "./correction.js";
import { signingDialog } from "./signing.js";

/** @import { Desk } from "../run/desk.js" */

/**
 * @param {Desk} desk
 * @param {Api.Gate} gate
 */
export function supply(desk, gate) {
  const wanted = inputs(gate.fields.map((each) => ({ ...each, required: false })));
  const progress = h("progress", { hidden: true, "aria-label": t.start.uploading });
  const element = formDialog(
    { title: gate.title, action: t.supply.action, wide: true },
    async (text) => {
      const body = new FormData();
      wanted.addTo(body);
      if ([...body].length === 0) throw new Problem(422, "nothing_given", "");
      if (text("reason")) body.append("reason", text("reason"));
      await desk.act(() => upload(path`/gates/${gate.id}/supply`, body, progress));
      toast(t.supply.done);
    },
    h("div", "subject", h("p", "prose", withNames(gate.reason))),
    consequences(desk.run),
    gate.fields.length > 1 && h("p", "hint", t.supply.hint),
    wanted.element,
    field(t.reasonOptional, input("reason")),
    progress,
  );
  const without = button(t.supply.decline, () => (element.close(), decline(desk, gate)), "plain apart");
  element.querySelector(".form > .actions")?.prepend(without);
}

/**
 * @param {Desk} desk
 * @param {Api.Gate} gate
 */
function decline(desk, gate) {
  signingDialog(
    desk,
    { title: t.supply.decline, action: t.gate.sign, to: "decisions", done: t.gate.signed },
    (text) => ({ decisions: [{ gate: gate.id, decision: "reject", reason: text("reason") || null }] }),
    h("p", {}, t.supply.declineText),
    field(t.reasonOptional, input("reason")),
  );
}
