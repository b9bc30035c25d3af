// A candidate's way from proposal to promotion and back, as its signers see it. The tests follow each other.

import assert from "node:assert/strict";
import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { before, describe, test } from "node:test";
import { PHONE } from "./browser.js";
import { faultsAt, VARIANTS } from "./inspection.js";
import { button, field, link, office, sees, sign } from "./people.js";
import { passphraseOf } from "./site.js";
import { standIn } from "./stand-in.js";

const MARKUP = "<img class=planted src=x onerror=alert(1)>";

const manifest = (version, limit) => `name: fees
version: ${version}
title: {en: Fees, zh: 手续费}
roles: [clerk, manager]
label: [inputs.payer]
params: {limit: ${limit}}
inputs: {payer: text, amount: number, note: {type: text, optional: true}}
steps:
  policy: {rules: policy.yaml, with: {amount: inputs.amount}}
  sorting:
    when: inputs.note IS NOT NULL
    agent: {prompt: sort.md, answer: {kind: {one_of: [goods, services]}}}
    with: {note: inputs.note}
outputs: {fee: policy.fee, lane: policy.lane, kind: sorting.kind}
review: {labels: {fast: {en: Fast lane, zh: 快速通道}, full: {en: Full review, zh: 完整审核}}}
workbook: {cells: {fee: fee}}
release: {signed_by: [manager], shadow_rounds: 2}
`;

const POLICY = `version: '1'
formulas:
  fee: amount * 2
  lane: CASE WHEN amount <= params.limit THEN 'fast' ELSE 'full' END
`;

const example = (amount, lane) =>
  `today: 2026-03-31\ninputs: {payer: Ada, amount: ${amount}}\nexpect: {outputs: {lane: ${lane}}}\n`;

describe("versions", () => {
  const shared = office(async () => ({
    users: { ada: [], mia: ["manager"], max: ["manager"], nina: ["clerk"] },
    env: await standIn((_, request) => ({
      kind: JSON.stringify(request).includes("Guess") ? "toys" : "goods",
    })),
  }));

  function write(files) {
    for (const [name, content] of Object.entries(files)) {
      const path = join(shared.site.folder, "fees", name);
      mkdirSync(dirname(path), { recursive: true });
      writeFileSync(path, content);
    }
  }

  /** Exit code 1 says that a gate does not hold yet. */
  const release = (user, ...words) =>
    shared.site
      .command(["release", ...words], user)
      .catch((error) => assert.equal(error.code, 1, error.stderr));
  const run = (payer, amount, ...more) =>
    shared.site.command(["run", "fees", `--set=payer=${payer}`, `--set=amount=${amount}`, ...more]);
  const gate = (page, name) =>
    page
      .locator(".card")
      .first()
      .getByRole("row")
      .filter({ has: link(page, name) });

  before(async () => {
    write({ "pack.yaml": manifest("1.0.0", 100), "policy.yaml": POLICY, "sort.md": "Say what it is for." });
    write({ "cases/small.yaml": example(10, "fast"), "cases/middling.yaml": example(120, "full") });
    const { status } = await release("ada", "propose", "./fees");
    for (const name of ["ada", "mia"])
      await release(name, "promote", "fees", "--evidence", status.candidate.evidence);
    await run(MARKUP, 120);
    await run("Small Ltd", 20);
    write({ "pack.yaml": `${manifest("1.1.0", 150)}# ${MARKUP}\n` });
    await release("nina", "propose", "./fees", "--reason", MARKUP);
  });

  test("a missed case is shown at its line, and nothing can be signed", async (t) => {
    const page = await shared.visit(t, "mia", "/#/versions");
    await link(page, "Fees").click();
    await sees(page, "Held by a gate");
    await sees(page, MARKUP);
    assert.equal(await button(page, "Promote…").count(), 0);
    await link(gate(page, "Tests"), "Tests").click();
    await sees(page, "A threshold is missed.");
    await sees(page.getByRole("row", { name: /^middling/ }), "middling.yaml:3");
    await sees(page.getByRole("row", { name: /^Field accuracy/ }), "50%");
  });

  test("the difference and the impact are in the pack's words, and markup stays text", async (t) => {
    write({ "cases/middling.yaml": example(120, "fast") });
    await release("nina", "propose", "./fees");
    const page = await shared.visit(t, "nina", "/#/versions/fees/difference");
    await page.getByRole("row", { name: "limit 100 150" }).waitFor();
    assert.deepEqual(await page.locator("ins mark").allTextContents(), ["1.1.0", "150"]);
    await sees(page.locator(".diff"), MARKUP);

    await link(page, "Impact").click();
    await page.getByRole("row", { name: /Lane.*Full review becomes Fast lane.*limit 1 run$/ }).waitFor();
    await link(page, MARKUP).waitFor();
    assert.equal(await page.getByText("Small Ltd").count(), 0);
    assert.equal(await page.locator(".planted").count(), 0);
    await field(page, "Status").selectOption("Undecided");
    await sees(page, "No run matches");
  });

  test("shadow rounds say what differed, and a workbook makes one more", async (t) => {
    await run("Middling Ltd", 140);
    const { run: id } = await run("Large Ltd", 900);
    await run("Tiny Ltd", 5);
    await release(null, "shadow", "fees");
    const page = await shared.visit(t, "nina", "/#/versions/fees/shadow");
    await sees(page.locator(".streak").first(), "Passed");
    await button(page.getByRole("row", { name: /Middling Ltd/ }), "Details").click();
    await page
      .getByRole("dialog")
      .getByRole("row", { name: /Full review becomes Fast lane/ })
      .waitFor();
    await page.keyboard.press("Escape");

    await button(page, "Compare a workbook…").click();
    await field(page.getByRole("dialog"), "Run").selectOption(id);
    const workbook = { name: "by hand.csv", mimeType: "text/csv", buffer: Buffer.from("fee,1799.5\n") };
    await page.locator("input[type=file]").first().setInputFiles(workbook);
    await button(page, "Compare").click();
    await button(page.getByRole("row", { name: /Large Ltd.*Against a workbook/ }), "Details").click();
    await page.getByRole("row", { name: /^fee.*1800 1799\.5 0\.5$/ }).waitFor();
  });

  test("a canary takes its second signature here, and its run says that it fell back", async (t) => {
    write({ "pack.yaml": manifest("1.0.1", 100), "sort.md": "Guess what it is for." });
    await release("mia", "canary", "start", "./fees", "--percent", "100");
    const page = await shared.visit(t, "max");
    await link(page, /^Fees: mia has signed a canary/).click();
    await link(page.locator(".card"), "Difference").click();
    await sees(page.locator("ins"), "Guess what it is for.");
    await page.goBack();
    await button(page, "Add my signature…").click();
    await sign(page, "max");
    await sees(page, "In force");

    const { run: id } = await run("Noted Ltd", 8, "--set=note=Bolts", "--model=anthropic");
    await page.reload();
    await page.getByRole("row", { name: /^Fell back 100% · 1 —/ }).waitFor();
    await page.goto(`/#/runs/${id}`);
    await sees(page, "This run is on canary 1");
    await sees(page, "The step sorting fell back to the pinned version");
    assert.equal(await page.getByText("Unreleased").count(), 0);
  });

  test("a run of a folder says that it is unreleased", async (t) => {
    const { run: id } = await shared.site.command(["run", "./fees", "--set=payer=Trial", "--set=amount=1"]);
    await sees((await shared.visit(t, "nina", `/#/runs/${id}`)).locator(".run-title"), "Unreleased");
  });

  test("a phone shows what each gate found, and every tab", async (t) => {
    const page = await shared.visit(t, "mia", "/#/versions/fees", PHONE);
    await sees(page, "Clean in a row");
    assert.ok(await page.locator(".tabs").evaluate((tabs) => tabs.scrollWidth <= tabs.clientWidth));
  });

  for (const [name, device] of Object.entries(VARIANTS)) {
    test(`every screen passes inspection ${name}`, async (t) => {
      const page = await shared.page(t, device);
      await page.request.post("/api/v1/session", { data: { name: "mia", passphrase: passphraseOf("mia") } });
      const faults = await faultsAt(page, "versions");
      for (const tab of ["", "/difference", "/tests", "/impact", "/shadow", "/canary"])
        faults.push(...(await faultsAt(page, `versions/fees${tab}`)));
      assert.deepEqual(faults, []);
    });
  }

  test("one person ends a canary", async (t) => {
    const page = await shared.visit(t, "max", "/#/versions/fees/canary");
    await button(page, "End…").click();
    await sign(page, "max");
    await sees(page.locator(".card > header"), "Ended");
  });

  test("two people promote, each waiving the edited case, and only on the evidence that they saw", async (t) => {
    const [mia, max] = [
      await shared.visit(t, "mia", "/#/versions/fees"),
      await shared.visit(t, "max", "/#/versions/fees"),
    ];
    await sees(gate(mia, "Cases kept"), "May be waived");
    async function openDialog(page) {
      await button(page, "Promote…").click();
      const dialog = page.getByRole("dialog");
      await field(dialog, "Reason").fill("The limit was raised on purpose");
      assert.equal(await dialog.getByRole("checkbox", { checked: true }).count(), 0);
      await dialog.getByRole("checkbox", { name: /Cases kept/ }).check();
      return dialog;
    }

    const early = await openDialog(mia);
    await sees(early, "1 of 2");
    await button(max, "Assess again").click();
    await sees(max, "Assessed on the runs up to now");
    await field(early, "Passphrase").fill(passphraseOf("mia"));
    await button(early, "Sign").click();
    await sees(early.getByRole("alert"), /evidence/);

    await mia.reload();
    await sees(await openDialog(mia), "2 of 6");
    await sign(mia, "mia");
    await sees(mia.locator(".card"), "You have signed.");
    assert.equal(await button(mia, "Promote…").count(), 0);
    assert.equal((await run("Before Ltd", 9)).released, true);

    await link(max, /^Inbox/).click();
    await link(max, /^Fees: mia has signed a promotion/).click();
    await sees(await openDialog(max), "Yours is the second signature.");
    await sign(max, "max");
    await max.getByRole("row", { name: /^1\.1\.0.*Live.*Release 2.*mia.*max.*Waived: Cases kept/ }).waitFor();
    assert.equal((await run("After Ltd", 120)).outputs.lane, "fast");
    await link(max, "Tests").first().click();
    await sees(max, "Every threshold holds.");
  });

  test("two people roll back, and a clerk is offered nothing to sign", async (t) => {
    const mia = await shared.visit(t, "mia", "/#/versions/fees");
    await button(mia, "Roll back to this…").click();
    await field(mia, "Reason").fill("Too lax");
    await sign(mia, "mia");

    const nina = await shared.visit(t, "nina", "/#/versions/fees");
    await sees(nina, "Rollback: Waits for a second signature");
    assert.equal(await nina.getByRole("main").getByRole("button").count(), 0);

    const max = await shared.visit(t, "max", "/#/versions/fees");
    await button(max, "Add my signature…").click();
    await field(max, "Reason").fill("Agreed");
    await sign(max, "max");
    await max.getByRole("row", { name: /^1\.0\.0.*Live.*Release 3.*Rollback/ }).waitFor();
    assert.equal((await run("Again Ltd", 120)).outputs.lane, "full");
  });

  test("an administrator and a colleague pin a shipped version", async (t) => {
    await shared.site.command(["user", "set", "nina", "--role", "lawyer"], "ada");
    for (const [name, opener] of Object.entries({ ada: "Pin…", nina: "Add my signature…" })) {
      const page = await shared.visit(t, name, "/#/versions/contract");
      await button(page, opener).click();
      await sign(page, name);
    }
    assert.equal((await release(null, "status", "contract")).history[0].kind, "pin");
  });
});
