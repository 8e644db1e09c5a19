/** Rebuilds vendor/*.js and vendor/LICENSES.txt from the versions in package-lock.json. */

import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";

process.chdir(fileURLToPath(new URL("..", import.meta.url)));

/** @type {Set<string>} */
const folders = new Set();
for (const name of ["codemirror", "d3"]) {
  const { metafile } = await build({
    absWorkingDir: process.cwd(),
    stdin: { contents: readFileSync(`vendor/${name}.d.ts`, "utf8"), resolveDir: "." },
    outfile: `vendor/${name}.js`,
    banner: { js: "// Built by scripts/vendor.js. The licences are in LICENSES.txt, beside this file." },
    bundle: true,
    minify: true,
    format: "esm",
    metafile: true,
  });
  for (const input of Object.keys(metafile.inputs)) {
    const folder = input.match(/^.*node_modules\/(@[^/]+\/)?[^/]+/)?.[0];
    if (folder) folders.add(folder);
  }
}

const notices = [...folders].sort().map((folder) => {
  const { name, version, license } = JSON.parse(readFileSync(`${folder}/package.json`, "utf8"));
  const file = readdirSync(folder).find((own) => /^licen[cs]e/i.test(own));
  if (!file) throw new Error(`${name} has no licence file`);
  return `${name} ${version} (${license})\n\n${readFileSync(`${folder}/${file}`, "utf8").trim()}\n`;
});
writeFileSync("vendor/LICENSES.txt", notices.join(`\n${"-".repeat(78)}\n\n`));
