// From the set-up link to a working team, all in the console.

import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { button, field, fillIn, link, logIn, office, sees } from "./people.js";
import { passphraseOf } from "./site.js";

const shared = office({});

const choose = (page, passphrase, label = "Passphrase") =>
  fillIn(page, { [label]: passphrase, "Type it again": passphrase });

async function order(page, action, name = "ann") {
  await field(page, "Your passphrase").fill(passphraseOf(name));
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

describe("with two administrators", () => {
  const own = office({ users: { ada: [], ben: [], cy: [] } });

  test("a reset waits until the other agrees", async (t) => {
    await own.site.command(["user", "set", "ben", "--administrator", "true"], "ada");
    const reason = "<b class=planted>Lost it</b>";
    const waiting = (page) => page.locator(".card", { hasText: "Waiting for a second administrator" });
    const ada = await own.visit(t, "ada", "/#/users");
    await button(ada.getByRole("row", { name: /^cy/ }), "Reset").click();
    await field(ada, /^Reason/).fill(reason);
    await order(ada, "Reset", "ada");
    await sees(ada.getByRole("dialog"), "It takes effect once a second administrator agrees.");
    const invitation = await field(ada, "Invitation link").inputValue();
    await button(ada, "Close").click();
    await sees(waiting(ada), "Reset a passphrase: cy");
    assert.equal(await button(ada, "Agree").count(), 0);

    const cy = await own.page(t);
    await cy.goto(invitation);
    await sees(cy, "This link is wrong, used or expired");

    const ben = await own.visit(t, "ben", "/#/users");
    await sees(waiting(ben), reason);
    await button(waiting(ben), "Agree").click();
    await sees(ben.getByRole("dialog"), "Reset a passphrase: cy");
    await order(ben, "Sign", "ben");
    await waiting(ben).waitFor({ state: "detached" });

    await cy.goto("about:blank");
    await cy.goto(invitation);
    await choose(cy, "another fictional passphrase");
    await button(cy, "Set passphrase").click();
    await link(cy, "Account of cy").waitFor();
  });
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
