// The sheet of keys.

import { h } from "../lib/dom.js";
import { dialog } from "../ui/dialog.js";
import { t } from "../words/index.js";

export function openHelp() {
  /** @type {[keys: string[], does: string][]} */
  const keys = [
    [["J", "K"], t.keys.move],
    [["N"], t.keys.doubtful],
    [["W"], t.keys.why],
    [["]"], t.keys.source],
    [["+", "-"], t.keys.zoom],
    [["C"], t.keys.correct],
    [["A", "X"], t.keys.verdict],
    [["V"], t.keys.waive],
    [["S"], t.keys.sign],
    [["Esc"], t.keys.leave],
    [["?"], t.keys.help],
  ];
  const lines = keys.map(([names, does]) =>
    h(
      "li",
      {},
      does,
      h(
        "span",
        "inline",
        names.map((name) => h("kbd", {}, name)),
      ),
    ),
  );
  dialog(t.keys.title, h("div", "stack", h("ul", "pairs", lines), h("p", "hint", t.keys.note)));
}
