// build.mjs WORK DESTINATION, from ci/build-web: makes all that `grader export web` copies into a site.

import { copyFileSync, mkdirSync, readdirSync, renameSync, rmSync, statSync, writeFileSync } from "node:fs";

import { build } from "esbuild";

import { loadLlvm } from "../src/llvm";
import { compilerPart, drawsProgram, ownFiles, precompiledIostream } from "./clang";
import { licences } from "./licences";
import { digestOf, filesUnder, packPart } from "./parts";

const [work = "", destination = ""] = process.argv.slice(2);
const emscripten = `${work}/emscripten/lib/${readdirSync(`${work}/emscripten/lib`).find((name) => name.startsWith("emscripten-")) ?? ""}`;
const packed = `${work}/parts`;
const draft = `${destination}.draft`;
rmSync(draft, { recursive: true, force: true });
for (const folder of [packed, draft]) mkdirSync(folder, { recursive: true });

await loadLlvm();
const own = ownFiles(`${emscripten}/cache/sysroot/lib/wasm32-emscripten`);
const recipe = [
  ...filesUnder("build", /^(clang|parts)\.ts$/),
  ...filesUnder("node_modules/@yowasp/clang", /^package\.json$/),
];
const judge = new Map([
  ...filesUnder(`${work}/judge`, /^judge\.(mjs|wasm)$/),
  ...filesUnder("../grader/languages", /\.(h|c|py)$/, "languages/"),
  ["draws.wasm", drawsProgram(own)],
]);
const python = new Map([
  ...filesUnder("node_modules/pyodide", /^(pyodide(\.asm)?\.(mjs|wasm)|pyodide-lock\.json|python_stdlib\.zip)$/),
  ...filesUnder("runtime", /\.py$/),
]);
const parts = {
  clang: packPart(packed, "clang", digestOf(new Map([...recipe, ...own])), () => compilerPart(own)),
  judge: packPart(packed, "judge", digestOf(judge), () => judge),
  python: packPart(packed, "python", digestOf(python), () => python),
  iostream: packPart(packed, "iostream", digestOf(new Map(recipe)), precompiledIostream),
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
writeFileSync(`${draft}/licences.txt`, licences(`${work}/libraries`, emscripten));
rmSync(destination, { recursive: true, force: true });
renameSync(draft, destination);
