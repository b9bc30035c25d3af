// The console's own words. Whatever belongs to a pack is worded by the API.

import { en } from "./en.js";
import { zh } from "./zh.js";

/** @typedef {"en" | "zh"} Language */

/** @type {Language} */
export let language = (localStorage.getItem("language") ?? navigator.language).startsWith("zh") ? "zh" : "en";

/** The words of the current language. */
export let t = { en, zh }[language];

export function switchLanguage() {
  language = language === "en" ? "zh" : "en";
  t = { en, zh }[language];
  localStorage.setItem("language", language);
}

/**
 * The word for a code from the API, or the code itself if it is newer than the console.
 * @param {Record<string, string>} words
 * @param {string} code
 */
export const wordFor = (words, code) => (Object.hasOwn(words, code) && words[code]) || spaced(code);

/** @param {string} name Such as `credit_officer`. */
export const spaced = (name) => name.replaceAll("_", " ");

/** @param {string} words */
export const capitalised = (words) => words.replace(/^./, (first) => first.toUpperCase());
