// The candidate with its gates, what waits for a second signature, and every release so far.

import { h } from "../lib/dom.js";
import { me } from "../lib/session.js";
import { exactTime } from "../lib/time.js";
import { button } from "../ui/controls.js";
import { byline, card } from "../ui/layout.js";
import { notice, tag } from "../ui/marks.js";
import { t } from "../words/index.js";
import { gatesTable } from "./gates.js";
import { assessButton, pin, promoteButton, rollBack, withdraw } from "./orders.js";
import {
  addressOf,
  becomes,
  candidateTag,
  command,
  pastVersions,
  relaxedNotice,
  short,
  signedLine,
  stackedTable,
  versionName,
} from "./parts.js";

/** @type {import("./frame.js").Tab} */
export async function overviewTab(versions) {
  const { candidate, pending, shipped, live, history } = versions;
  const wasNeverLive =
    shipped && live && !pastVersions(versions).some(({ digest }) => digest === shipped.digest);
  return [
    ...pending.filter(({ kind }) => kind !== "promotion").map((order) => pendingCard(versions, order)),
    candidate ? candidateCard(versions, candidate) : noCandidate(),
    history.length > 0 && wasNeverLive && newerShipped(versions, live, shipped),
    historyCard(versions),
  ];
}

/**
 * @param {Api.Versions} versions
 * @param {Api.Version | null} from
 * @param {Api.Version} to
 */
const differenceLink = (versions, from, to) =>
  h(
    "a",
    { href: addressOf(versions, "difference", { from: from?.digest ?? "none", to: to.digest }) },
    t.versions.tabs.difference,
  );

/**
 * @param {Api.Versions} versions
 * @param {Api.Candidate} candidate
 */
function candidateCard(versions, candidate) {
  const { live, pending, may_sign, may_assess, signer_titles } = versions;
  const { stale, evidence, assessed, gates, promotable } = candidate;
  const first = pending.find(({ kind }) => kind === "promotion");
  const hasSigned = first?.by === me().name;
  const summary = h(
    "div",
    "padded stack",
    h(
      "div",
      {},
      h(
        "div",
        "inline candidate-name",
        live ? becomes(versionName(live), versionName(candidate.version)) : versionName(candidate.version),
        differenceLink(versions, live, candidate.version),
      ),
      signedLine(candidate),
    ),
    stale && notice("warn", t.versions.staleText),
    !stale && !evidence && notice("warn", t.versions.unassessedText),
    relaxedNotice(candidate.relaxed),
    first &&
      notice(
        "busy",
        h("strong", {}, hasSigned ? t.versions.youSigned : t.versions.oneSigned),
        signedLine(first),
      ),
  );
  const foot = h(
    "footer",
    {},
    h(
      "div",
      {},
      evidence &&
        assessed &&
        byline(
          [t.versions.evidence, " ", h("code", { title: evidence }, short(evidence))],
          exactTime(assessed),
        ),
      h(
        "div",
        "hint",
        signer_titles.length > 0
          ? t.versions.signedBy(signer_titles.join(t.or))
          : t.versions.signedByAdministrators,
      ),
    ),
    h(
      "div",
      "actions",
      may_assess && button(t.versions.withdraw.open, () => withdraw(versions, candidate), "plain"),
      may_assess && !stale && assessButton(versions),
      may_sign && promotable && !hasSigned && promoteButton(versions, candidate),
    ),
  );
  return card(
    { title: t.versions.candidate, actions: candidateTag(candidate) },
    summary,
    gates.length > 0 && gatesTable(versions, gates),
    foot,
  );
}

const noCandidate = () =>
  card(
    { title: t.versions.noCandidate, about: t.versions.noCandidateText },
    h("div", "padded", command("release propose FOLDER --as NAME")),
  );

/**
 * @param {Api.Versions} versions
 * @param {Api.Version} live
 * @param {Api.Version} shipped
 */
const newerShipped = (versions, live, shipped) =>
  notice(
    "quiet",
    h(
      "span",
      "inline",
      t.versions.newerShipped,
      versionName(shipped),
      differenceLink(versions, live, shipped),
    ),
  );

/**
 * @param {Api.Versions} versions
 * @param {Api.Versions["pending"][number]} order
 */
function pendingCard(versions, order) {
  const { kind, version, replaces, by } = order;
  const second = () => (kind === "pin" ? pin(versions, version) : rollBack(versions, version));
  const moves = replaces && kind === "rollback";
  return card(
    {
      title: t.versions.kinds[kind] + t.colon + t.versions.waitsForSecond,
      actions: versions.may_sign && by !== me().name && button(t.versions.second, second, "primary"),
    },
    h(
      "div",
      "padded",
      h(
        "div",
        "inline candidate-name",
        moves
          ? [
              becomes(versionName(replaces), versionName(version)),
              differenceLink(versions, replaces, version),
            ]
          : versionName(version),
      ),
      signedLine(order),
    ),
  );
}

/** @typedef {{version: Api.Version, release?: Api.Release}} Era */

/** @param {Api.Versions} versions */
function historyCard(versions) {
  const { live, history, may_sign, pending } = versions;
  const first = history[0] ? history[0].replaces : live;
  /** @type {Era[]} */
  const eras = history.toReversed().map((release) => ({ version: release.version, release }));
  if (first) eras.push({ version: first });
  if (!live) return null;

  /** @param {Era} era */
  function act(era) {
    const { version } = era;
    const isOrdered = pending.some(
      (order) => order.kind !== "promotion" && order.version.digest === version.digest,
    );
    if (!may_sign || isOrdered) return null;
    if (history.length === 0) return button(t.versions.pin.open, () => pin(versions, version), "small");
    return (
      version.digest !== live?.digest &&
      button(t.versions.rollback.open, () => rollBack(versions, version), "small")
    );
  }

  /** @type {import("../ui/layout.js").Column<Era>[]} */
  const columns = [
    {
      title: t.versions.version,
      kind: "main era",
      cell: (era) => [
        h("div", "inline", versionName(era.version), era === eras[0] && tag("good", t.versions.live)),
        era.release
          ? byline(t.versions.release(era.release.number), t.versions.kinds[era.release.kind])
          : byline(t.versions.shipped),
      ],
    },
    {
      title: t.versions.signatures,
      kind: "below",
      cell: ({ release }) => release && [...release.signatures.map(signedLine), waivedTags(release.waived)],
    },
    {
      title: t.versions.evidence,
      kind: "tight below",
      cell: ({ release }) =>
        release &&
        release.kind !== "pin" &&
        byline(
          differenceLink(versions, release.replaces, release.version),
          release.kind === "promotion" &&
            h(
              "a",
              { href: addressOf(versions, "tests", { release: release.number }) },
              t.versions.tabs.tests,
            ),
        ),
    },
    { title: "", kind: "tight", cell: act },
  ];
  return card({ title: t.versions.history, about: t.versions.historyText }, stackedTable(columns, eras));
}

/** @param {Api.ReleaseGate[]} waived */
const waivedTags = (waived) =>
  waived.length > 0 &&
  h(
    "div",
    "inline",
    waived.map((gate) => tag("warn", t.versions.waived(t.versions.gates.names[gate]))),
  );
