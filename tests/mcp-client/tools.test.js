// The official SDK's clients, of both protocol generations, call every tool of `custodian mcp`.

import assert from "node:assert/strict";
import { cpSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { test } from "node:test";
import { fileURLToPath } from "node:url";

import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { Client as OlderClient } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport as OlderTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { CallToolResultSchema } from "@modelcontextprotocol/sdk/types.js";

/** @typedef {{ command: string, args: string[], cwd: string, env: Record<string, string> }} Launch */

const REPOSITORY = fileURLToPath(new URL("../..", import.meta.url));
const BINARY = resolve(REPOSITORY, process.env.CARGO_TARGET_DIR ?? "target", "debug/custodian");
const ABOUT = { name: "custodian-tests", version: "1.0.0" };

/**
 * @param {Launch} launch
 * @param {"legacy" | "auto"} mode
 * @param {string} version The revision that the two sides must agree on.
 * @returns {Promise<Client>}
 */
async function connect(launch, mode, version) {
  const client = new Client(ABOUT, { versionNegotiation: { mode } });
  await client.connect(new StdioClientTransport(launch));
  const agreed = client.getNegotiatedProtocolVersion();
  if (agreed !== version) await client.close();
  assert.equal(agreed, version);
  return client;
}

/** @type {Record<string, (launch: Launch) => Promise<Client | OlderClient>>} */
const CLIENTS = {
  "@modelcontextprotocol/sdk": async (launch) => {
    const client = new OlderClient(ABOUT);
    await client.connect(new OlderTransport(launch));
    return client;
  },
  "@modelcontextprotocol/client with initialize": (launch) => connect(launch, "legacy", "2025-11-25"),
  "@modelcontextprotocol/client with discovery": (launch) => connect(launch, "auto", "2026-07-28"),
};

/**
 * @param {string} text
 * @param {RegExp} pattern
 * @returns {string} What the pattern's group matched.
 */
function captured(text, pattern) {
  return pattern.exec(text)?.[1] ?? assert.fail(`no ${pattern} in:\n${text}`);
}

for (const [name, open] of Object.entries(CLIENTS)) {
  test(`${name} calls every tool`, { timeout: 120_000 }, async (context) => {
    const home = mkdtempSync(join(tmpdir(), "custodian-mcp-"));
    const project = join(home, "project");
    cpSync(join(REPOSITORY, "examples/monorepo"), project, { recursive: true });
    const env = { HOME: home, XDG_CONFIG_HOME: join(home, "config") };
    const client = await open({ command: BINARY, args: ["mcp"], cwd: project, env });
    context.after(async () => {
      await client.close();
      rmSync(home, { recursive: true });
    });

    /** @type {Set<string>} */
    const called = new Set();
    /** @type {(tool: string, given: Record<string, unknown>, isError?: boolean) => Promise<string>} */
    const call = async (tool, given, isError = false) => {
      called.add(tool);
      const result = CallToolResultSchema.parse(await client.callTool({ name: tool, arguments: given }));
      const text = result.content.map((block) => (block.type === "text" ? block.text : "")).join("");
      assert.equal(result.isError, isError, text);
      return text;
    };

    assert.match(client.getInstructions() ?? "", /never overrides the user/);
    const paths = ["services/billing/refunds.py"];
    assert.match(await call("read", { task: "implementation", paths }), /## areas\/billing\.md/);

    const found = await call("search", { query: "store times in UTC" });
    const shown = await call("show", { id: captured(found, /^(\w+) Store times in UTC$/m) });
    assert.match(shown, /Backlinks:\n.*time-zone-aware/);

    const added = await call("add", { text: "Helmets are lent for free." });
    const id = captured(added, /^added candidate (\w+)/);
    assert.ok((await call("browse", { status: "candidate" })).includes(id));

    const decisions = () => readFileSync(join(project, "docs/memory/decisions.md"), "utf8");
    const preview = await call("plan", { operations: [{ op: "promote", id, type: "decision" }] });
    const plan = captured(preview, /^Plan: (\S+)$/m);
    assert.doesNotMatch(decisions(), /Helmets/);
    await call("apply", { plan });
    assert.match(decisions(), /Helmets are lent for free/);
    assert.match(await call("apply", { plan }, true), /no previewed plan/);

    assert.match(await call("check", {}), /^Passed/m);

    const { tools } = await client.listTools();
    assert.ok(tools.length <= 8);
    assert.deepEqual(called, new Set(tools.map((tool) => tool.name)));
  });
}
