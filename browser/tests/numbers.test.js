// Amounts are shown digit for digit, beyond what a float can hold.

import assert from "node:assert/strict";
import { test } from "node:test";
import { dollars, grouped, percent, sum } from "../../crates/server/console/lib/numbers.js";

test("grouping keeps every digit, and leaves other text alone", () => {
  assert.equal(grouped("-12345678901234567890.10"), "-12,345,678,901,234,567,890.10");
  assert.equal(grouped("-0.5"), "-0.5");
  for (const text of ["2026-03-16", "0012345", "1e21", ""]) assert.equal(grouped(text), text);
});

test("sums are exact", () => {
  assert.equal(sum(["0.1", "0.2"]), "0.3");
  assert.equal(sum(["9007199254740993", "0.0001", "-1"]), "9007199254740992.0001");
  assert.equal(sum(["-0.25", "0.1"]), "-0.15");
});

test("rounding is of the decimal, and not of a float near it", () => {
  assert.equal(dollars("9007199254740993.005"), "$9,007,199,254,740,993.01");
  assert.equal(dollars("0.00125"), "$0.0013");
  assert.equal(percent("0.6665"), "66.7%");
});
