// The server's JSON API, which is the console's only way to anything.

import { capitalised, language, t } from "../words/index.js";
import { withQuery } from "./address.js";
import { csrf, endSession } from "./session.js";

export const API = "/api/v1";

/** A refusal, or with status 0, no answer at all. */
export class Problem extends Error {
  /**
   * @param {number} status
   * @param {string} code
   * @param {string} detail
   */
  constructor(status, code, detail) {
    super(detail);
    this.status = status;
    this.code = code;
  }
}

/** For these the server's own words add a name, a limit or a cause to ours. */
const DETAILED = [
  "invalid",
  "forbidden",
  "no_role",
  "above_limit",
  "blocked",
  "too_large",
  "locked_out",
  "halted",
  "gate_failed",
  "overtaken",
];

/**
 * An error, in words for the reader.
 * @param {unknown} error
 */
export function explain(error) {
  if (!(error instanceof Problem)) {
    console.error(error);
    return t.errors.unexpected;
  }
  /** @type {Record<string, string>} */
  const known = t.problems;
  const detail = capitalised(error.message);
  if (!known[error.code]) return detail;
  if (!detail || !DETAILED.includes(error.code)) return known[error.code] ?? "";
  return language === "en" ? detail : `${known[error.code]}\n${error.message}`;
}

/**
 * @param {string} path
 * @param {import("./address.js").Query} [query]
 */
export const get = (path, query = {}) => request(withQuery(API + path, { ...query, language }), {});

/**
 * @param {"POST" | "PATCH" | "DELETE"} method
 * @param {string} path
 * @param {object} [body]
 */
export function send(method, path, body) {
  const headers = { "X-CSRF-Token": csrf(), ...(body && { "Content-Type": "application/json" }) };
  return request(API + path, { method, headers, body: body && JSON.stringify(body) });
}

/**
 * Posts files. It does not use `fetch`, which cannot tell how far an upload has got.
 * @param {string} path
 * @param {FormData} body
 * @param {HTMLProgressElement} progress Shown while it lasts.
 * @param {string} [key] Makes it safe to send again.
 * @returns {Promise<any>}
 */
export async function upload(path, body, progress, key) {
  const transfer = new XMLHttpRequest();
  transfer.open("POST", API + path);
  transfer.setRequestHeader("X-CSRF-Token", csrf());
  if (key) transfer.setRequestHeader("Idempotency-Key", key);
  transfer.upload.addEventListener(
    "progress",
    ({ loaded, total }) => (progress.value = loaded / (total || 1)),
  );
  transfer.upload.addEventListener("load", () => progress.removeAttribute("value"));
  Object.assign(progress, { hidden: false, value: 0 });
  await new Promise((ended) => {
    transfer.addEventListener("loadend", ended);
    transfer.send(body);
  });
  progress.hidden = true;
  return interpret(transfer.status, transfer.responseText);
}

/**
 * @param {string} url
 * @param {RequestInit} options
 * @returns {Promise<any>}
 */
async function request(url, options) {
  const reply = await fetch(url, options)
    .then(async (response) => ({ status: response.status, text: await response.text() }))
    .catch(() => ({ status: 0, text: "" }));
  return interpret(reply.status, reply.text);
}

/**
 * @param {number} status
 * @param {string} text
 */
function interpret(status, text) {
  if (status >= 200 && status < 300) return text ? JSON.parse(text) : null;
  // A proxy's own error page is not JSON.
  const { code = "offline", detail = "" } = text.startsWith("{") ? JSON.parse(text) : {};
  if (code === "unauthenticated") endSession();
  throw new Problem(status, status === 413 ? "too_large" : code, detail);
}
