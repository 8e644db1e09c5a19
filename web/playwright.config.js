import { defineConfig } from "@playwright/test";
import { launchOptions } from "./tests/chromium.js";

export default defineConfig({
  testDir: "tests",
  outputDir: "../target/playwright",
  reporter: "list",
  workers: 1,
  // A test that passes only on its second try is still listed, as flaky.
  retries: process.env.CI ? 1 : 0,
  timeout: 60_000,
  expect: { timeout: 10_000 },
  use: { launchOptions, viewport: { width: 1440, height: 900 }, actionTimeout: 10_000 },
});
