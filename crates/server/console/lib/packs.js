// The packs on offer, which are also where the titles of roles and steps come from.

import { capitalised, language, spaced } from "../words/index.js";
import { get } from "./api.js";

/** @type {Map<string, Api.Pack[]>} By language, as they were last fetched. */
const known = new Map();

/** A release can change them at any moment. */
export async function packs() {
  const wanted = language;
  /** @type {Api.Pack[]} */
  const all = (await get("/packs")).items;
  known.set(wanted, all);
  return all;
}

/**
 * As the packs word it, once they have been fetched.
 * @param {string} role
 */
export function roleTitle(role) {
  const roles = known.get(language)?.flatMap((pack) => pack.roles);
  return capitalised(roles?.find(({ name }) => name === role)?.title ?? spaced(role));
}
