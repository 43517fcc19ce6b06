// The compiler's files for a browser: its own, less what no student needs, with our runtime and flags.

import { readFileSync } from "node:fs";

import { parseTar } from "nanotar";

import { runTool } from "../src/llvm";
import type { Files } from "../src/messages";
import { filesUnder, tarOf } from "./parts";

const PACKAGE = "node_modules/@yowasp/clang/gen";
const LIBRARIES = "/usr/lib/wasm32-wasip1";
// Other processors' and other languages' headers, and the library of C++ that has no exceptions.
const UNUSED =
  /intrin|^share\/|^include\/(opencl|altivec|hexagon|hvx_|ppc_|hlsl|cuda|__clang_(cuda|hip)|openmp|sanitizer|arm_|riscv|sifive|andes|c\+\+\/v1\/__cxx03)|libc\+\+(abi|experimental)\.a|profile\.a/;

// Address 0 is ordinary memory in WebAssembly, so a null pointer must be looked for. The rest make Clang take what GCC takes.
const COMPILE_FLAGS = `-gline-tables-only -fwasm-exceptions -fsanitize=null -fsanitize-trap=null -fno-strict-return
  -D_WASI_EMULATED_PROCESS_CLOCKS -D_WASI_EMULATED_SIGNAL -D_WASI_EMULATED_GETPID -Wall -Wno-c++11-narrowing -Wno-register
  -Wno-error=non-pod-varargs -Wno-reserved-user-defined-literal -Wno-error=parentheses -Wno-invalid-source-encoding -Qunused-arguments`;

// With the stack first, one that overflows is out of bounds.
const LINK_FLAGS = `--stack-first -z stack-size=8388608 --max-memory=2147483648 --wrap=__main_void --wrap=fflush --wrap=sbrk --wrap=__cxa_throw
  ${LIBRARIES}/crt1-command.o -L/usr/grader -L${LIBRARIES} -lgrader -lc++abi-exceptions -lunwind -lc++ -lc-printscan-long-double -lc
  -ldl -lwasi-emulated-signal -lwasi-emulated-getpid /usr/lib/wasm32-unknown-wasip1/libclang_rt.builtins.a`;

// A student may use the shim's plain names.
const SHIMS_NAMES = ["has_script", "next_draw", "seed_draws", "draw_for", "trace_event", "clock_readings"].map(
  (name) => `-D${name}=grader_shim_${name}`,
);

function make(args: string[], files: Files): Uint8Array {
  const { status, files: left } = runTool(args, files, (bytes) => process.stderr.write(bytes));
  const made = left.get("made");
  if (status !== 0 || !made) throw new Error(`this failed: ${args.join(" ")}`);
  return made;
}

function wordsOf(text: string): string[] {
  return text.trim().split(/\s+/);
}

export function runtimeSources(): Files {
  return new Map([
    ...filesUnder("runtime", /\.(c|cpp|h)$/),
    ...filesUnder("../grader/engine/shim", /^(random\.c|shim\.h|settings\.h)$/),
  ]);
}

function compiled(names: string[]): Files {
  const flags = [
    "-O2",
    "-Wall",
    "-Wextra",
    "-Werror",
    "-fwasm-exceptions",
    "-D_WASI_EMULATED_PROCESS_CLOCKS",
    ...SHIMS_NAMES,
  ];
  return new Map(
    names.map((name) => [`${name}.o`, make(["clang", ...flags, "-c", name, "-o", "made"], runtimeSources())]),
  );
}

// `emscripten` is the folder of its libraries, two of which throw and catch exceptions.
export function ownFiles(emscripten: string): Files {
  const objects = compiled(["start.c", "misuse.c", "random.c", "exceptions.cpp"]);
  const text = (flags: string) => new TextEncoder().encode(flags);
  return new Map([
    ["libgrader.a", make(["ar", "rcs", "made", ...objects.keys()], objects)],
    ["libc++abi-exceptions.a", readFileSync(`${emscripten}/libc++abi-legacyexcept.a`)],
    ["libunwind.a", readFileSync(`${emscripten}/libunwind-legacyexcept.a`)],
    ["compile.flags", text(COMPILE_FLAGS)],
    ["link.flags", text(LINK_FLAGS)],
  ]);
}

export function compilerPart(own: Files): Files {
  const resources: Files = new Map();
  const folders = new Set(["grader"]);
  for (const { name, type, data } of parseTar(readFileSync(`${PACKAGE}/llvm-resources.tar`).buffer)) {
    if (type === "directory") folders.add(name);
    else if (!UNUSED.test(name)) resources.set(name, data ?? new Uint8Array());
  }
  for (const [name, bytes] of own) resources.set(`grader/${name}`, bytes);
  return new Map([...filesUnder(PACKAGE, /\.wasm$/), ["llvm-resources.tar", tarOf(resources, [...folders])]]);
}

export function precompiledIostream(): Files {
  const header = new Map([["grader_iostream.h", new TextEncoder().encode("#include <iostream>\n")]]);
  const flags = [
    ...wordsOf(COMPILE_FLAGS),
    "-std=gnu++17",
    "-fpch-instantiate-templates",
    "-Xclang",
    "-fno-pch-timestamp",
  ];
  return new Map([
    ...header,
    ["grader_iostream.pch", make(["clang", ...flags, "-x", "c++-header", ...header.keys(), "-o", "made"], header)],
  ]);
}

export function drawsProgram(own: Files): Uint8Array {
  const object = compiled(["draws.c"]);
  return make(
    ["wasm-ld", ...object.keys(), "-L.", ...wordsOf(LINK_FLAGS), "--strip-all", "-o", "made"],
    new Map([...own, ...object]),
  );
}
