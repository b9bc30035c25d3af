// Light or dark: the system's, unless the reader has chosen.

export const THEMES = /** @type {const} */ (["system", "light", "dark"]);

export const theme = () => localStorage.getItem("theme") ?? "system";

/** @param {string} name */
export function setTheme(name) {
  localStorage.setItem("theme", name);
  document.documentElement.dataset.theme = name;
}
