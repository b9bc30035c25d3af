// Chromium, and pages that fail their test on any error or breach of the content policy.

import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { chromium } from "playwright-core";

const QUIET = [
  "--disable-gpu",
  "--disable-quic",
  "--disable-background-networking",
  "--disable-component-update",
];

/** Long enough for a debug build on a busy machine. Nothing waits this long unless it fails. */
const PATIENCE_MS = 90_000;

export const DESKTOP = { viewport: { width: 1440, height: 900 } };
export const PHONE = { viewport: { width: 390, height: 844 }, isMobile: true, hasTouch: true };

export function launch() {
  const places = (process.env.PATH ?? "").split(delimiter);
  const candidates = places.flatMap((place) =>
    ["chromium", "chromium-browser"].map((name) => join(place, name)),
  );
  const executablePath = process.env.CHROMIUM ?? candidates.find((path) => existsSync(path));
  assert.ok(executablePath, "put chromium on PATH, or name it in CHROMIUM");
  return chromium.launch({ executablePath, args: QUIET });
}

/**
 * A page with cookies of its own, which lasts as long as the test.
 * @param {import("node:test").TestContext} test
 * @param {import("playwright-core").Browser} browser
 * @param {import("playwright-core").BrowserContextOptions} options
 */
export async function openPage(test, browser, options) {
  const context = await browser.newContext({
    locale: "en-US",
    reducedMotion: "reduce",
    ...DESKTOP,
    ...options,
  });
  context.setDefaultTimeout(PATIENCE_MS);
  const faults = [];
  // Chromium reports each breach of the policy as an error. It does so for a refusal too, which is an answer.
  context.on("console", (message) => {
    const isRefusal =
      /status of 4\d\d|ERR_FAILED/.test(message.text()) && message.location().url.includes("/api/");
    if (message.type() === "error" && !isRefusal)
      faults.push(`${message.text()} at ${message.location().url}`);
  });
  context.on("weberror", (fault) => faults.push(fault.error().stack));
  context.on("dialog", (dialog) => {
    faults.push(`a script opened a dialog: ${dialog.message()}`);
    void dialog.dismiss();
  });
  test.after(async () => {
    await context.close();
    assert.deepEqual(faults, []);
  });
  return context.newPage();
}
