// Generates src/wire.ts from the Python models, then bundles the view into todo_widget/static.
import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { readFileSync, statSync, writeFileSync } from "node:fs";
import { build } from "esbuild";
import { compile } from "json-schema-to-typescript";
import { minify } from "terser";

// The bundle travels with every widget.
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

const rewrite = (filter, loader, change) => ({
  name: loader,
  setup: ({ onLoad }) =>
    onLoad({ filter }, ({ path }) => ({ loader, contents: change(readFileSync(path, "utf8")) })),
});
const plugins = [
  // Calls to `h` are shorter than calls to the JSX runtime, but need an import.
  rewrite(/\.tsx$/, "tsx", (code) => `import { Fragment, h } from "preact";${code}`),
  // As an ES module, it needs no CommonJS helpers and loses its unused export.
  rewrite(
    /md-lite.parsing\.js$/,
    "js",
    (code) => `${code.replace(/^.*\bexports\b.*$/gm, "")}\nexport { parse };`,
  ),
];

const options = { bundle: true, minify: true, target: ["chrome120", "firefox121", "safari17.2"] };
await build({
  ...options,
  entryPoints: ["src/styles/widget.css"],
  outfile: `${outdir}/widget.css`,
});
const { outputFiles } = await build({
  ...options,
  entryPoints: ["src/widget.ts"],
  format: "esm",
  charset: "utf8",
  plugins,
  tsconfigRaw: {
    compilerOptions: {
      jsxFactory: "h",
      jsxFragmentFactory: "Fragment",
      useDefineForClassFields: false,
    },
  },
  write: false,
});
const { code } = await minify(outputFiles[0].text, {
  ecma: 2020,
  module: true,
  compress: { passes: 3 },
});

// anywidget imports the module afresh for each widget. This way a page compiles and keeps one copy.
const shared = `globalThis.todoWidget_${createHash("sha256").update(code).digest("hex").slice(0, 12)}`;
const body = code.replace(/export\{(\S+) as default\};$/, "return $1");
writeFileSync(
  `${outdir}/widget.js`,
  `/*! See LICENSES.txt */\nfunction load(){${body}}\nexport default ${shared}??=load();\n`,
);
const licence = (name) =>
  `${name}\n\n${readFileSync(`node_modules/${name}/LICENSE`, "utf8").trim()}\n`;
const bundled = ["preact", "@croct/md-lite"];
writeFileSync(`${outdir}/LICENSES.txt`, bundled.map(licence).join("\n\n"));

const bytes = statSync(`${outdir}/widget.js`).size + statSync(`${outdir}/widget.css`).size;
console.log(`The bundle is ${bytes} bytes, of at most ${MAX_BYTES}.`);
if (bytes > MAX_BYTES) process.exit(1);
