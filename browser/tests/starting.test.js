// Starting runs, and finding them again.

import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { test } from "node:test";
import { button, field, fillIn, link, office, request, sees, startRun } from "./people.js";
import { sample } from "./site.js";

const shared = office({ users: { ann: ["buyer", "preparer", "analyst"], rita: ["requester"] } });

const rows = (page) => page.locator("tbody tr");

test("sending again after a lost reply starts no second run", async (t) => {
  const page = await shared.visit(t, "ann", "/#/start?pack=procurement");
  await fillIn(page, request("170"));
  const lose = async (route) => {
    await route.fetch();
    await route.abort();
  };
  await page.route("**/api/v1/runs", lose, { times: 1 });
  await button(page, "Start run").click();
  await sees(page, "The server cannot be reached");
  await button(page, "Start run").click();
  await sees(page.locator(".run-title"), "Waiting");

  await link(page, "Runs").click();
  await rows(page).first().waitFor();
  assert.equal(await rows(page).count(), 1);
});

test("files are dropped, a folder is chosen, and a refusal names its cause", async (t) => {
  const page = await shared.visit(t, "ann", "/#/start?pack=regulatory");
  await button(page, "Start run").click();
  await sees(page, "Add a file first");

  const dataTransfer = await page.evaluateHandle(() => {
    const transfer = new DataTransfer();
    for (const name of ["notes.csv", ".DS_Store", "~$book.xlsx"]) transfer.items.add(new File(["a,b"], name));
    transfer.items.add(new File([], "blank.csv"));
    return transfer;
  });
  await page.locator(".dropzone").first().dispatchEvent("drop", { dataTransfer });
  await sees(page, "Left out, being empty: blank.csv");
  await sees(page, "system files: .DS_Store, ~$book.xlsx");
  await button(page, "Remove notes.csv").click();
  const folder = sample("regulatory", "cn-1104");
  await page.locator("[webkitdirectory]").first().setInputFiles(folder);
  await sees(page, "loans.csv");
  assert.deepEqual(
    (await page.locator(".chosen .path").allTextContents()).sort(),
    readdirSync(folder)
      .map((name) => `cn-1104/${name}`)
      .sort(),
  );

  await page.goto("/#/start?pack=credit");
  await page.locator(".packs [aria-current]", { hasText: "Credit" }).waitFor();
  await page.locator("input[type=file]").first().setInputFiles(sample("credit", "en-annual-report.pdf"));
  await page.getByText("More inputs").click();
  await field(page, "Revenue").fill("a great deal");
  await field(page, "Find an input").fill("bureau");
  await field(page, "Net profit").waitFor({ state: "hidden" });
  for (const label of ["Debt by the bureau", "Revenue"]) assert.ok(await field(page, label).isVisible());
  await button(page, "Start run").click();
  await sees(page.getByRole("alert"), "revenue");
});

test("a table becomes a run for each row, which are filtered, paged and charted", async (t) => {
  const page = await shared.visit(t, "ann", "/#/start?pack=procurement");
  await link(page, "A table of requests").click();
  const lines = Array.from(
    { length: 55 },
    (_, row) => `2026-04-01,owen,Engineering,Tarnwick Computers,cables,${row + 1}`,
  );
  const table = ["date,requester,cost_centre,Shop,category,amount", ...lines].join("\n");
  await field(page, "Table")
    .and(page.locator("input"))
    .setInputFiles({ name: "april.csv", mimeType: "text/csv", buffer: Buffer.from(table) });
  await page.getByText("Only for headings").click();
  await page.getByPlaceholder("supplier", { exact: true }).fill("Shop");
  await page.getByText("Values for every row").click();
  await page.locator("[name=currency]").fill("USD");
  await button(page, "Start runs").click();
  await sees(page, "Runs started: 55");

  await link(page, "See the runs").click();
  await button(page, "Show more").click();
  await rows(page).filter({ hasText: "Tarnwick" }).nth(54).waitFor();
  await field(page, "Status").selectOption("Failed");
  await sees(page, "No run matches");
  await page.reload();
  await sees(page, "No run matches");

  await link(page, "Insights").click();
  await page.getByRole("img", { name: "Throughput" }).waitFor();
  await page.getByText("As a table").click();
  await sees(rows(page), /^5[56]$/);
});

test("the bundle is offered only to those who may have it", async (t) => {
  const rita = await shared.visit(t, "rita");
  const run = await startRun(rita, "Procurement", { values: request("190") });
  await rita.goto(`/#/runs/${run}/documents`);
  await sees(rita, "Source files");
  assert.equal(await link(rita, "Download bundle").count(), 0);

  const ann = await shared.visit(t, "ann", `/#/runs/${run}/documents`);
  const bundle = await link(ann, "Download bundle").getAttribute("href");
  assert.equal((await ann.request.get(bundle)).status(), 200);
});
