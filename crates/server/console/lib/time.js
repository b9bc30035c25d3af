// Times, in the reader's language and time zone.

import { t } from "../words/index.js";
import { h } from "./dom.js";

/** @type {[Intl.RelativeTimeFormatUnit, number][]} */
const UNITS = [
  ["day", 86_400_000],
  ["hour", 3_600_000],
  ["minute", 60_000],
  ["second", 1000],
];
const MONTH_MS = 30 * 86_400_000;

/** @param {string} time */
const inFull = (time) =>
  new Date(time).toLocaleString(t.locale, { dateStyle: "medium", timeStyle: "medium" });

/** @param {string} time */
export const exactTime = (time) => h("time", { datetime: time }, inFull(time));

/**
 * "3 hours ago" or "in 2 days", with the exact time on hover.
 * @param {string} time
 */
export function relativeTime(time) {
  return h("time", { datetime: time, title: inFull(time) }, distance(new Date(time)));
}

/** @param {string} day As `2026-12-31`. */
export const shortDay = (day) =>
  new Date(day).toLocaleDateString(t.locale, { month: "short", day: "numeric", timeZone: "UTC" });

/** @param {Date} time */
function distance(time) {
  const ahead = time.getTime() - Date.now();
  if (Math.abs(ahead) > MONTH_MS) return time.toLocaleDateString(t.locale, { dateStyle: "medium" });
  const [unit, size] = UNITS.find(([, size]) => Math.abs(ahead) >= size) ?? [];
  return unit && size && unit !== "second"
    ? new Intl.RelativeTimeFormat(t.locale).format(Math.trunc(ahead / size), unit)
    : t.justNow;
}

/** @param {number} milliseconds */
export function duration(milliseconds) {
  const [unit, size] = UNITS.find(([, size]) => milliseconds >= size) ?? ["millisecond", 1];
  const options = /** @type {const} */ ({ style: "unit", unit, maximumFractionDigits: 1 });
  return new Intl.NumberFormat(t.locale, options).format(milliseconds / size);
}

/**
 * When a day begins where the reader is. It is null for text that is no day.
 * @param {string} day As `2026-12-31`.
 * @param {number} [daysLater]
 * @returns {string | null}
 */
export function dayStart(day, daysLater = 0) {
  const start = new Date(`${day}T00:00`);
  start.setDate(start.getDate() + daysLater);
  return start.toJSON();
}
