// What all signing shares: the passphrase each time, and no signature on a run that has changed unseen.

import { link } from "../lib/address.js";
import { explain, Problem, send } from "../lib/api.js";
import { fill, h } from "../lib/dom.js";
import { me } from "../lib/session.js";
import { button, field, secretInput } from "../ui/controls.js";
import { closeDialogs, formDialog, toast } from "../ui/dialog.js";
import { withNames } from "../ui/layout.js";
import { notice } from "../ui/marks.js";
import { t } from "../words/index.js";

/** @import { Desk } from "../run/desk.js" */

export const passphraseField = () => [
  !me().has_passphrase &&
    notice("warn", t.account.noPassphrase, h("a", { href: link("/account") }, t.account.choose)),
  field(t.passphrase, secretInput("passphrase", "off"), t.gate.signsAs(me().printed_name)),
];

/** @param {Desk} desk */
export function staleNotice(desk) {
  const show = () => {
    closeDialogs();
    desk.refresh().then(
      () => scrollTo(0, 0),
      (error) => fill(words, explain(error)),
    );
  };
  const words = h("span", {}, h("strong", {}, t.review.stale), " ", t.review.staleText);
  return notice("warn", h("div", "stale", words, button(t.review.showChanges, show, "small")));
}

/**
 * @param {Desk} desk
 * @param {Parameters<typeof formDialog>[0] & {to: string, done: string}} about
 * @param {(text: (name: string) => string) => object} particulars What is sent besides the passphrase.
 * @param {...import("../lib/dom.js").Child} children
 */
export function signingDialog(desk, about, particulars, ...children) {
  const seen = desk.run.content;
  const warning = h("div", "refusal");
  const element = formDialog(
    about,
    async (text) => {
      const body = { ...particulars(text), passphrase: text("passphrase"), seen };
      if (desk.isStale) throw new Problem(409, "changed", "");
      await desk.act(() => send("POST", `${desk.path}/${about.to}`, body));
      toast(about.done);
    },
    ...children,
    passphraseField(),
    warning,
  );

  function warn() {
    fill(warning, staleNotice(desk)).scrollIntoView({ block: "nearest" });
    element.querySelector("[type=submit]")?.toggleAttribute("disabled", true);
  }
  if (desk.isStale) warn();
  desk.addEventListener("stale", warn, { once: true });
  element.addEventListener("close", () => desk.removeEventListener("stale", warn));
  return element;
}

/**
 * @param {Desk} desk
 * @param {{id: string, title: string}} check
 */
export function waive(desk, { id, title }) {
  const reason = desk.run.checks.find((check) => check.id === id)?.reason;
  signingDialog(
    desk,
    { title: t.waiver.title, action: t.waiver.action, to: "waivers", done: t.waiver.done },
    (text) => ({ check: id, reason: text("reason") }),
    h("div", "subject", h("strong", {}, title), h("p", {}, reason && withNames(reason))),
    field(t.reason, h("textarea", { name: "reason", rows: 3, required: true }), t.waiver.hint),
  );
}
