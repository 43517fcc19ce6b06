// The compiler's files for a browser: this system's headers, the libraries of web/system, and our flags.

import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";

import { parseTar } from "nanotar";

import { runTool } from "../src/llvm";
import type { Files } from "../src/messages";
import { filesUnder, tarOf } from "./parts";

const PACKAGE = "node_modules/@yowasp/clang/gen";
// Of the package's files, only the headers that belong to the compiler itself are kept.
const COMPILERS_OWN = /^include\/(_*std\w+|float|limits|iso646|inttypes|tgmath|varargs|__float\w+)\.h$/;
const OF_THE_KERNEL =
  /^\/usr\/include\/(.*\/asm\/|asm-generic\/|linux\/(errno|limits|types|param|posix_types|stddef|falloc|stat|close_range)\.h)/;
const UNUSED_OF_GCC = /^(ext\/pb_ds|parallel|experimental|tr2|decimal)\//;
const LIBRARIES = ["runtime", "stdc++", "exceptions", "c", "builtins"];

function outputOf(program: string, ...args: string[]): string {
  return execFileSync(program, args, { encoding: "utf8" }).trim();
}

export const GCC = outputOf("g++", "-dumpversion");
const MACHINE = outputOf("g++", "-print-multiarch");

// The checks only cast doubt on a run. The warnings' options make Clang take what GCC takes, and no more.
const COMPILE_FLAGS = `${readFileSync("system/target.flags", "utf8")} -nostdinc -D__linux__ -D__unix__ -D__${MACHINE.replace(/-.*/, "")}__
  -gline-tables-only -fno-strict-return -ffp-contract=off -fsanitize=array-bounds,vla-bound,float-cast-overflow -Qunused-arguments
  -Wall -Wno-error=c++11-narrowing -Wno-register -Wno-error=non-pod-varargs -Wno-reserved-user-defined-literal -Wno-error=parentheses
  -Wno-invalid-source-encoding -Wno-vla-cxx-extension -Werror=gnu-folding-constant -Werror=reorder-init-list`;
const C_FLAGS = "-isystem /usr/include -isystem /usr/libc";
const CPP_FLAGS = `-D_GNU_SOURCE -D_GLIBCXX_ASSERTIONS -isystem /usr/c++/${GCC} -isystem /usr/c++/${GCC}/backward ${C_FLAGS}`;

// With the stack first, one that overflows is out of bounds. It has 8 MB above the addresses that fault.
const LINK_FLAGS = `-mwasm64 --entry=grader_start --stack-first -z stack-size=${String(12 << 20)} --max-memory=2147483648 --wrap=fflush --wrap=__cxa_throw
  /usr/grader/start.o -L/usr/grader ${LIBRARIES.map((name) => `-l${name}`).join(" ")} --allow-undefined-file=/usr/grader/absent.txt`;

function make(args: string[], files: Files): Uint8Array {
  const { status, files: left } = runTool(args, files, (bytes) => process.stderr.write(bytes));
  const made = left.get("made");
  if (status !== 0 || !made) throw new Error(`this failed: ${args.join(" ")}`);
  return made;
}

function headersOf(debianPackage: string, wanted: RegExp): [string, Uint8Array][] {
  return outputOf("dpkg", "-L", debianPackage)
    .split("\n")
    .filter((path) => path.endsWith(".h") && wanted.test(path))
    .map((path) => [path.replace("/usr/include/", "libc/").replace(`${MACHINE}/`, ""), readFileSync(path)]);
}

// All that the compiler finds under /usr. `system` is the folder in which web/system was built.
export function resources(system: string): Files {
  const own = parseTar(readFileSync(`${PACKAGE}/llvm-resources.tar`).buffer).filter(({ name }) =>
    COMPILERS_OWN.test(name),
  );
  const ofGcc = ["/usr/include", `/usr/include/${MACHINE}`].flatMap((folder) => [
    ...filesUnder(`${folder}/c++/${GCC}`, /./),
  ]);
  const text = (flags: string) => new TextEncoder().encode(flags);
  return new Map([
    ...own.map(({ name, data }): [string, Uint8Array] => [name, data ?? new Uint8Array()]),
    ...headersOf("libc6-dev", /^\/usr\/include\//),
    ...headersOf("linux-libc-dev", OF_THE_KERNEL),
    ...ofGcc
      .filter(([name]) => !UNUSED_OF_GCC.test(name))
      .map(([name, bytes]): [string, Uint8Array] => [`c++/${GCC}/${name}`, bytes]),
    ...filesUnder(system, /^(lib[\w+]+\.a|start\.o|absent\.txt)$/, "grader/"),
    ["grader/c.flags", text(`${COMPILE_FLAGS} ${C_FLAGS}`)],
    ["grader/c++.flags", text(`${COMPILE_FLAGS} ${CPP_FLAGS}`)],
    ["grader/link.flags", text(LINK_FLAGS)],
  ]);
}

export function compilerPart(): Files {
  return filesUnder(PACKAGE, /\.wasm$/);
}

export function systemPart(files: Files): Files {
  const folders = [...files.keys()].flatMap((name) =>
    [...name.matchAll(/\//g)].map(({ index }) => name.slice(0, index)),
  );
  return new Map([
    ["llvm-resources.tar", tarOf(files, [...new Set(folders)])],
    ["absent.txt", files.get("grader/absent.txt") ?? new Uint8Array()],
  ]);
}

export function precompiledIostream(): Files {
  const header = new Map([["grader_iostream.h", new TextEncoder().encode("#include <iostream>\n")]]);
  const flags = [
    "@/usr/grader/c++.flags",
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

export function drawsProgram(system: string): Uint8Array {
  return make(
    ["wasm-ld", "draws.o", "@/usr/grader/link.flags", "--strip-all", "-o", "made"],
    filesUnder(system, /^draws\.o$/),
  );
}
