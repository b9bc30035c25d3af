// The official MCP client, with the handshake and without, at a home and at a server.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { after, before, test } from "node:test";

import { Client, StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";

import { BINARY, sample, startSite } from "./site.js";

const REPORT = "en-annual-report.pdf";
const gold = readFileSync(sample("credit", "gold.jsonl"), "utf8")
  .trim()
  .split("\n")
  .map((line) => JSON.parse(line))
  .find(({ file }) => file === REPORT);
const plugin = JSON.parse(readFileSync(new URL("../../plugin/.mcp.json", import.meta.url), "utf8"));

let site;
before(async () => (site = await startSite({ users: { ann: ["analyst"] } })));
after(() => site.close());

const seats = {
  "as the plugin starts it": async () => ({
    transport: new StdioClientTransport({
      command: BINARY,
      args: plugin.mcpServers.countersign.args,
      env: { COUNTERSIGN_HOME: join(site.folder, "home") },
    }),
    given: { paths: [sample("credit", REPORT)] },
  }),
  "over HTTP": async () => {
    const { token } = await site.command(["token", "add", "assistant"], "ann");
    const requestInit = { headers: { Authorization: `Bearer ${token}` } };
    return {
      transport: new StreamableHTTPClientTransport(new URL(`${site.url}/mcp`), { requestInit }),
      given: { files: [{ name: REPORT, base64: readFileSync(sample("credit", REPORT), "base64") }] },
    };
  },
};

for (const [seat, open] of Object.entries(seats)) {
  for (const mode of ["legacy", { pin: "2026-07-28" }]) {
    test(`an assistant starts a run and reads its result, ${seat}, on ${mode.pin ?? mode}`, async (t) => {
      const { transport, given } = await open();
      const client = new Client({ name: "test", version: "1" }, { versionNegotiation: { mode } });
      await client.connect(transport);
      t.after(() => client.close());
      const call = async (name, args) => {
        const result = await client.callTool({ name, arguments: args });
        assert.ok(!result.isError, JSON.stringify(result.content));
        return result.structuredContent;
      };

      assert.equal((await client.listTools()).tools.length, 5);
      const { run } = await call("start_run", { pack: "credit", ...given });
      const { status, outputs } = await call("get_run", { run, outputs: ["figures"] });
      assert.equal(status, "waiting");
      assert.equal(outputs.figures.revenue.value, gold.revenue);
      assert.match(JSON.stringify(await call("why", { run, path: "figures.revenue" })), /en-annual-report/);
    });
  }
}
