import { defineConfig } from "@playwright/test";
import { launchOptions } from "./tests/chromium.js";

export default defineConfig({
  testDir: "tests",
  outputDir: "../target/playwright",
  reporter: "list",
  workers: 1,
  timeout: 60_000,
  expect: { timeout: 10_000 },
  use: { launchOptions, viewport: { width: 1440, height: 900 }, actionTimeout: 10_000 },
});
