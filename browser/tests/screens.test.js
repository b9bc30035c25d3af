// Every screen draws without an error and passes axe's checks, in each language, theme and size.

import assert from "node:assert/strict";
import { before, describe, test } from "node:test";
import { faultsAt, VARIANTS } from "./inspection.js";
import { office } from "./people.js";
import { passphraseOf, sample } from "./site.js";

describe("every screen", () => {
  const shared = office({ users: { ben: ["credit_officer", "lawyer", "reviewer", "auditor"], ann: [] } });
  const addresses = [
    "inbox",
    "runs",
    "start?pack=credit",
    "start?pack=procurement&rows=1",
    "insights",
    "versions",
    ...["", "/difference", "/tests", "/impact", "/shadow", "/canary"].map((tab) => `versions/credit${tab}`),
    "ledger",
    "users",
    "account",
    "nowhere",
  ];

  before(async () => {
    const start = async (...words) => `runs/${(await shared.site.command(["run", ...words], "ann")).run}`;
    const credit = await start("credit", sample("credit", "zh-annual-report.pdf"));
    const contract = await start("contract", sample("contract", "zh-equipment-sale.docx"), "--set=side=买方");
    const filing = await start(
      "regulatory",
      sample("regulatory", "cn-1104"),
      "--set=return=cn-1104",
      "--set=period=2024-12-31",
    );
    const tabs = ["steps", "agents", "documents", "history"].map((tab) => `${credit}/${tab}`);
    addresses.push(
      `${credit}?item=figures/figures.revenue`,
      `${credit}?why=ratios.current_ratio`,
      ...tabs,
      contract,
      `${filing}/grid?cell=G01_II:1.2.A`,
    );
  });

  for (const [name, device] of Object.entries(VARIANTS)) {
    test(name, async (t) => {
      const page = await shared.page(t, device);
      const faults = await faultsAt(page, "login");
      await page.request.post("/api/v1/session", { data: { name: "ben", passphrase: passphraseOf("ben") } });
      for (const address of addresses) faults.push(...(await faultsAt(page, address)));
      assert.deepEqual(faults, []);
    });
  }
});
