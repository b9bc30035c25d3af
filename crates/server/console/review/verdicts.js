// Verdicts on single items, gathered so that one passphrase signs them all. They count for nothing until then.

import { me } from "../lib/session.js";
import { t } from "../words/index.js";

/** @type {Api.Decision[]} */
export const DECISIONS = ["approve", "reject"];

/** @type {Map<string, Api.Decision>} By gate, so a verdict lapses with the gate that it was meant for. */
export const verdicts = new Map();

/**
 * The pack's own word for a decision, such as "Dismiss", if it has one.
 * @param {Api.Gate} gate
 * @param {Api.Decision} decision
 */
export const verb = (gate, decision) => gate[decision] ?? t.gate[decision];

/**
 * Why the reader cannot approve, as far as that is known before asking the server.
 * @param {Api.Gate} gate
 */
export function bar({ barred, approved_by, blocked_by }) {
  if (barred.includes(me().name)) return t.gate.barred;
  if (approved_by.includes(me().name)) return t.gate.approvedAlready;
  return blocked_by.length > 0 ? t.gate.blocked(blocked_by.length) : null;
}
