// Correcting a value where it stands, with its source still in view.

import { send } from "../lib/api.js";
import { fill, h } from "../lib/dom.js";
import { grouped } from "../lib/numbers.js";
import { me } from "../lib/session.js";
import { button, field, form, input, submitButton } from "../ui/controls.js";
import { toast } from "../ui/dialog.js";
import { control } from "../ui/inputs.js";
import { withNames } from "../ui/layout.js";
import { notice } from "../ui/marks.js";
import { t } from "../words/index.js";

/**
 * @param {import("../run/desk.js").Desk} desk
 * @param {Api.Item} item
 * @param {HTMLElement} place
 */
export function correct(desk, item, place) {
  if (!item.correct) return;
  const { path, value, field: wanted } = item.correct;
  const opener = document.activeElement;
  const box = control(
    { ...wanted, name: "value", many: false },
    wanted.kind === "number" ? grouped(value ?? "") : (value ?? ""),
  );
  box.required = true;

  function cancel() {
    fill(place);
    if (opener instanceof HTMLElement) opener.focus();
  }

  const element = form(
    async (text) => {
      const correction = { path, value: text("value").trim(), reason: text("reason") };
      await desk.act(() => send("POST", `${desk.path}/corrections`, correction));
      toast(t.correction.done);
    },
    h(
      "div",
      "fields",
      field(t.correction.value(item.title), box, wanted.about && withNames(wanted.about)),
      field(t.reason, input("reason", { required: true })),
    ),
    consequences(desk.run),
    h("div", "actions", submitButton(t.correction.save, "primary small"), button(t.cancel, cancel, "small")),
  );
  element.classList.add("correction");
  element.addEventListener("keydown", (event) => event.key === "Escape" && !event.isComposing && cancel());
  fill(place, element).scrollIntoView({ block: "nearest" });
  box.focus();
  if (box instanceof HTMLInputElement) box.select();
}

/**
 * What the reader would not expect of a correction or a supply.
 * @param {Api.Run} run
 */
export function consequences({ preparers, signatures }) {
  const warnings = [
    !preparers.some(({ name }) => name === me().name) && t.correction.makesPreparer,
    signatures.some(({ meaning, void: isVoid }) => meaning === "approve" && !isVoid) && t.correction.voids,
  ].filter(Boolean);
  return warnings.length > 0 && notice("warn", warnings.join("\n"));
}
