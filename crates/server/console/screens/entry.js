// The ways in: logging in, the first administrator's link, and an invitation.

import { link, redirect, redraw } from "../lib/address.js";
import { API, explain, get, send } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { setSession } from "../lib/session.js";
import { brand, languageButton } from "../ui/brand.js";
import { field, form, input, newPassphrase, secretInput, submitButton } from "../ui/controls.js";
import { notice } from "../ui/marks.js";
import { t, wordFor } from "../words/index.js";

/** @import { Child } from "../lib/dom.js" */
/** @import { Screen } from "../router.js" */

/**
 * @param {string} title
 * @param {...Child} children
 */
function frame(title, ...children) {
  return h(
    "div",
    "entry",
    h("header", {}, brand(), languageButton()),
    h("div", "card", h("h1", {}, title), ...children),
    h("p", "hint", t.entry.motto),
  );
}

/** @param {string} [value] */
const nameInput = (value) =>
  input("name", {
    value,
    required: true,
    readonly: Boolean(value),
    autofocus: !value,
    autocomplete: "username",
    autocapitalize: "off",
  });

/** @type {Screen} */
export async function loginScreen({ query }) {
  /** @type {{sso: boolean, needs_setup: boolean}} */
  const { sso, needs_setup } = await get("/login");
  const error = query.get("error");
  if (needs_setup) return frame(t.entry.unset, notice("busy", t.entry.unsetText));

  const onclick = () =>
    /^#\/(?!login|$)/.test(location.hash) && sessionStorage.setItem("wanted", location.hash);
  const logIn = form(
    async (text) => {
      setSession(
        await send("POST", "/session", { name: text("name").trim(), passphrase: text("passphrase") }),
      );
      redraw();
    },
    field(t.name, nameInput()),
    field(t.passphrase, secretInput("passphrase", "current-password")),
    submitButton(t.entry.logIn),
  );
  return frame(
    t.entry.logIn,
    // The address is anyone's to write, so only our own words are shown.
    error && notice("bad", wordFor(t.entry.sso, Object.hasOwn(t.entry.sso, error) ? error : "sso_failed")),
    sso && [
      h("a", { class: "button", href: `${API}/oidc/start`, onclick }, t.entry.withSso),
      h("div", "or", t.entry.or),
    ],
    logIn,
  );
}

/** @type {Screen} */
export function setupScreen({ query }) {
  const token = query.get("token") ?? "";
  return byLink(t.entry.setup, "/setup/check", token, () => [
    h("p", "muted", t.entry.setupText),
    form(
      (text) =>
        enter("/setup", { token, name: text("name").trim(), passphrase: text("passphrase"), roles: [] }),
      field(t.name, nameInput()),
      newPassphrase(),
      submitButton(t.entry.setupAction),
    ),
  ]);
}

/** @type {Screen} */
export function invitationScreen({ query }) {
  const token = query.get("token") ?? "";
  return byLink(t.entry.invitation, "/invitation/check", token, (/** @type {{name: string}} */ { name }) => [
    h("p", "muted", t.entry.invitationText),
    form(
      (text) => enter("/invitation", { token, passphrase: text("passphrase") }),
      field(t.name, nameInput(name)),
      newPassphrase(),
      submitButton(t.entry.invitationAction),
    ),
  ]);
}

/**
 * A screen that a one-time link opens. A spent link is told before anything is typed.
 * @template Checked
 * @param {string} title
 * @param {string} check
 * @param {string} token
 * @param {(checked: Checked) => Child} content
 */
async function byLink(title, check, token, content) {
  const refused = (/** @type {unknown} */ error) => [
    notice("bad", explain(error)),
    h("a", { class: "button", href: link("/") }, t.entry.logIn),
  ];
  return frame(title, await send("POST", check, { token }).then(content, refused));
}

/**
 * It leaves the spent link out of the browser's history.
 * @param {string} path
 * @param {object} body
 */
async function enter(path, body) {
  setSession(await send("POST", path, body));
  redirect(link("/"));
}
