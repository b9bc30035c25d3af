// Each pack from upload, through a correction, to the signature of a second person.

import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { PHONE } from "./browser.js";
import {
  approve,
  button,
  correct,
  field,
  item,
  link,
  office,
  openFromInbox,
  request,
  sees,
  sign,
  startRun,
  waiveAll,
} from "./people.js";
import { sample } from "./site.js";

const shared = office({
  users: {
    ann: ["analyst", "lawyer", "preparer", "buyer"],
    ben: ["credit_officer", "lawyer", "reviewer", "signatory", "manager"],
  },
});

/** The ledger's own account of the run, by way of the command line. */
async function assertSigned(run, corrected) {
  const shown = await shared.site.command(["show", run]);
  assert.equal(shown.status, "completed");
  assert.deepEqual(
    shown.corrections.map(({ name, new: value }) => [name, value]),
    [["ann", corrected]],
  );
  const { name, meaning, authenticated, void: isVoid } = shown.signatures.at(-1);
  assert.deepEqual([name, meaning, authenticated, isVoid], ["ben", "approve", true, false]);
  return shown;
}

test("credit: a figure stands beside its page, is corrected, and is signed", async (t) => {
  const ann = await shared.visit(t, "ann");
  const run = await startRun(ann, "Credit", { files: sample("credit", "en-annual-report.pdf") });

  await item(ann, "Current assets").locator(".item-title").click();
  await sees(ann, /^Page 7 of/);
  const [box, sheet] = await Promise.all([
    field(ann, "356,807").boundingBox(),
    ann.locator(".sheet").boundingBox(),
  ]);
  // The figure is printed from 439 to 471 points across a page of 612.
  assert.ok(Math.abs((box.x + box.width / 2 - sheet.x) / sheet.width - 455 / 612) < 0.03);
  await ann.locator(".sheet img").evaluate((picture) => picture.decode());

  await correct(ann, "Operating cash flow", "91,000,000.25", "Restated in the notes");
  await sees(item(ann, "Operating cash flow"), /91,000,000/);
  await sees(ann, "You prepared this run");

  const ben = await shared.visit(t, "ben");
  await openFromInbox(ben, run);
  await waiveAll(ben, "ben");
  await approve(ben, "ben");
  await sees(ben, "Approved and signed by ben");
  await assertSigned(run, "91000000.25");

  await link(ben, "Reports and files").first().click();
  const [memo] = await Promise.all([
    ben.context().waitForEvent("page"),
    link(ben, /^Open memo/)
      .first()
      .click(),
  ]);
  await sees(memo, "Restated in the notes");
  const [bundle] = await Promise.all([ben.waitForEvent("download"), link(ben, "Download bundle").click()]);
  const saved = join(shared.site.folder, "bundle.zip");
  await bundle.saveAs(saved);
  await shared.site.command(["verify", saved]);
});

test("credit: a borrower's folder opens on its key figures, and each part has its source", async (t) => {
  const ann = await shared.visit(t, "ann", "/#/start?pack=credit");
  await ann.locator("[webkitdirectory]").first().setInputFiles(sample("credit", "en-borrower"));
  await sees(ann, "third-quarter.pdf");
  await button(ann, "Start run").click();
  await sees(item(ann, "Screening against current lists"), "Blocks signing");
  const sections = await ann.locator(".items h2").allInnerTexts();
  assert.deepEqual(sections.slice(0, 3), ["Needs attention", "Could not be checked", "Key figures"]);
  const { y } = await item(ann, "Revenue").boundingBox();
  assert.ok(y < ann.viewportSize().height, "a key figure is on the first screen");
  assert.doesNotMatch(await item(ann, "Odalys Verhagen-Thorne").innerHTML(), /No match/, "there is no list");

  await item(ann, /441722901186/)
    .locator(".item-title")
    .click();
  await sees(ann.locator(".chosen-item"), "661,332.95");
  await button(ann.locator(".source-tabs"), /In · Last entry\s*export\.csv/).click();
  await sees(ann.locator(".source"), "ONLINE TRANSFER FROM SAVINGS");
});

test("contract: findings are decided from the keyboard with one passphrase, and signed", async (t) => {
  const ann = await shared.visit(t, "ann");
  const run = await startRun(ann, "Contract", {
    files: sample("contract", "en-services.docx"),
    values: { "Our side": "customer" },
  });
  const title = await ann.locator(".item-words").first().innerText();
  await correct(ann, title, { value: "low" }, "Agreed with the customer");

  const ben = await shared.visit(t, "ben");
  await openFromInbox(ben, run);
  await ben.locator(".paragraphs mark").waitFor();
  const open = (await shared.site.command(["show", run])).gates.length;
  await ben.keyboard.press("x");
  for (let left = open - 1; left > 0; left -= 1) await ben.keyboard.press("a");
  await sees(ben, `${open} of ${open} marked`);
  assert.equal((await shared.site.command(["show", run])).signatures.length, 0, "a mark is no signature");
  await ben.keyboard.press("s");
  await sign(ben, "ben");

  await waiveAll(ben, "ben");
  await approve(ben, "ben");
  const { outputs } = await assertSigned(run, "low");
  assert.equal(outputs.findings.filter(({ decision }) => decision === "dismissed").length, 1);
  assert.equal(outputs.findings.filter(({ decision }) => decision === "accepted").length, open - 1);
});

test("regulatory: a cell is followed to its rows, a choice is corrected, and the return is signed", async (t) => {
  const ann = await shared.visit(t, "ann");
  const folder = sample("regulatory", "cn-1104");
  const files = readdirSync(folder).map((name) => join(folder, name));
  const run = await startRun(ann, "Regulatory", {
    files,
    values: { Return: "cn-1104", "Reporting date": "2024-12-31" },
  });
  await correct(ann, /^The lowest grades/, { label: "It is only listed" }, "Our own floors apply");

  await link(ann, "Return").click();
  await link(ann, /^G01_II/).click();
  await ann.locator('[data-key="G01_II:1.2.A"]').click();
  await button(ann, "List the rows").click();
  const row = ann.locator(".rows button").first();
  const key = await row.innerText();
  await row.click();
  await sees(ann.getByRole("dialog").locator(".hit"), key);

  const ben = await shared.visit(t, "ben");
  await openFromInbox(ben, run);
  await approve(ben, "ben", "Decide…");
  await waiveAll(ben, "ben");
  await approve(ben, "ben");
  await assertSigned(run, "floors=note");
});

test("procurement: a request with its contract is corrected, and signed on a phone", async (t) => {
  const ann = await shared.visit(t, "ann");
  const run = await startRun(ann, "Procurement", {
    values: request("180"),
    files: sample("procurement", "contract.md"),
  });
  await correct(ann, "Amount", "1,250.50", "The quote includes delivery");

  const ben = await shared.visit(t, "ben", "/", PHONE);
  await sees(ben.locator(".inbox li", { hasText: "Quillon Stationers" }), "1,250.5");
  await openFromInbox(ben, run);
  assert.ok(
    await ben.evaluate(() => document.documentElement.scrollWidth <= screen.width),
    "it fits the width",
  );
  const { y, height } = await button(ben, "Sign or reject…").boundingBox();
  assert.ok(y + height <= PHONE.viewport.height && height >= 44, "the decision is in reach of a thumb");
  await approve(ben, "ben");
  await sees(ben, "Approved and signed by ben");
  assert.equal((await assertSigned(run, "1250.50")).outputs.outcome, "approved");
});
