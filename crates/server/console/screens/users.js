// Who may do what: users, orders that wait, single sign-on and the policies.

import { path } from "../lib/address.js";
import { get } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { grouped } from "../lib/numbers.js";
import { packs } from "../lib/packs.js";
import { me } from "../lib/session.js";
import { button, field, input } from "../ui/controls.js";
import { icon } from "../ui/icon.js";
import { byline, card, page, table } from "../ui/layout.js";
import { notice, tag } from "../ui/marks.js";
import { t } from "../words/index.js";
import { order, policiesCard, proposalsCard } from "./orders.js";
import { roleTags, termsFields, termsFrom } from "./terms.js";
import { tokensCard } from "./tokens.js";

/** @template Row @typedef {import("../ui/layout.js").Column<Row>} Column */

/** @type {import("../router.js").Screen} */
export async function usersScreen() {
  const { administer } = me().may;
  /** @type {[Api.Users, Api.Page<Api.Proposal>, Api.Sso, {policies: string}, unknown]} */
  const [directory, proposals, sso, policies] = await Promise.all([
    get("/users"),
    get("/proposals"),
    get("/sso"),
    get("/policies"),
    packs(),
  ]);
  /** @type {Column<Api.User>[]} */
  const columns = [
    {
      title: t.name,
      cell: (user) => [h("strong", {}, user.printed_name), byline(user.credential, user.sso && t.users.sso)],
    },
    ...termsColumns(),
    { title: t.status, kind: "tight", cell: standing },
    { title: "", kind: "tight", cell: (user) => administer && !user.revoked && actions(directory, user) },
  ];
  return page(
    {
      title: t.nav.users,
      about: t.users.about,
      actions: administer && button([icon("plus"), t.users.invite], () => invite(directory), "primary"),
    },
    proposalsCard(proposals.items),
    h("div", "card", table(columns, directory.items)),
    ssoCard(sso),
    administer && (await tokensCard(true)),
    policiesCard(policies),
  );
}

/** @returns {Column<Partial<Api.Terms>>[]} */
const termsColumns = () => [
  { title: t.users.roles, cell: roleTags },
  { title: t.users.teams, kind: "minor", cell: ({ teams = [] }) => teams.join(t.comma) },
  {
    title: t.users.limit,
    kind: "number minor",
    cell: ({ limit }) => (limit ? grouped(limit) : h("span", "muted", t.users.noLimit)),
  },
];

/** @param {Api.User} user */
function standing({ revoked, locked_until, has_passphrase, sso }) {
  if (revoked) return tag("quiet", icon("skipped"), t.users.revoked);
  if (locked_until) return tag("bad", icon("key"), t.users.locked);
  return has_passphrase || sso
    ? tag("good", icon("pass"), t.users.active)
    : tag("warn", icon("waiting"), t.users.invited);
}

/** @param {Api.Users} directory */
function invite(directory) {
  order(
    { title: t.users.invite, action: t.users.inviteAction, wide: true, to: "/users" },
    (text, data) => ({ name: text("name").trim(), ...termsFrom(text, data) }),
    field(t.name, input("name", { required: true }), t.users.nameHint),
    termsFields(directory, {}),
  );
}

/**
 * @param {Api.Users} directory
 * @param {Api.User} user
 */
function actions(directory, user) {
  const [to, name] = [path`/users/${user.name}`, user.printed_name];
  const edit = () =>
    order(
      { title: t.users.editOf(name), action: t.save, wide: true, to, method: "PATCH" },
      termsFrom,
      termsFields(directory, user),
    );
  const reset = () =>
    order(
      { title: t.users.resetOf(name), action: t.users.reset, wide: true, to: `${to}/reset` },
      () => ({}),
      h("p", {}, t.users.resetText),
    );
  const revoke = () =>
    order(
      { title: t.users.revokeOf(name), action: t.revoke, kind: "danger", wide: true, to: `${to}/revoke` },
      () => ({}),
      h("p", {}, t.users.revokeText),
    );
  return h(
    "div",
    "actions",
    button(t.users.edit, edit, "small"),
    button(t.users.reset, reset, "small plain"),
    button(t.revoke, revoke, "small plain"),
  );
}

/** @param {Api.Sso} sso */
function ssoCard({ configured, trusted, in_step }) {
  const provider = configured ?? trusted;
  if (!provider) return null;
  const groups = () =>
    table(
      [{ title: t.users.group, cell: ({ group }) => group }, ...termsColumns()],
      Object.entries(provider.groups).map(([group, terms]) => ({ group, ...terms })),
    );
  const trust = () =>
    order(
      { title: t.users.trust, action: t.gate.sign, wide: true, to: "/sso/trust" },
      () => ({}),
      h("p", {}, configured ? t.users.trustText(configured.issuer) : t.users.distrustText),
      configured && groups(),
    );
  const actions = !in_step && me().may.administer && button(t.users.trust, trust, "primary small");
  return card(
    { title: t.users.sso, about: provider.issuer, actions },
    !in_step && h("div", "padded", notice("warn", t.users.untrusted)),
    groups(),
  );
}
