// Signing for a version. Each order names what was on show, and the server refuses it if that no longer stands.

import { redraw } from "../lib/address.js";
import { get, Problem, send } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { grouped } from "../lib/numbers.js";
import { passphraseField } from "../review/signing.js";
import { choice, field, form, input, submitButton } from "../ui/controls.js";
import { formDialog, toast } from "../ui/dialog.js";
import { facts } from "../ui/layout.js";
import { notice } from "../ui/marks.js";
import { t } from "../words/index.js";
import { placeSummary } from "./changes.js";
import { gateCounts } from "./gates.js";
import { apiOf, becomes, relaxedNotice, short, versionName } from "./parts.js";

/** @import { Child } from "../lib/dom.js" */

const MOST_PLACES = 5;

/**
 * The console's words for `changed` are about runs.
 * @param {unknown} error
 * @returns {never}
 */
export function overtaken(error) {
  const isChanged = error instanceof Problem && error.code === "changed";
  throw isChanged ? new Problem(error.status, "overtaken", error.message) : error;
}

/**
 * @param {Parameters<typeof formDialog>[0] & {to: string, done: string, needsReason?: boolean}} about
 * @param {object} particulars What is sent besides the reason and the passphrase.
 * @param {...Child} children
 */
export function order(about, particulars, ...children) {
  const { to, done, needsReason = false } = about;
  formDialog(
    { wide: true, ...about },
    async (text) => {
      const body = { ...particulars, reason: text("reason") || null, passphrase: text("passphrase") };
      const { outcome } = await send("POST", to, body).catch(overtaken);
      toast(outcome === "proposed" ? t.versions.youSigned : done);
      redraw();
    },
    ...children,
    h(
      "div",
      "fields signature",
      field(needsReason ? t.reason : t.reasonOptional, input("reason", { required: needsReason })),
      passphraseField(),
    ),
  );
}

/** @param {Api.Versions} versions */
export const assessButton = (versions) =>
  form(
    async () => {
      await send("POST", `${apiOf(versions)}/candidate/assessment`).catch(overtaken);
      toast(t.versions.assess.done);
      redraw();
    },
    submitButton(t.versions.assess.action, ""),
  );

/**
 * The dialog opens only once it has the list of changes that the signature is for.
 * @param {Api.Versions} versions
 * @param {Api.Candidate} candidate
 */
export function promoteButton(versions, candidate) {
  const element = form(async () => {
    /** @type {Api.Impact} */
    const impact = await get(`${apiOf(versions)}/candidate/impact`).catch(overtaken);
    if (impact.evidence !== candidate.evidence) throw new Problem(409, "overtaken", "");
    if (element.isConnected) promote(versions, candidate, impact);
  }, submitButton(t.versions.promote.open));
  return element;
}

/**
 * @param {Api.Versions} versions
 * @param {Api.Candidate} candidate
 * @param {Api.Impact} impact
 */
function promote(versions, { version, gates, relaxed }, impact) {
  const words = t.versions.promote;
  const { evidence, runs, flipped, undecided, incomparable, hidden, places, more_places } = impact;
  const waivable = gates.filter((gate) => gate.waivable);
  const more = Math.max(0, places.length - MOST_PLACES) + more_places;
  const waiver = (/** @type {Api.GateStatus} */ status) =>
    choice([words.waive(t.versions.gates.names[status.gate]), gateCounts(status)], { required: true });
  order(
    { ...words, to: `${apiOf(versions)}/candidate/promotion`, needsReason: waivable.length > 0 },
    { evidence, waive: waivable.map(({ gate }) => gate) },
    subject(
      versions,
      versions.live,
      version,
      facts([
        [t.versions.impact.flipped, t.insights.outOf(grouped(flipped), grouped(runs))],
        [t.versions.gates.count.unjudged, undecided + incomparable > 0 && grouped(undecided + incomparable)],
        [t.versions.evidence, h("code", { title: evidence }, short(evidence))],
      ]),
      places.length > 0 &&
        h(
          "ul",
          "changes",
          places.slice(0, MOST_PLACES).map(placeSummary),
          more > 0 && h("li", "hint", t.andMore(more)),
        ),
    ),
    hidden > 0 && notice("warn", t.versions.impact.hidden(hidden)),
    relaxedNotice(relaxed),
    waivable.length > 0 && h("fieldset", "stack", h("legend", {}, words.waivers), waivable.map(waiver)),
    h("p", {}, versions.pending.some(({ kind }) => kind === "promotion") ? words.second : words.first),
  );
}

/**
 * @param {Api.Versions} versions
 * @param {Api.Version} to
 */
export const rollBack = (versions, to) =>
  order(
    { ...t.versions.rollback, kind: "danger", to: `${apiOf(versions)}/rollback`, needsReason: true },
    { to: to.digest, seen: versions.live?.digest },
    subject(versions, versions.live, to),
    h("p", {}, t.versions.rollback.text),
  );

/**
 * @param {Api.Versions} versions
 * @param {Api.Version} version
 */
export const pin = (versions, version) =>
  order(
    { ...t.versions.pin, to: `${apiOf(versions)}/pin` },
    { seen: version.digest },
    subject(versions, null, version),
    h("p", {}, t.versions.pin.text),
  );

/**
 * @param {Api.Versions} versions
 * @param {Api.Candidate} candidate
 */
export const withdraw = (versions, { version }) =>
  order(
    { ...t.versions.withdraw, kind: "danger", to: `${apiOf(versions)}/candidate/withdrawal` },
    { seen: version.digest },
    subject(versions, null, version),
    h("p", {}, t.versions.withdraw.text),
  );

/**
 * @param {Api.Versions} versions
 * @param {Api.Version | null} from
 * @param {Api.Version} to
 * @param {...Child} children
 */
const subject = ({ title }, from, to, ...children) =>
  h(
    "div",
    "subject",
    h("strong", {}, title),
    from ? becomes(versionName(from), versionName(to)) : versionName(to),
    ...children,
  );
