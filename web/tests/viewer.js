/** The fixture: a copy of examples/monorepo, with the real binary serving it. */

import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";
import { test as base, expect } from "@playwright/test";

const REPOSITORY = fileURLToPath(new URL("../..", import.meta.url));
const BINARY = process.env.CUSTODIAN_BINARY ?? join(REPOSITORY, "target/debug/custodian");

export { expect };

export const test = base.extend({
  viewer: async ({ page }, use) => {
    const home = mkdtempSync(join(tmpdir(), "custodian-viewer-"));
    const root = join(home, "monorepo");
    cpSync(join(REPOSITORY, "examples/monorepo"), root, { recursive: true });
    const options = { cwd: root, env: { PATH: process.env.PATH, HOME: home } };
    const path = (/** @type {string} */ name) => join(root, "docs/memory", name);
    /** @type {import("node:child_process").ChildProcess | undefined} */
    let server;
    /** Uncaught errors, breaches of the content policy, and requests to anywhere else. @type {string[]} */
    const faults = [];
    page.on("pageerror", (error) => faults.push(`${error.stack}`));
    page.on("console", (line) => line.text().includes("Content Security Policy") && faults.push(line.text()));
    page.on(
      "request",
      (request) => /^(data:|http:\/\/127\.0\.0\.1:)/.test(request.url()) || faults.push(request.url()),
    );
    if (process.env.ASSETS_FROM_DISK) {
      await page.route("**/assets/**", (route) =>
        route.fulfill({ path: join(REPOSITORY, "web", route.request().url().split("/assets/")[1]) }),
      );
    }

    await use({
      root,
      /** @param {string} hash @param {string[]} flags */
      async open(hash, ...flags) {
        server = spawn(BINARY, ["ui", "--no-open", ...flags], options);
        const [url] = await once(createInterface({ input: server.stdout }), "line");
        await page.goto(url + hash);
      },
      stop: () => server?.kill(),
      /** @param {string[]} words @param {string} [input] */
      run: (words, input) =>
        execFileSync(BINARY, words, { ...options, input, encoding: "utf8", stdio: "pipe" }),
      /** @param {string} name */
      read: (name) => readFileSync(path(name), "utf8"),
      /** @param {string} name @param {string} text */
      write: (name, text) => writeFileSync(path(name), text),
    });

    server?.kill();
    rmSync(home, { recursive: true, force: true, maxRetries: 3 });
    expect(faults).toEqual([]);
  },
});

/** Waits for the dialog's plan to show `text`, and applies it. @param {import("@playwright/test").Page} page @param {string} text */
export async function applyPlan(page, text) {
  const dialog = page.getByRole("dialog");
  await expect(dialog.locator(".plan")).toContainText(text);
  await dialog.locator("footer .primary").click();
  await expect(dialog).toBeHidden();
}
