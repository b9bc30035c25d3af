// Everything that can be looked at has an address after the `#`.

/** @typedef {Record<string, string | number | boolean | null | undefined>} Query */

/**
 * A path whose substitutions stay single segments: path`/runs/${id}`.
 * @param {TemplateStringsArray} parts
 * @param {...(string | number)} segments
 */
export const path = (parts, ...segments) => String.raw(parts, ...segments.map(encodeURIComponent));

/**
 * Empty values are left out.
 * @param {string} base
 * @param {Query} query
 */
export function withQuery(base, query) {
  const given = Object.entries(query).filter(([, value]) => value || value === 0);
  const text = new URLSearchParams(given.map(([name, value]) => [name, String(value)])).toString();
  return text ? `${base}?${text}` : base;
}

/**
 * @param {string} to
 * @param {Query} [query]
 */
export const link = (to, query = {}) => `#${withQuery(to, query)}`;

export function here() {
  const [, path = "", query] = /^#?([^?]*)\??(.*)$/.exec(location.hash) ?? [];
  return { path: path || "/", query: new URLSearchParams(query) };
}

/** @param {string} hash */
export function go(hash) {
  if (hash === location.hash) redraw();
  else location.hash = hash;
}

/**
 * Goes there, and leaves no way back to this address.
 * @param {string} hash
 */
export function redirect(hash) {
  history.replaceState(null, "", hash);
  redraw();
}

export function redraw() {
  dispatchEvent(new HashChangeEvent("hashchange"));
}

/**
 * Notes a screen's state in the address without drawing it again, so that a copied link opens the same view.
 * @param {Query} changes
 */
export function remember(changes) {
  const { path, query } = here();
  history.replaceState(null, "", link(path, { ...Object.fromEntries(query), ...changes }));
}
