// A user's roles, teams and limit: as fields, and as words.

import { h } from "../lib/dom.js";
import { grouped } from "../lib/numbers.js";
import { roleTitle } from "../lib/packs.js";
import { choice, field, input } from "../ui/controls.js";
import { tag } from "../ui/marks.js";
import { t } from "../words/index.js";

/** @param {string} role The auditor is the one role that belongs to no pack. */
function titleOf(role) {
  return role === "auditor" ? t.users.auditor : roleTitle(role);
}

/**
 * The form gives them as `roles`.
 * @param {string[]} offered
 * @param {string[]} held
 */
function roleChoices(offered, held) {
  const boxes = [...new Set([...offered, ...held])].map((value) =>
    choice(titleOf(value), { name: "roles", value, checked: held.includes(value) }),
  );
  return h("fieldset", {}, h("legend", {}, t.users.roles), h("div", "checks", boxes));
}

/**
 * @param {Api.Users} directory
 * @param {Partial<Api.Terms>} terms
 */
export function termsFields(directory, { roles = [], teams = [], limit, credential, administrator }) {
  const existing = directory.teams.length > 0 && t.users.existingTeams(directory.teams.join(t.comma));
  return [
    roleChoices(directory.roles, roles),
    field(t.users.teams, input("teams", { value: teams.join(", ") }), [t.users.teamsHint, " ", existing]),
    h(
      "div",
      "fields",
      field(
        t.users.limit,
        input("limit", {
          value: limit && grouped(limit),
          inputmode: "decimal",
          pattern: String.raw`\d+(\.\d+)?|\d{1,3}(,\d{3})+(\.\d+)?`,
        }),
        t.users.limitHint,
      ),
      field(t.users.credential, input("credential", { value: credential }), t.users.credentialHint),
    ),
    choice(t.users.makeAdministrator, { name: "administrator", checked: administrator }),
  ];
}

/**
 * @param {(name: string) => string} text
 * @param {FormData} data
 * @returns {Api.Terms}
 */
export const termsFrom = (text, data) => ({
  roles: data.getAll("roles").map(String),
  teams: text("teams")
    .split(/[,，、]/)
    .map((team) => team.trim())
    .filter(Boolean),
  limit: text("limit").replaceAll(",", "") || null,
  credential: text("credential").trim() || null,
  administrator: data.has("administrator"),
});

/** @param {Partial<Api.Terms>} terms */
export const roleTags = ({ roles = [], administrator }) =>
  h(
    "div",
    "inline",
    administrator && tag("busy", t.users.administrator),
    roles.map((role) => tag("quiet", titleOf(role))),
  );
