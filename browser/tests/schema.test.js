// The editors' schemas, held to the loader by a validator that is not ours.

import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { after, test } from "node:test";
import { fileURLToPath } from "node:url";

import Ajv from "ajv";
import yaml from "js-yaml";

import { BINARY } from "./site.js";

const PACKS = fileURLToPath(new URL("../../packs", import.meta.url));
const folder = mkdtempSync(join(tmpdir(), "countersign-"));
after(() => rmSync(folder, { recursive: true, force: true }));

const options = { cwd: folder, env: { COUNTERSIGN_HOME: join(folder, "home") }, encoding: "utf8" };
const command = (...words) => JSON.parse(execFileSync(BINARY, [...words, "--json"], options));
const compile = (schema) => new Ajv({ strictKeywords: true }).compile(schema);
const parse = (text) => yaml.load(text, { schema: yaml.CORE_SCHEMA });
const read = (path) => parse(readFileSync(path, "utf8"));

function assertValid(validate, path) {
  assert.ok(validate(read(path)), `${path}: ${JSON.stringify(validate.errors)}`);
}

const KINDS = {
  pack: /^[^/]+\/pack/,
  rules: /^[^/]+\/rules\//,
  review: /\/screen\./,
  case: /^[^/]+\/cases\/[^/]+$/,
};
for (const [kind, pattern] of Object.entries(KINDS)) {
  test(`every ${kind} file of the shipped packs is valid`, () => {
    const validate = compile(command("schema", kind));
    const files = readdirSync(PACKS, { recursive: true }).filter(
      (it) => pattern.test(it) && it.endsWith(".yaml"),
    );
    assert.ok(files.length >= 5, `only ${files}`);
    for (const file of files) assertValid(validate, join(PACKS, file));
  });
}

test("each file that `new` writes names a schema, and is valid by it", () => {
  for (const made of [command("new", "plain"), command("new", "north", "--from", "screening")]) {
    for (const file of made.files.filter((it) => it.endsWith(".yaml"))) {
      const path = join(folder, made.pack, file);
      const [, schema] = readFileSync(path, "utf8").match(/^# yaml-language-server: \$schema=(.+)/);
      assertValid(compile(JSON.parse(readFileSync(join(dirname(path), schema), "utf8"))), path);
    }
  }
});

/** The loader's faults that a schema can see too. */
const OF_SHAPE = /unknown key|missing here|does not say|is not a (type|shape)|expected a mapping|bare text/;

/** The document with each key in turn left out, and with a stray key in each mapping. */
function* mutants(node, path = "") {
  if (node === null || typeof node !== "object") return;
  const put = (key, value) => Object.assign(Array.isArray(node) ? [...node] : { ...node }, { [key]: value });
  if (!Array.isArray(node)) yield [`${path}.stray`, put("stray", "text")];
  for (const [key, value] of Object.entries(node)) {
    if (!Array.isArray(node)) yield [`${path}.${key} left out`, put(key, undefined)];
    for (const [what, mutant] of mutants(value, `${path}.${key}`)) yield [what, put(key, mutant)];
  }
}

test("the schema and the loader agree on which keys are needed and which are unknown", () => {
  command("new", "expenses");
  const tutorial = readFileSync(new URL("../../docs/tutorial.md", import.meta.url), "utf8");
  const [manifest, rules] = [...tutorial.matchAll(/```yaml\n(.*?)```/gs)].map(([, text]) => parse(text));
  manifest.steps.review.agent.prompt = "reports/summary.html";
  manifest.optional_connections = ["finance"];
  rmSync(join(folder, "expenses", "cases"), { recursive: true });
  const files = [
    ["pack", "pack.yaml", manifest],
    ["rules", "rules/policy.yaml", rules],
  ];
  const write = (file, document) => writeFileSync(join(folder, "expenses", file), JSON.stringify(document));
  for (const [, file, document] of files) write(file, document);
  assert.deepEqual(command("check", "expenses").faults, []);

  const verdicts = new Set();
  for (const [kind, file, document] of files) {
    const validate = compile(command("schema", kind));
    for (const [what, mutant] of mutants(document)) {
      write(file, mutant);
      const { faults } = JSON.parse(spawnSync(BINARY, ["check", "expenses", "--json"], options).stdout);
      const ofKeys = faults.filter(({ message }) => OF_SHAPE.test(message));
      const isValid = validate(read(join(folder, "expenses", file)));
      assert.equal(isValid, ofKeys.length === 0, `${file} ${what}: ${JSON.stringify(faults)}`);
      verdicts.add(isValid);
    }
    write(file, document);
  }
  assert.equal(verdicts.size, 2);
});

test("a pack that extends another may leave out and remove keys, but not invent them", () => {
  const validate = compile(command("schema"));
  const steps = { sign_off: { gate: { quorum: 2 } }, review: null };
  assert.ok(validate({ name: "north", extend: "credit", steps }));
  assert.ok(!validate({ name: "north", version: "1", roles: ["a"], steps }));
  assert.ok(!validate({ extend: "credit", steps }));
  assert.ok(!validate({ name: "north", extend: "credit", steps: { sign_off: { gate: { quorom: 2 } } } }));
  assert.ok(!validate({ name: "north", extend: "credit", steps: { sign_off: { gate: { kind: "sing" } } } }));
});
