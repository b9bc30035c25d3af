// Single sign-on against a real provider. Every name is fictional.

import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import { launch, openPage } from "./browser.js";
import { approve, button, field, fillIn, link, openFromInbox, sees, waiveAll } from "./people.js";
import { CLIENT, startProvider } from "./provider.js";
import { passphraseOf, sample, startSite } from "./site.js";

let browser;
/** They outlast the pages, whose event streams would otherwise break. */
const servers = [];
before(async () => (browser = await launch()));
after(() => Promise.all([browser, ...servers].map((open) => open?.close())));

/** A provider, and a server whose administrator is ada. */
async function federation(t, { inIdToken = false, trusted = true } = {}) {
  const provider = await startProvider();
  servers.push(provider);
  const config = `
    [server.sso]
    issuer = "${provider.issuer}"
    client_id = "${CLIENT.client_id}"
    secret_variable = "SSO_SECRET"
    [server.sso.groups]
    approvers = {roles = ["credit_officer"], limit = "9000000000"}
    north = {roles = ["analyst"], teams = ["north"]}`;
  const site = await startSite({ users: { ada: [] }, config, env: { SSO_SECRET: CLIENT.client_secret } });
  servers.push(site);
  provider.register(site.url, { inIdToken });
  if (trusted) await site.command(["sso", "trust"], "ada");
  const newPage = () => openPage(t, browser, { baseURL: site.url });

  /** In a browser of their own. It gives the page once the console is back. */
  async function signOn(subject, preferred_username, groups) {
    provider.accounts.set(subject, { preferred_username, groups });
    const page = await newPage();
    await page.goto("/");
    await link(page, "Log in with single sign-on").click();
    await answerProvider(page, subject);
    await page.waitForURL((url) => url.origin === site.url);
    return page;
  }
  return { site, provider, newPage, signOn };
}

async function answerProvider(page, subject) {
  await field(page, "Subject").fill(subject);
  await button(page, "Continue").click();
}

const session = async (page) => (await page.request.get("/api/v1/session")).json();

async function post(page, path, data) {
  const headers = { "x-csrf-token": (await session(page)).csrf ?? "" };
  return (await page.request.post(`/api/v1/${path}`, { data, headers })).json();
}

test("groups give roles, a passphrase comes before the first signature, and the bundle verifies alone", async (t) => {
  const { site, provider, signOn } = await federation(t);
  const statements = sample("credit", "en-annual-report.pdf");
  const { run, gates } = await site.command(["run", "credit", statements, "--team", "north"]);
  const page = await signOn("s-1", "eve", ["approvers", "north", "choir"]);
  const { name, roles, teams, limit, administrator } = await session(page);
  assert.deepEqual(
    [name, roles, teams, limit, administrator],
    ["eve", ["analyst", "credit_officer"], ["north"], "9000000000", false],
  );
  const early = await post(page, `gates/${gates[0].id}/decision`, { decision: "approve", passphrase: "" });
  assert.equal(early.code, "no_passphrase");

  await link(page, "Account of eve").click();
  await button(page, "Choose a passphrase").click();
  await fillIn(page, { "New passphrase": passphraseOf("eve"), "Type it again": passphraseOf("eve") });
  await page.getByRole("dialog").locator("[type=submit]").click();
  await sees(page, "Passphrase saved");
  await openFromInbox(page, run);
  assert.equal(await waiveAll(page, "eve"), 1, "there is no list to screen against");
  await approve(page, "eve");
  const local = await post(page, "session", { name: "eve", passphrase: passphraseOf("eve") });
  assert.equal(local.code, "login_failed");

  await site.command(["export", run, "-o", "run.zip"]);
  provider.close();
  const { verified, acts } = await site.command(["verify", "run.zip"]);
  const { meaning, vouched_by } = acts.at(-1);
  assert.deepEqual([verified, meaning, vouched_by], [true, "approve", provider.issuer]);
});

test("losing a group takes its role from every session, and losing all keeps one out", async (t) => {
  const { signOn } = await federation(t, { inIdToken: true });
  const first = await signOn("s-1", "eve", ["approvers", "north"]);
  await signOn("s-1", "eve.married", "north");
  const { name, roles } = await session(first);
  assert.deepEqual([name, roles], ["eve", ["analyst"]]);

  const refused = await signOn("s-1", "eve", undefined);
  await sees(refused, "None of your groups has a role here");
  assert.equal((await session(refused)).code, "unauthenticated");
  assert.deepEqual((await session(first)).roles, []);
});

test("a name at the provider opens nobody else's account, and a revoked user stays out", async (t) => {
  const { site, signOn } = await federation(t);
  const { name, administrator } = await session(await signOn("s-2", "ada", ["north"]));
  assert.match(name, /^ada\.[0-9a-f]{8}$/);
  assert.equal(administrator, false);

  await site.command(["user", "revoke", name], "ada");
  await sees(await signOn("s-2", "someone new", ["north"]), "Your access has been revoked");
});

test("a code counts only in the browser that asked for it, and only with its own request", async (t) => {
  const { site, provider, newPage } = await federation(t);
  provider.accounts.set("s-1", { preferred_username: "eve", groups: ["north"] });
  const follow = async (page, url) =>
    new URL((await page.request.get(String(url), { maxRedirects: 0 })).headers().location, url);
  const begin = (page) => follow(page, `${site.url}/api/v1/oidc/start`);
  /** The address that the provider sends the browser back to. */
  async function authorise(page, request) {
    const login = await follow(page, request);
    return follow(page, await follow(page, `${login}?subject=s-1`));
  }
  const outcome = async (page, callback) => (await follow(page, callback)).hash;

  const [eve, other, third] = [await newPage(), await newPage(), await newPage()];
  const callback = await authorise(eve, await begin(eve));
  assert.equal(await outcome(other, callback), "#/login?error=sso_failed");
  await begin(other);
  assert.equal(await outcome(other, callback), "#/login?error=sso_failed");
  assert.equal(await outcome(eve, callback), "#/");

  const swapped = await begin(third);
  swapped.searchParams.set("nonce", "another");
  assert.equal(await outcome(third, await authorise(third, swapped)), "#/login?error=sso_failed");
  assert.match(site.log(), /nonce/);
  assert.equal((await session(third)).code, "unauthenticated");
});

test("the configuration alone lets nobody in", async (t) => {
  const { site, provider, newPage } = await federation(t, { trusted: false });
  provider.accounts.set("s-1", { preferred_username: "eve", groups: ["north"] });
  const page = await newPage();
  assert.equal((await (await page.request.get("/api/v1/login")).json()).sso, false);
  await page.goto("/api/v1/oidc/start");
  await answerProvider(page, "s-1");
  await sees(page, "Single sign-on did not succeed");
  assert.match(site.log(), /countersign sso trust/);
});
