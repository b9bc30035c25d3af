// Markup in file names, documents, typed values and a model's replies stays text, and the model's text is marked.

import assert from "node:assert/strict";
import { test } from "node:test";
import { button, correct, item, link, office, request, sees, startRun } from "./people.js";
import { standIn } from "./stand-in.js";

/** Were it ever parsed, the page would have an element of this class. */
const markup = (where) => `<img class=planted src=x onerror=alert('${where}')>`;

const CONTRACT = `SALE AGREEMENT ${markup("title")}

This Agreement is made between Example One Ltd (the "Buyer") and Example Two Ltd (the "Seller").

1. Price

1.1 The Seller may raise the price at will. ${markup("document")}

2. Law

2.1 This Agreement is governed by the laws of England.
`;

let release = () => {};
let held = Promise.resolve();

async function answer(schema, { messages }) {
  await held;
  const line = /\[(\w+)\][^[]*raise the price/.exec(JSON.stringify(messages))?.[1];
  const finding = {
    ...{ line, also: [], position: "", cites: [], basis: "playbook", severity: "high" },
    ...{ title: markup("heading"), reason: markup("reply"), wording: "" },
  };
  return { ...(schema.properties.clauses && { clauses: [] }), findings: line ? [finding] : [] };
}

const shared = office(async () => ({
  users: { ann: ["lawyer", "buyer"] },
  config: "[server.packs.contract]\nmodels = ['anthropic']\n[server.packs.procurement]\n",
  env: await standIn(answer),
}));

const contract = () => ({
  name: `${markup("name")}.txt`,
  mimeType: "text/plain",
  buffer: Buffer.from(CONTRACT),
});

async function staysText(scope, where) {
  await sees(scope, markup(where));
  assert.equal(await scope.locator(".planted").count(), 0);
}

test("in a file's name, its text and a model's reply", async (t) => {
  const page = await shared.visit(t, "ann");
  await startRun(page, "Contract", { files: contract(), values: { "Our side": "Buyer" } });

  const finding = item(page, /alert\('heading'\)/);
  await finding.locator(".item-title").click();
  await sees(finding.locator(".item-head"), "Model");
  await staysText(finding.locator(".model-text"), "reply");
  await staysText(page.locator(".paragraphs"), "document");
  await staysText(page.locator(".toolbar"), "name");
  await page.keyboard.press("w");
  await staysText(page.getByRole("dialog").locator("h2"), "heading");
  await page.keyboard.press("Escape");

  await link(page, "Agents").click();
  await staysText(page.locator(".model-text"), "reply");
  await page.getByText("Sent to the model").first().click();
  await staysText(page, "title");

  await link(page, "Reports and files").click();
  await staysText(page, "name");
  const [report] = await Promise.all([
    page.context().waitForEvent("page"),
    link(page, /^Open issues/).click(),
  ]);
  await staysText(report, "reply");

  for (const list of [/^Inbox/, "Runs"]) {
    await link(page, list).click();
    await sees(page, /<img class=planted/);
    assert.equal(await page.locator(".planted").count(), 0);
  }
});

test("in typed values, reasons and the address", async (t) => {
  const page = await shared.visit(t, "ann");
  const run = await startRun(page, "Procurement", {
    values: { ...request("150"), Supplier: markup("supplier") },
  });
  await staysText(page.locator("h1"), "supplier");
  await correct(page, "Amount", "160", markup("reason"));
  await link(page, "History").click();
  await staysText(page, "reason");
  await page.goto(`/#/runs/${run}?why=${encodeURIComponent(markup("address"))}`);
  await staysText(page.getByRole("dialog"), "address");
});

test("the step graph follows a run while the model works", async (t) => {
  held = new Promise((resume) => (release = resume));
  t.after(() => release());
  const page = await shared.visit(t, "ann", "/#/start?pack=contract");
  const file = { ...contract(), buffer: Buffer.from(CONTRACT.replace("One", "Three")) };
  await page.locator("input[type=file]").first().setInputFiles(file);
  await page.getByLabel("Our side").fill("Buyer");
  await button(page, "Start run").click();
  await link(page, "Steps").click();
  await page.locator(".by-agent.running").waitFor();
  release();
  await page.locator(".by-gate.waiting").waitFor();
  await sees(page.locator(".run-title"), "Waiting");
});
