/** How Chromium is started: the system's own, kept off the network. */

import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

const folders = (process.env.PATH ?? "").split(delimiter);
const onPath = ["chromium", "chromium-browser", "google-chrome"].flatMap((name) =>
  folders.map((folder) => join(folder, name)),
);
const executablePath = process.env.CHROMIUM ?? onPath.find(existsSync);
if (!executablePath) throw new Error("install Chromium, or set CHROMIUM to its path");

export const launchOptions = {
  executablePath,
  args: [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
  ],
};
