// One figure, finding or check: its line in the list, and what unfolds when it is chosen.

import { openSource, sourceLink } from "../evidence/source.js";
import { figure, openWhy } from "../evidence/why.js";
import { h } from "../lib/dom.js";
import { grouped } from "../lib/numbers.js";
import { button, iconButton, keyed } from "../ui/controls.js";
import { icon } from "../ui/icon.js";
import { facts, withNames } from "../ui/layout.js";
import { look, modelTag, modelText, stateMark, stateTag, tag } from "../ui/marks.js";
import { t } from "../words/index.js";
import { correct } from "./correction.js";
import { waive } from "./signing.js";
import { bar, DECISIONS, verb, verdicts } from "./verdicts.js";

/** @import { Child } from "../lib/dom.js" */
/** @import { Desk } from "../run/desk.js" */

/** A longer value is a passage, and goes below its title. */
const LONGEST_BESIDE = 28;

/** @param {Api.Item} item */
const isPassage = (item) =>
  !item.numeric && (item.shown.length > LONGEST_BESIDE || item.shown.includes("\n"));

/**
 * An optional check that could not be made. It is no pass, but there is nothing in it to look at.
 * @param {Api.Item} item
 */
export const isUnmade = ({ doubtful, check, gate, shown }) =>
  doubtful && check?.result === "not_checked" && !check.mandatory && !gate && !shown;

/**
 * @param {Desk} desk
 * @param {Api.Item} item
 * @param {boolean} isChosen
 * @param {() => void} onclick
 */
export function itemHead(desk, item, isChosen, onclick) {
  const gist = isPassage(item) ? item.shown : item.doubtful && item.reason;
  const title = h(
    "button",
    { type: "button", class: "item-title", "aria-expanded": isChosen, onclick },
    item.state ? stateMark(item.state) : h("span", "mark"),
    h("span", "item-words", item.title),
  );
  const before = desk.changes.get(item.id);
  // A check has no value, and its title alone does not say how it came out.
  const outcome = !item.shown && item.state && item.state.tone !== "good" && item.state;
  const value = item.shown && !isPassage(item) && figure(desk.id, item);
  const side = h(
    "div",
    `item-side toned ${item.tone}`,
    tags(desk, item),
    before && h("del", {}, before),
    value ||
      (outcome && h("span", { class: `outcome ${look(outcome).tone}`, "aria-hidden": true }, outcome.title)),
  );
  return h(
    "div",
    "item-head",
    title,
    side,
    !isChosen && gist && h("p", "gist hint clipped", withNames(gist)),
  );
}

/**
 * @param {Desk} desk
 * @param {Api.Item} item
 */
function tags(desk, item) {
  const gate = desk.review.gates.find(({ id }) => id === item.gate);
  const verdict = gate && verdicts.get(gate.id);
  return [
    item.model && item.model !== "influenced" && modelTag(),
    item.correction && tag("busy", t.review.corrected),
    item.check?.waiver && tag("quiet", t.review.waived),
    item.check?.blocks && tag("bad", t.review.blocks),
    !item.shown && item.check?.result === "fail" && item.severity === "high" && tag("bad", t.review.high),
    verdict && tag("busy", icon(verdict === "approve" ? "check" : "close"), verb(gate, verdict)),
  ];
}

/**
 * @param {Desk} desk
 * @param {Api.Item} item
 * @param {() => void} onverdict
 */
export function itemBody(desk, item, onverdict) {
  const { check, correction, answer, sources } = item;
  const words = [
    isPassage(item) && h("p", "prose", item.shown),
    item.reason && h("p", "prose", withNames(item.reason)),
  ].filter(Boolean);
  const editor = h("div", "editor");
  /** @type {(who: {by: string, reason: string | null}, ...more: Child[]) => Child} */
  const said = ({ by, reason }, ...more) => [more.flat(), by, reason && t.colon + reason].flat();
  const details = item.details.map((detail) => detailOf(desk, detail, editor, item.model === "wrote"));
  return h(
    "div",
    "item-body",
    h(
      "div",
      "inline",
      item.shown && item.state && stateTag(item.state),
      item.model && item.model !== "wrote" && modelTag(t.model[item.model]),
    ),
    item.model === "wrote" ? words.length > 0 && modelText(words) : words,
    item.numeric && sources.length > 0 && item.formula && h("pre", "formula", item.formula),
    facts([
      ...details,
      [t.review.basis, item.details.every(({ shown }) => shown !== check?.basis) && check?.basis],
      [t.review.difference, check?.difference && check.result === "fail" && grouped(check.difference)],
      [t.review.was, correction && h("del", {}, correction.old || "—")],
      [t.review.correctedBy, correction && said(correction)],
      [t.review.waivedBy, check?.waiver && said(check.waiver)],
      [t.review.decidedBy, answer && said(answer)],
    ]),
    h(
      "div",
      "narrow-only",
      sources.map((source) => sourceLink(source, () => openSource(desk.id, source))),
    ),
    editor,
    actions(desk, item, editor, onverdict),
  );
}

/**
 * A label and its value, as a pair for a list of facts.
 * @param {Desk} desk
 * @param {Api.Item} item
 * @param {HTMLElement | null} editor Where its correction is typed, if it may be corrected here.
 * @param {boolean} [isModels]
 * @returns {[Child, Child]}
 */
export function detailOf(desk, item, editor, isModels = false) {
  const shown = item.shown || item.state?.title || "—";
  const value =
    item.numeric && editor ? figure(desk.id, item) : h("span", item.numeric ? "number" : "prose", shown);
  const amend =
    editor &&
    item.correct &&
    iconButton("sign", t.correction.of(item.title), () => correct(desk, item, editor));
  const isWritten = item.model === "wrote" || (isModels && !item.numeric && item.sources.length === 0);
  const mark = isWritten ? modelTag() : item.model === "chose" && modelTag(t.model.chose);
  return [item.title, h("span", `detail toned ${isWritten ? "model" : item.tone}`, value, mark, amend)];
}

/**
 * @param {Desk} desk
 * @param {Api.Item} item
 * @param {HTMLElement} editor
 * @param {() => void} onverdict
 */
function actions(desk, item, editor, onverdict) {
  const { path, title, check } = item;
  const gate = desk.review.gates.find(({ id }) => id === item.gate);
  const isWaivable = check?.waivable && !check.waiver && check.result !== "pass";
  return h(
    "div",
    "actions",
    gate && DECISIONS.map((decision) => verdictButton(gate, decision, onverdict)),
    item.correct &&
      keyed(
        "c",
        button(t.correction.open, () => correct(desk, item, editor), "small"),
      ),
    isWaivable &&
      keyed(
        "v",
        button(t.waiver.open, () => waive(desk, { id: check.id, title }), "small"),
      ),
    path &&
      keyed(
        "w",
        button(t.why.button, () => openWhy(desk.id, item), "small"),
      ),
  );
}

/**
 * Pressing it again takes the verdict back.
 * @param {Api.Gate} gate
 * @param {Api.Decision} decision
 * @param {() => void} onverdict
 */
function verdictButton(gate, decision, onverdict) {
  const isGiven = verdicts.get(gate.id) === decision;
  const toggle = () => {
    if (isGiven) verdicts.delete(gate.id);
    else verdicts.set(gate.id, decision);
    onverdict();
  };
  const element = keyed(decision === "approve" ? "a" : "x", button(verb(gate, decision), toggle, "small"));
  element.setAttribute("aria-pressed", String(isGiven));
  const hindrance = decision === "approve" && bar(gate);
  return hindrance ? Object.assign(element, { disabled: true, title: hindrance }) : element;
}
