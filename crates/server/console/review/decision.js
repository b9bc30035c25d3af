// Approving and rejecting. Nothing is chosen for the reader.

import { h } from "../lib/dom.js";
import { grouped } from "../lib/numbers.js";
import { button, choice, field, input } from "../ui/controls.js";
import { closeDialogs } from "../ui/dialog.js";
import { icon } from "../ui/icon.js";
import { facts, withNames } from "../ui/layout.js";
import { modelTag, notice, tag } from "../ui/marks.js";
import { t } from "../words/index.js";
import { detailOf, isUnmade } from "./item.js";
import { signingDialog, waive } from "./signing.js";
import { bar, DECISIONS, verb, verdicts } from "./verdicts.js";

/** @import { Desk } from "../run/desk.js" */

/**
 * @param {Desk} desk
 * @param {Api.Gate} gate
 */
export function decide(desk, gate) {
  const hindrance = bar(gate);
  const options = DECISIONS.map((value) => {
    const disabled = value === "approve" && hindrance !== null;
    const option = choice(verb(gate, value), {
      type: "radio",
      name: "decision",
      value,
      required: true,
      disabled,
    });
    option.classList.add(value === "approve" ? "good" : "bad");
    return option;
  });
  const element = signingDialog(
    desk,
    { title: gate.title, action: t.gate.sign, wide: true, to: "decisions", done: t.gate.signed },
    (text) => ({
      decisions: [{ gate: gate.id, decision: text("decision"), reason: text("reason") || null }],
    }),
    subject(desk, gate),
    hindrance && notice("warn", hindrance, hindrance !== t.gate.barred && blockers(desk, gate)),
    h("fieldset", {}, h("legend", {}, t.gate.decision), h("div", "options", options)),
    field(t.reasonOptional, input("reason")),
  );
  element.classList.add("deciding");
}

/**
 * What the person answers for.
 * @param {Desk} desk
 * @param {Api.Gate} gate
 */
function subject(desk, { id, title, reason, shown, more_shown, quorum, approved_by }) {
  const { run, review } = desk;
  const stake = run.gates.find((gate) => gate.id === id)?.stake;
  const besides = shown.filter((item) => !review.headline.some(({ title }) => title === item.title));
  // One value may stand in several groups.
  const corrected = new Map(
    [...review.headline, ...review.items].flatMap(({ title, shown, correction }) =>
      correction ? [[title, h("div", {}, title, t.colon, h("del", {}, correction.old), " ", shown)]] : [],
    ),
  );
  const waived = run.waivers.map(({ check }) =>
    h("div", {}, run.checks.find(({ id }) => id === check)?.title ?? check),
  );
  const unmade = review.items.filter(isUnmade).length;
  const doubtful = review.groups.reduce((all, group) => all + group.doubtful, 0) - unmade;
  return h(
    "div",
    { class: "subject", tabindex: 0, role: "group", "aria-label": title },
    h("strong", {}, review.title ?? run.title),
    h("p", "prose", withNames(reason)),
    facts([
      ...[...review.headline, ...besides].map((item) => detailOf(desk, item, null)),
      [
        t.gate.stake,
        typeof stake === "object" && [
          h("span", "number", grouped(stake.amount)),
          h("p", "hint", t.gate.stakeHint),
        ],
      ],
      [t.review.doubtful, doubtful > 0 && t.items(doubtful)],
      [t.review.unmade, unmade > 0 && t.items(unmade)],
      [
        t.history.corrections,
        run.corrections.length > 0 && [t.items(run.corrections.length), ...corrected.values()],
      ],
      [t.history.waivers, waived.length > 0 && waived],
      [t.gate.quorum(approved_by.length, quorum), approved_by.join(t.comma)],
    ]),
    more_shown > 0 && h("p", "hint", t.andMore(more_shown)),
  );
}

/**
 * @param {Desk} desk
 * @param {Api.Gate} gate
 */
function blockers(desk, { blocked_by }) {
  const line = (/** @type {Api.Gate["blocked_by"][number]} */ check) => {
    const open = () => {
      closeDialogs();
      waive(desk, check);
    };
    const remedy = check.waivable ? button(t.waiver.open, open, "small") : h("span", "hint", t.waiver.barred);
    return h("li", {}, h("span", {}, check.title), remedy);
  };
  return blocked_by.length > 0 && h("ul", "pairs", blocked_by.map(line));
}

/**
 * Shows the gathered verdicts once more, each with room for a reason, and signs them together.
 * @param {Desk} desk
 * @param {Api.Gate[]} gates
 */
export function signVerdicts(desk, gates) {
  const given = gates.flatMap((gate) => {
    const decision = verdicts.get(gate.id);
    return decision ? [{ gate, decision }] : [];
  });
  const lines = given.map(({ gate, decision }) => {
    const item = desk.review.items.find((each) => each.gate === gate.id);
    const title = item?.title ?? gate.reason;
    const mark =
      decision === "approve"
        ? tag("good", icon("check"), verb(gate, decision))
        : tag("quiet", icon("close"), verb(gate, decision));
    const reason = input(gate.id, { "aria-label": t.gate.reasonFor(title), placeholder: t.reasonOptional });
    return h(
      "li",
      {},
      h("span", "inline", title, item?.model === "wrote" && modelTag()),
      mark,
      decision === "reject" && reason,
    );
  });
  const element = signingDialog(
    desk,
    {
      title: t.gate.signVerdicts(given.length),
      action: t.gate.sign,
      wide: true,
      to: "decisions",
      done: t.gate.signed,
    },
    (text) => ({
      decisions: given.map(({ gate, decision }) => ({
        gate: gate.id,
        decision,
        reason: text(gate.id) || null,
      })),
    }),
    h("ul", "pairs subject", lines),
  );
  // A passphrase typed from habit must not land in a reason, which goes on record.
  /** @type {HTMLElement | null} */ (element.querySelector("[type=password]"))?.focus({
    preventScroll: true,
  });
}
