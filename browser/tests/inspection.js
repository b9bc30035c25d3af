// Holds a screen to axe's checks and to the width of its device.

import axe from "axe-core";
import { PHONE } from "./browser.js";

export const VARIANTS = {
  "in English": {},
  "in Chinese, dark": { locale: "zh-CN", colorScheme: "dark" },
  "on a phone": PHONE,
};

export async function faultsAt(page, address) {
  await page.goto("about:blank");
  await page.goto(`/#/${address}`);
  await page.locator(address.includes("why=") ? "dialog" : "main").waitFor();
  await page.locator("[aria-busy]").first().waitFor({ state: "detached" });
  await page.evaluate(axe.source);
  const { violations } = await page.evaluate(() =>
    window.axe.run({ runOnly: ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa"] }),
  );
  const faults = violations.map(({ id, nodes }) => `${id} at ${nodes[0].target}`);
  if (await page.evaluate(() => document.documentElement.scrollWidth > screen.width))
    faults.push("wider than the screen");
  if (await page.locator(".empty .icon-doubt").count()) faults.push("a part failed to load");
  return faults.map((fault) => `${address}: ${fault}`);
}
