// Generates src/wire.ts from the Python models, then bundles the view into todo_widget/static.
import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { copyFileSync, statSync, writeFileSync } from "node:fs";
import { build } from "esbuild";
import { compile } from "json-schema-to-typescript";

const MAX_BYTES = 85_000;
const outdir = "../todo_widget/static";

// With a sibling such as "default", each use of a $ref would become a numbered copy of its type.
const bareRefs = (_key, value) => (value?.$ref ? { $ref: value.$ref } : value);
const schema = JSON.parse(execFileSync("python", ["../scripts/wire_schema.py"]), bareRefs);
const types = await compile(schema, "Wire", {
  bannerComment: "// Generated from todo_widget/wire/ by `npm run build`. Do not edit.",
  ignoreMinAndMaxItems: true,
});
writeFileSync("src/wire.ts", types);

const options = { bundle: true, minify: true, target: ["chrome120", "firefox121", "safari17.2"] };
await build({ ...options, entryPoints: ["src/styles/index.css"], outfile: `${outdir}/widget.css` });
const { outputFiles } = await build({
  ...options,
  entryPoints: ["src/widget.ts"],
  format: "iife",
  globalName: "view",
  write: false,
});

// anywidget imports the module afresh for each widget. This way a page compiles and keeps one copy.
const code = outputFiles[0].text;
const shared = `globalThis.todoWidget_${createHash("sha256").update(code).digest("hex").slice(0, 12)}`;
writeFileSync(
  `${outdir}/widget.js`,
  `/*! Includes Preact: see LICENSE-preact.txt */
function load(){${code}return view.default}
export default ${shared}??=load();\n`,
);
copyFileSync("node_modules/preact/LICENSE", `${outdir}/LICENSE-preact.txt`);

const bytes = statSync(`${outdir}/widget.js`).size + statSync(`${outdir}/widget.css`).size;
console.log(`The bundle is ${bytes} bytes, of at most ${MAX_BYTES}.`);
if (bytes > MAX_BYTES) process.exit(1);
