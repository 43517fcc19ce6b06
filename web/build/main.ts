// build.mjs WORK DESTINATION, from ci/build-web: makes all that `grader export web` copies into a site.

import { copyFileSync, mkdirSync, readdirSync, renameSync, rmSync, statSync, writeFileSync } from "node:fs";

import { build } from "esbuild";

import { loadLlvm } from "../src/llvm";
import { compilerPart, drawsProgram, precompiledIostream, resources, systemPart } from "./clang";
import { licences } from "./licences";
import { digestOf, filesUnder, packPart } from "./parts";

const [work = "", destination = ""] = process.argv.slice(2);
const emscripten = `${work}/emscripten/lib/${readdirSync(`${work}/emscripten/lib`).find((name) => name.startsWith("emscripten-")) ?? ""}`;
const packed = `${work}/parts`;
const draft = `${destination}.draft`;
rmSync(draft, { recursive: true, force: true });
for (const folder of [packed, draft]) mkdirSync(folder, { recursive: true });

const compiler = compilerPart();
const system = systemPart(resources(`${work}/system`));
// The compiler is bundled into this script, and reads its files from beside it.
for (const [name, bytes] of [...compiler, ...system]) writeFileSync(new URL(name, import.meta.url), bytes);
await loadLlvm();
const recipe = digestOf(new Map([...compiler, ...system, ...filesUnder("build", /^clang\.ts$/)]));
const judge = new Map([
  ...filesUnder(`${work}/judge`, /^judge\.(mjs|wasm)$/),
  ...filesUnder("../grader/languages", /\.(h|c|py)$/, "languages/"),
  ["draws.wasm", drawsProgram(`${work}/system`)],
]);
const python = new Map([
  ...filesUnder("node_modules/pyodide", /^(pyodide(\.asm)?\.(mjs|wasm)|pyodide-lock\.json|python_stdlib\.zip)$/),
  ...filesUnder("runtime", /\.py$/),
]);
const parts = {
  clang: packPart(packed, "clang", digestOf(compiler), () => compiler),
  system: packPart(packed, "system", digestOf(system), () => system),
  judge: packPart(packed, "judge", digestOf(judge), () => judge),
  python: packPart(packed, "python", digestOf(python), () => python),
  iostream: packPart(packed, "iostream", recipe, precompiledIostream),
};

const listed: Record<string, { file: string; size: number }> = {};
for (const [name, packing] of Object.entries(parts)) {
  const file = await packing;
  copyFileSync(`${packed}/${file}`, `${draft}/${file}`);
  listed[name] = { file, size: statSync(`${draft}/${file}`).size };
}

const common = { bundle: true, minify: true, outdir: draft, target: "es2022", logLevel: "warning" } as const;
await build({ ...common, entryPoints: { page: "src/page/main.ts", offline: "src/worker/offline.ts" } });
await build({
  ...common,
  entryPoints: { worker: "src/worker/main.ts" },
  format: "esm",
  loader: { ".wasm": "binary" },
  external: ["node:*"],
  define: { PARTS: JSON.stringify(listed) },
});
copyFileSync("static/index.html", `${draft}/index.html`);
writeFileSync(`${draft}/licences.txt`, licences(work, emscripten));
copyFileSync(`${work}/web.stamp`, `${draft}/web.stamp`);
rmSync(destination, { recursive: true, force: true });
renameSync(draft, destination);
