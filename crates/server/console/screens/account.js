// The reader's own terms, passphrase, tokens and appearance.

import { redraw } from "../lib/address.js";
import { get, send } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { grouped } from "../lib/numbers.js";
import { packs } from "../lib/packs.js";
import { me, setSession } from "../lib/session.js";
import { setTheme, theme, THEMES } from "../lib/theme.js";
import { button, choice, field, form, newPassphrase, secretInput, submitButton } from "../ui/controls.js";
import { formDialog, toast } from "../ui/dialog.js";
import { card, facts, page } from "../ui/layout.js";
import { t } from "../words/index.js";
import { roleTags } from "./terms.js";
import { tokensCard } from "./tokens.js";

/** @type {import("../router.js").Screen} */
export async function accountScreen() {
  const [session, tokens] = await Promise.all([get("/session"), tokensCard(false), packs()]);
  setSession(session);
  const { printed_name, teams, limit, credential, has_passphrase } = me();
  const terms = facts([
    [t.users.roles, roleTags(me())],
    [t.users.teams, teams.join(t.comma)],
    [t.users.limit, limit ? grouped(limit) : t.users.noLimit],
    [t.users.credential, credential],
  ]);
  const themes = THEMES.map((name) =>
    choice(t.account.themes[name], {
      type: "radio",
      name: "theme",
      checked: name === theme(),
      onchange: () => setTheme(name),
    }),
  );
  const change = has_passphrase
    ? button(t.account.change, changePassphrase, "small")
    : button(t.account.choose, changePassphrase, "small primary");
  return page(
    { title: printed_name, narrow: true, actions: form(logOut, submitButton(t.account.logOut, "")) },
    card({ title: t.account.terms, about: t.account.termsText }, h("div", "padded", terms)),
    card({
      title: t.passphrase,
      about: has_passphrase ? t.account.passphraseText : t.account.noPassphrase,
      actions: change,
    }),
    tokens,
    card(
      { title: t.account.theme },
      h("div", { class: "padded options", role: "radiogroup", "aria-label": t.account.theme }, themes),
    ),
  );
}

/** Loading the page anew leaves nothing of this person's work in memory for the next. */
async function logOut() {
  await send("DELETE", "/session");
  location.replace("/");
}

function changePassphrase() {
  const { has_passphrase } = me();
  formDialog(
    { title: has_passphrase ? t.account.change : t.account.choose, action: t.save },
    async (text) => {
      const passphrases = { passphrase: text("old") || undefined, new_passphrase: text("passphrase") };
      setSession(await send("POST", "/session/passphrase", passphrases));
      toast(t.account.changed);
      redraw();
    },
    has_passphrase && field(t.account.current, secretInput("old", "current-password")),
    newPassphrase(t.account.next),
  );
}
