// What keeps a reviewer from signing by accident, or signing something else than they saw.

import assert from "node:assert/strict";
import { test } from "node:test";
import {
  approve,
  button,
  correct,
  field,
  fillIn,
  item,
  link,
  office,
  request,
  sees,
  startRun,
} from "./people.js";
import { passphraseOf, sample } from "./site.js";

const shared = office({
  users: { ann: ["analyst", "buyer", "requester", "manager"], ben: ["credit_officer", "manager"] },
});

const chosen = (page) => page.locator(".chosen-item .item-words").innerText();
const signatures = async (run) => (await shared.site.command(["show", run])).signatures;

test("the review is driven from the keyboard, with doubtful items first", async (t) => {
  const ann = await shared.visit(t, "ann");
  await startRun(ann, "Credit", { files: sample("credit", "zh-annual-report.pdf") });
  assert.equal(await ann.locator(".items h2").first().innerText(), "Needs attention");
  const titles = await ann.locator(".item-words").allInnerTexts();
  assert.equal(await chosen(ann), titles[0]);
  for (const key of "jjk") await ann.keyboard.press(key);
  assert.equal(await chosen(ann), titles[1]);

  await ann.keyboard.press("?");
  await sees(ann.getByRole("dialog"), "Next item that needs attention");
  await ann.keyboard.press("j");
  await ann.keyboard.press("Escape");
  assert.equal(await chosen(ann), titles[1], "keys rest while a dialog is open");

  for (let left = titles.indexOf("Revenue") - 1; left > 0; left -= 1) await ann.keyboard.press("j");
  await ann.reload();
  assert.equal(await chosen(ann), "Revenue", "the address holds the item");
  await ann.keyboard.press("w");
  await ann.getByRole("dialog").locator(".sheet .hit").waitFor();
  await ann.keyboard.press("Escape");

  await ann.keyboard.press("c");
  await ann.keyboard.type("9007199254740993.01");
  await ann.keyboard.press("Tab");
  await ann.keyboard.type("just a check of keys\n");
  await sees(item(ann, "Revenue"), "Corrected");
  await link(ann, "History").click();
  await sees(ann, "9,007,199,254,740,993.01");
});

test("nothing is preselected, and no signature is taken without the passphrase", async (t) => {
  const ann = await shared.visit(t, "ann");
  const run = await startRun(ann, "Procurement", { values: request("110") });
  await ann.keyboard.press("s");
  assert.ok(await ann.getByRole("radio", { name: "Approve" }).isDisabled(), "a preparer cannot approve");

  const ben = await shared.visit(t, "ben", `/#/runs/${run}`);
  const dialog = ben.getByRole("dialog");
  for (const key of ["s", "Space", "Enter"]) await ben.keyboard.press(key);
  await field(dialog, "Passphrase").fill(passphraseOf("ben"));
  await ben.keyboard.press("Enter");
  assert.equal(await dialog.getByRole("radio", { checked: true }).count(), 0);

  await dialog.getByRole("radio", { name: "Reject" }).check();
  await field(dialog, "Passphrase").fill("not the passphrase");
  await button(dialog, "Sign").click();
  await sees(dialog, "The passphrase is wrong");
  assert.deepEqual(await signatures(run), []);

  await button(dialog, "Cancel").click();
  await ben.keyboard.press("s");
  assert.equal(await dialog.getByRole("radio", { checked: true }).count(), 0);
  assert.equal(await field(dialog, "Passphrase").inputValue(), "");
});

test("a change while the run is open is seen before signing", async (t) => {
  const ann = await shared.visit(t, "ann");
  const run = await startRun(ann, "Procurement", { values: request("120") });
  const ben = await shared.visit(t, "ben", `/#/runs/${run}`);
  await button(ben, "Sign or reject…").click();

  await correct(ann, "Amount", "920", "Four more cartridges");
  const dialog = ben.getByRole("dialog");
  await sees(dialog, "This run has changed");
  assert.ok(await button(dialog, "Sign").isDisabled());
  assert.match(await item(ben, "Amount").innerText(), /120/, "figures do not change unasked");

  await button(dialog, "Show the changes").click();
  await sees(item(ben, "Amount").locator("del"), "120");
  await sees(item(ben, "Amount"), "920");
  await approve(ben, "ben");
  await sees(ben, "Approved and signed by ben");
});

test("a change of which no word came is refused by the server, and then shown", async (t) => {
  const ann = await shared.visit(t, "ann");
  const run = await startRun(ann, "Procurement", { values: request("130") });
  const ben = await shared.visit(t, "ben");
  // The stream stays silent.
  await ben.route("**/events", () => {});
  await ben.goto(`/#/runs/${run}`);
  await button(ben, "Sign or reject…").click();
  await correct(ann, "Amount", "930", "Four more cartridges");

  await ben.getByRole("radio", { name: "Approve" }).check();
  await field(ben, "Passphrase").fill(passphraseOf("ben"));
  await button(ben, "Sign").click();
  await sees(ben.getByRole("dialog"), "Nothing was signed");
  await button(ben.getByRole("dialog"), "Show the changes").waitFor();
  assert.deepEqual(await signatures(run), []);
});

test("a gate is supplied with what it asks for, and a run is stopped", async (t) => {
  const ann = await shared.visit(t, "ann");
  await startRun(ann, "Procurement", { values: { ...request("140"), Category: "" } });
  await button(ann, "Supply…").click();
  await button(ann, "Supply").click();
  await sees(ann, "Fill in at least one field");
  await fillIn(ann.getByRole("dialog"), { Category: "toner" });
  await button(ann, "Supply").click();
  await button(ann, "Sign or reject…").waitFor();

  await button(ann, "Stop run").click();
  await button(ann, "Stop for good").click();
  await sees(ann.locator(".run-title"), "Stopped");
});
