// From the set-up link to a working team, all in the console.

import assert from "node:assert/strict";
import { test } from "node:test";
import { button, field, fillIn, link, logIn, office, sees } from "./people.js";
import { passphraseOf } from "./site.js";

const shared = office({});

const choose = (page, passphrase, label = "Passphrase") =>
  fillIn(page, { [label]: passphrase, "Type it again": passphrase });

async function order(page, action) {
  await field(page, "Your passphrase").fill(passphraseOf("ann"));
  await button(page.getByRole("dialog"), action).click();
}

test("an administrator is set up, invites someone, and revokes them", async (t) => {
  const ann = await shared.page(t);
  await ann.goto("/");
  await sees(ann, "Not set up yet");
  const [setup] = /http\S+setup\S+/.exec(shared.site.log());
  await ann.goto(setup);
  await field(ann, "Name").fill("ann");
  await choose(ann, passphraseOf("ann"));
  await button(ann, "Create administrator").click();
  await sees(ann, "You have no role yet");

  await link(ann, "Users").first().click();
  await button(ann, "Invite user").click();
  await fillIn(ann, { Name: "林岚", Teams: "north", "Approval limit": "50,000.50" });
  await field(ann, "Lawyer").check();
  await order(ann, "Create invitation");
  const invitation = await field(ann, "Invitation link").inputValue();
  await button(ann, "Close").click();
  const row = ann.locator("tr", { hasText: "林岚" });
  await sees(row, "50,000.5");

  const lin = await shared.page(t);
  await lin.goto(invitation);
  await choose(lin, passphraseOf("lin"));
  await button(lin, "Set passphrase").click();
  await sees(lin, "Nothing waits for you");
  assert.equal(await link(lin, "Users").count(), 0);
  await lin.goto("/#/users");
  await sees(lin, "You do not have access");
  for (const spent of [setup, invitation]) {
    await lin.goto(spent);
    await sees(lin, "This link is wrong, used or expired");
  }

  await button(row, "Revoke").click();
  await order(ann, "Revoke");
  await sees(row, "Revoked");
  await lin.goto("/#/runs");
  await button(lin, "Log in").waitFor();
});

test("a token is issued and revoked, and the passphrase is changed", async (t) => {
  const page = await shared.visit(t, "ann", "/#/account");
  await button(page, "New token").click();
  await field(page, "Label").fill("nightly import");
  await order(page, "Create token");
  const headers = { Authorization: `Bearer ${await field(page, "Token").inputValue()}` };
  const status = async () => (await fetch(`${shared.site.url}/api/v1/runs`, { headers })).status;
  assert.equal(await status(), 200);
  await button(page, "Close").click();
  await button(page, "Revoke").click();
  await button(page.getByRole("dialog"), "Revoke").click();
  await page.getByRole("cell", { name: "nightly import" }).waitFor({ state: "detached" });
  assert.equal(await status(), 401);

  await button(page, "Change passphrase").click();
  await field(page, "Current passphrase").fill(passphraseOf("ann"));
  await choose(page, "another fictional passphrase", "New passphrase");
  await button(page, "Save").click();
  await sees(page, "Passphrase saved");
  await button(page, "Log out").click();
  await logIn(page, "ann");
  await sees(page, "The name or passphrase is wrong");
  await logIn(page, "ann", "another fictional passphrase");

  await link(page, "Ledger").click();
  await button(page, "Verify now").click();
  await sees(page, "The ledger is sound");
});

test("the language follows the browser, and then the reader's choice", async (t) => {
  const page = await shared.page(t, { locale: "zh-CN" });
  await page.goto("/");
  await button(page, "登录").waitFor();
  assert.equal(await page.locator("html").getAttribute("lang"), "zh-CN");
  await button(page, "English").click();
  await page.reload();
  await button(page, "Log in").waitFor();
});
