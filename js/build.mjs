// Builds eigen_widget/static/. With --check, fails instead if what is committed is stale.
import { readFileSync, writeFileSync } from "node:fs";
import { build } from "esbuild";

const STATIC = "../eigen_widget/static";
const generated = "/* Generated from js/src by `npm run build`: do not edit. */";
const licence = readFileSync(`${STATIC}/LUCIDE-LICENSE`, "utf8");

const shared = {
  outdir: STATIC,
  bundle: true,
  minify: true,
  target: ["chrome111", "firefox121", "safari16.4"],
  legalComments: "none",
  banner: { js: `${generated}\n/*! The icons are Lucide's.\n\n${licence}*/`, css: generated },
  write: false,
};

const builds = await Promise.all([
  build({
    ...shared,
    format: "esm",
    entryPoints: [
      { in: "src/widget.ts", out: "board" },
      { in: "src/styles/index.css", out: "board" },
    ],
  }),
  // A page unpacks its script and runs it in place, where a module's exports could not be reached.
  build({
    ...shared,
    format: "iife",
    globalName: "eigenBundle",
    entryPoints: [{ in: "src/page.ts", out: "page" }],
  }),
]);

for (const { path, text } of builds.flatMap((built) => built.outputFiles)) {
  if (!process.argv.includes("--check")) {
    writeFileSync(path, text);
    console.log(`${path}: ${text.length} bytes`);
  } else if (readFileSync(path, "utf8") !== text) {
    console.error(`${path} is stale: run \`npm run build\` in js/ and commit it.`);
    process.exitCode = 1;
  }
}
