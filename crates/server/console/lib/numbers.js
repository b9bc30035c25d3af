// Amounts arrive as decimal strings and stay strings: `Intl` reads a string exactly, and a float would not.

/** With a leading zero it is a code, such as an account number. */
const DECIMAL = /^(-?)(0|[1-9]\d*)(\.\d+)?$/;

/** @param {string} text */
export const isDecimal = (text) => DECIMAL.test(text);

/**
 * Every digit, with thousands separators. Other text is left as it is.
 * @param {string | number} decimal
 */
export function grouped(decimal) {
  const [, sign, whole, fraction = ""] = DECIMAL.exec(String(decimal)) ?? [];
  return whole ? sign + BigInt(whole).toLocaleString("en") + fraction : String(decimal);
}

/** @param {string} fraction */
export const percent = (fraction) => formatted(fraction, { style: "percent", maximumFractionDigits: 1 });

/**
 * For a share that is held against a limit, and so must not round up to it.
 * @param {string} fraction
 */
export const exactPercent = (fraction) =>
  formatted(fraction, { style: "percent", maximumFractionDigits: 20 });

/**
 * Model calls cost fractions of a cent, so sums under a dollar keep four decimals.
 * @param {string} usd
 */
export function dollars(usd) {
  const maximumFractionDigits = usd.startsWith("0.") ? 4 : 2;
  return formatted(usd, { style: "currency", currency: "USD", maximumFractionDigits });
}

/** @param {string[]} decimals */
export function sum(decimals) {
  const parts = decimals.map((decimal) => decimal.split("."));
  const places = Math.max(1, ...parts.map(([, fraction = ""]) => fraction.length));
  const total = parts.reduce(
    (all, [whole, fraction = ""]) => all + BigInt(whole + fraction.padEnd(places, "0")),
    0n,
  );
  const digits = (total < 0n ? -total : total).toString().padStart(places + 1, "0");
  return `${total < 0n ? "-" : ""}${digits.slice(0, -places)}.${digits.slice(-places)}`;
}

/** @param {number} bytes */
export function fileSize(bytes) {
  if (bytes < 1000) return `${bytes} B`;
  return bytes < 1e6 ? `${Math.round(bytes / 1e3)} kB` : `${(bytes / 1e6).toFixed(1)} MB`;
}

/**
 * @param {string} decimal
 * @param {Intl.NumberFormatOptions} options
 */
const formatted = (decimal, options) =>
  new Intl.NumberFormat("en", options).format(/** @type {`${number}`} */ (decimal));
