// What people do in the console, by the words that they see there.

import assert from "node:assert/strict";
import { after, before } from "node:test";
import { launch, openPage } from "./browser.js";
import { passphraseOf, startSite } from "./site.js";

/** One server and one browser for all the tests of a file. `options` may be a function that gives them. */
export function office(options) {
  const shared = {
    site: null,
    browser: null,
    page: (test, device) => openPage(test, shared.browser, { baseURL: shared.site.url, ...device }),

    /** Opens an address, and logs in when asked to. */
    async visit(test, name, address = "/", device = {}) {
      const page = await shared.page(test, device);
      await page.goto(address);
      await logIn(page, name);
      await page.getByRole("link", { name: `Account of ${name}` }).waitFor();
      return page;
    },
  };
  before(async () => {
    shared.site = await startSite(typeof options === "function" ? await options() : options);
    shared.browser = await launch();
  });
  after(async () => {
    await Promise.all([shared.browser?.close(), shared.site?.close()]);
    assert.doesNotMatch(shared.site?.log() ?? "", /error|panicked/i);
  });
  return shared;
}

export const button = (scope, name) => scope.getByRole("button", { name, exact: typeof name === "string" });
export const link = (scope, name) => scope.getByRole("link", { name, exact: typeof name === "string" });
export const field = (scope, label) => scope.getByLabel(label, { exact: typeof label === "string" });

/** Waits for some words to be on show. */
export const sees = (scope, words) => scope.getByText(words).filter({ visible: true }).first().waitFor();

export async function logIn(page, name, passphrase = passphraseOf(name)) {
  await field(page, "Name").fill(name);
  await field(page, "Passphrase").fill(passphrase);
  await button(page, "Log in").click();
}

export async function fillIn(scope, values) {
  for (const [label, value] of Object.entries(values)) await field(scope, label).fill(value);
}

/** A purchase request that the sample tables know. */
export const request = (amount) => ({
  Date: "2026-03-16",
  Requester: "mira",
  "Cost centre": "Facilities",
  Supplier: "Quillon Stationers",
  Category: "toner",
  Amount: amount,
  Currency: "USD",
});

/** Starts a run, waits until it asks for a person, and gives its id. */
export async function startRun(page, pack, { files, values = {} }) {
  await link(page, "New run").first().click();
  await link(page, new RegExp(`^${pack}`)).click();
  await page.locator(".packs [aria-current]", { hasText: pack }).waitFor();
  if (files) await page.locator("input[type=file]").first().setInputFiles(files);
  await fillIn(page, values);
  await button(page, "Start run").click();
  await sees(page.locator(".run-title"), "Waiting");
  return /runs\/(\w+)/.exec(page.url())[1];
}

/** The row of a figure or finding on the review screen. */
export const item = (page, title) =>
  page
    .locator(".item")
    .filter({ has: page.locator(".item-words").getByText(title, { exact: typeof title === "string" }) })
    .first();

export async function correct(page, title, value, reason) {
  const row = item(page, title);
  await row.locator(".item-title").click();
  await button(row, "Correct").click();
  const box = field(row, /^New value/);
  await (typeof value === "string" ? box.fill(value) : box.selectOption(value));
  await field(row, "Reason").fill(reason);
  await button(row, "Save correction").click();
  await row.locator(".correction").waitFor({ state: "detached" });
}

/** Types the passphrase into the open dialog, and waits until the signature has been taken. */
export async function sign(page, name) {
  const dialog = page.getByRole("dialog");
  await field(dialog, "Passphrase").fill(passphraseOf(name));
  await dialog.locator("[type=submit]").click();
  await dialog.waitFor({ state: "detached" });
}

export async function approve(page, name, opener = "Sign or reject…") {
  await button(page, opener).click();
  await page.getByRole("dialog").getByRole("radio").first().check();
  await sign(page, name);
}

/** Waives whatever stands in the way of the signature, and gives how many checks that was. */
export async function waiveAll(page, name) {
  const blocking = page.locator(".item", { hasText: "Blocks signing" });
  const count = await blocking.count();
  for (let left = count; left > 0; left -= 1) {
    await blocking.first().locator(".item-title").click();
    await button(page, "Waive").click();
    await field(page, "Reason").fill("Looked into, and explained");
    await sign(page, name);
  }
  return count;
}

export async function openFromInbox(page, run) {
  await link(page, /^Inbox/).click();
  await page.locator(`.inbox a[href*="${run}"]`).click();
  await page.locator(".gates").waitFor();
}
