// Builds eigen_widget/static/. With --check, fails instead if what is committed is stale.
import { readFileSync, writeFileSync } from "node:fs";
import { build } from "esbuild";

const notice =
  "/* Generated from js/src by `npm run build`: do not edit. " +
  "Icons: Lucide, ISC licence, copyright Lucide Contributors. */";

const { outputFiles } = await build({
  entryPoints: [
    { in: "src/widget.ts", out: "board" },
    { in: "src/page.ts", out: "page" },
    { in: "src/styles/index.css", out: "board" },
  ],
  outdir: "../eigen_widget/static",
  bundle: true,
  minify: true,
  format: "esm",
  target: ["chrome111", "firefox121", "safari16.4"],
  legalComments: "none",
  banner: { js: notice, css: notice },
  write: false,
});

for (const { path, text } of outputFiles) {
  if (!process.argv.includes("--check")) {
    writeFileSync(path, text);
    console.log(`${path}: ${text.length} bytes`);
  } else if (readFileSync(path, "utf8") !== text) {
    console.error(`${path} is stale: run \`npm run build\` in js/ and commit it.`);
    process.exitCode = 1;
  }
}
