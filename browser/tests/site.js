// The real server on a home of its own.

import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";

const ROOT = fileURLToPath(new URL("../..", import.meta.url));
export const BINARY = resolve(ROOT, process.env.COUNTERSIGN_BINARY ?? "target/debug/countersign");

/** A file or folder among a pack's samples. */
export const sample = (pack, name) => join(ROOT, "packs", pack, "samples", name);

export const passphraseOf = (name) => `the fictional passphrase of ${name}`;

/**
 * @param {object} [options]
 * @param {Record<string, string[]>} [options.users] Roles by name. The first is the administrator.
 * @param {string} [options.config] The home's `config.toml`.
 * @param {Record<string, string>} [options.env] All that the server gets of an environment.
 * @param {number} [options.port]
 */
export async function startSite({ users = {}, config = "", env = {}, port = 0 } = {}) {
  const folder = mkdtempSync(join(tmpdir(), "countersign-"));
  const home = join(folder, "home");
  mkdirSync(home, { mode: 0o700 });
  writeFileSync(join(home, "config.toml"), config);
  const references = join(home, "data", "procurement");
  cpSync(sample("procurement", "data"), references, { recursive: true });
  cpSync(sample("procurement", "template.md"), join(references, "template.md"));
  const environment = { ...env, HOME: folder, USER: "operator", COUNTERSIGN_HOME: home };

  /** Runs a command on the same home, as `user` if one is given, and gives its last line of JSON. */
  async function command(words, user, variables = {}) {
    const identity = user ? { COUNTERSIGN_PASSPHRASE: passphraseOf(user) } : {};
    const options = { cwd: folder, env: { ...environment, ...identity, ...variables }, maxBuffer: 1 << 26 };
    const { stdout } = await promisify(execFile)(
      BINARY,
      [...words, "--json", ...(user ? ["--as", user] : [])],
      options,
    );
    return JSON.parse(stdout.trim().split("\n").at(-1) || "null");
  }

  const [administrator] = Object.keys(users);
  for (const [name, roles] of Object.entries(users)) {
    const words = ["user", "add", name, ...roles.flatMap((role) => ["--role", role])];
    await command(words, name === administrator ? null : administrator, {
      COUNTERSIGN_NEW_PASSPHRASE: passphraseOf(name),
    });
  }

  const server = spawn(BINARY, ["serve", "--json", "--listen", `127.0.0.1:${port}`], {
    cwd: folder,
    env: environment,
  });
  const ended = once(server, "close");
  let log = "";
  server.stderr.on("data", (text) => (log += text));
  const [line] = await Promise.race([once(createInterface(server.stdout), "line"), ended.then(() => [])]);
  if (!line) throw new Error(`the server did not start: ${log}`);

  return {
    url: JSON.parse(line).url.replace(/\/$/, ""),
    folder,
    command,
    /** What the server has written to standard error. */
    log: () => log,
    async close() {
      server.kill("SIGKILL");
      await ended;
      rmSync(folder, { recursive: true, force: true });
    },
  };
}
