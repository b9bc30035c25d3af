// The lines of a difference keep their text and their numbers.

import assert from "node:assert/strict";
import { test } from "node:test";
import { numbered } from "../../crates/server/console/versions/lines.js";

const KINDS = { " ": "same", "-": "removed", "+": "added" };
const hunk = (...lines) =>
  numbered({
    before_line: 7,
    after_line: 9,
    lines: lines.map((line) => ({ kind: KINDS[line[0]], text: line.slice(1) })),
  });
const marked = (...lines) => hunk(...lines).map(({ parts }) => parts[1]);

test("each side counts only its own lines", () => {
  const places = hunk(" a", "-b", "+c", "+d", " e").map(({ before, after }) => `${before} ${after}`);
  assert.deepEqual(places, ["7 9", "8 null", "null 10", "null 11", "9 12"]);
});

test("a whole number or word is marked, and only beside its counterpart", () => {
  assert.deepEqual(marked("-max: 0.70 # cap", "+max: 0.75 # cap"), ["0.70", "0.75"]);
  assert.deepEqual(marked("-a: 1", "-b: 上限𠮷", "+a: 2", "+b: 上限𠮸"), ["1", "𠮷", "2", "𠮸"]);
  assert.deepEqual(marked("-a: 1", "+a: 2", "+b: 3"), ["", "", ""]);
});

test("marking loses and repeats nothing", () => {
  const texts = ["", "a", "a a", "a a a", " a\r", "1.5.5", "限额 1", "\t"];
  for (const before of texts)
    for (const after of texts) {
      const whole = hunk(`-${before}`, `+${after}`).map(({ parts }) => parts.join(""));
      assert.deepEqual(whole, [before, after]);
    }
});
