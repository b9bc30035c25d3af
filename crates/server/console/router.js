// Draws the screen that the address names.

import { here, link, redirect, redraw } from "./lib/address.js";
import { fill, h } from "./lib/dom.js";
import { isLoggedIn } from "./lib/session.js";
import { runScreen } from "./run/frame.js";
import { accountScreen } from "./screens/account.js";
import { invitationScreen, loginScreen, setupScreen } from "./screens/entry.js";
import { inboxScreen } from "./screens/inbox.js";
import { insightsScreen } from "./screens/insights.js";
import { ledgerScreen } from "./screens/ledger.js";
import { runsScreen } from "./screens/runs.js";
import { startScreen } from "./screens/start.js";
import { usersScreen } from "./screens/users.js";
import { topBar } from "./shell.js";
import { closeDialogs, toasts } from "./ui/dialog.js";
import { failure, notFound } from "./ui/states.js";
import { packScreen } from "./versions/frame.js";
import { versionsScreen } from "./versions/list.js";
import { t } from "./words/index.js";

/**
 * @typedef {object} Visit
 * @property {string[]} segments Those after the first.
 * @property {URLSearchParams} query
 * @property {AbortSignal} signal Fires when the reader leaves.
 */

/** @typedef {(visit: Visit) => Promise<HTMLElement>} Screen */

/** @type {Map<string, Screen>} Those that need no session. */
const OPEN = new Map([
  ["setup", setupScreen],
  ["invitation", invitationScreen],
]);

/** @type {Map<string, Screen>} */
const SCREENS = new Map([
  ["inbox", inboxScreen],
  ["runs", (visit) => (visit.segments.length > 0 ? runScreen(visit) : runsScreen(visit))],
  ["start", startScreen],
  ["insights", insightsScreen],
  ["versions", (visit) => (visit.segments.length > 0 ? packScreen(visit) : versionsScreen(visit))],
  ["ledger", ledgerScreen],
  ["users", usersScreen],
  ["account", accountScreen],
]);

let visit = new AbortController();

export async function draw() {
  visit.abort();
  visit = new AbortController();
  const { signal } = visit;
  const { path, query } = here();
  const [name = "", ...segments] = path.split("/").filter(Boolean);
  if (isLoggedIn() && (name === "" || name === "login")) return redirect(home());

  const isInside = isLoggedIn() && !OPEN.has(name);
  const screen = isInside ? SCREENS.get(name) : (OPEN.get(name) ?? loginScreen);
  closeDialogs();
  document.querySelector("main")?.setAttribute("aria-busy", "true");
  const content = await screen?.({ segments, query, signal }).catch(
    (error) => signal.aborted || failure(error, redraw),
  );
  if (signal.aborted || content === true) return;

  const main = h("main", { tabindex: -1 }, content ?? notFound());
  document.documentElement.lang = t.locale;
  document.title = [main.querySelector("h1")?.textContent, "Countersign"].filter(Boolean).join(" · ");
  fill(document.body, isInside && topBar(name, main, signal), main, toasts);
  scrollTo(0, 0);
  const first = main.querySelector("[autofocus]");
  (first instanceof HTMLElement ? first : main).focus({ preventScroll: true });
}

/** Where the reader was going before single sign-on took them away, or else the inbox. */
function home() {
  const wanted = sessionStorage.getItem("wanted");
  sessionStorage.removeItem("wanted");
  return wanted ?? link("/inbox");
}
