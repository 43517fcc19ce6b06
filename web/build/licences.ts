// The licences of all that a site holds.

import { existsSync, readdirSync, readFileSync } from "node:fs";

import { GCC } from "./clang";

interface Lock {
  packages: Record<string, { version: string; license?: string; dev?: boolean }>;
}

function section(title: string, files: string[]): string {
  return [`${"=".repeat(100)}\n${title}`, ...files.map((file) => readFileSync(file, "utf8"))].join("\n\n");
}

// `work` is the folder of the build, and `emscripten` that of its sources.
export function licences(work: string, emscripten: string): string {
  const libraries = `${work}/libraries`;
  const { packages } = JSON.parse(readFileSync("package-lock.json", "utf8")) as Lock;
  const bundled = Object.entries(packages).filter(([folder, { dev }]) => folder !== "" && !dev && existsSync(folder));
  const ofPackages = bundled.map(([folder, { version, license }]) =>
    section(
      `${folder.replace(/.*node_modules\//, "")} ${version}: ${license ?? "see below"}`,
      readdirSync(folder)
        .filter((name) => /^licen[cs]e/i.test(name))
        .map((name) => `${folder}/${name}`),
    ),
  );
  const debians = (name: string) => section(name, [`/usr/share/doc/${name}/copyright`].filter(existsSync));
  return [
    ...ofPackages,
    section("LLVM, Clang and libc++, in @yowasp/clang and in the judge", [
      `${emscripten}/system/lib/libcxx/LICENSE.TXT`,
    ]),
    section("musl, in the C libraries", [`${emscripten}/system/lib/libc/musl/COPYRIGHT`]),
    section("musl, in students' programs", [`${work}/sources/musl/COPYRIGHT`]),
    section(`GCC ${GCC}'s C++ library, in students' programs; its source is in Debian's package gcc-${GCC}`, [
      `/usr/share/doc/gcc-${GCC}-base/copyright`,
      "/usr/share/common-licenses/GPL-3",
    ]),
    section("The headers of glibc", ["/usr/share/doc/libc6-dev/copyright", "/usr/share/common-licenses/LGPL-2.1"]),
    section("The headers of Linux", ["/usr/share/doc/linux-libc-dev/copyright"]),
    section("Emscripten", [`${emscripten}/LICENSE`]),
    section("Pyodide", ["/usr/share/common-licenses/MPL-2.0"]),
    section("CPython, in Pyodide", [`${emscripten}/../../lib/${pythonIn(emscripten)}/LICENSE.txt`]),
    section("RE2", [`${libraries}/re2/LICENSE`]),
    section("utf8proc", [`${libraries}/utf8proc/LICENSE.md`]),
    section("Nettle", [`${libraries}/nettle/COPYING.LESSERv3`, `${libraries}/nettle/COPYINGv3`]),
    ...["libfmt-dev", "libfast-float-dev", "nlohmann-json3-dev", "libkainjow-mustache-dev"].map(debians),
  ].join("\n\n");
}

// Pyodide's package leaves CPython's licence out, and Emscripten comes with a Python.
function pythonIn(emscripten: string): string {
  return readdirSync(`${emscripten}/..`).find((name) => /^python3\.\d\d$/.test(name)) ?? "python3";
}
