// Packs files as a part, which src/worker/parts.ts unpacks.

import { createHash } from "node:crypto";
import { existsSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { promisify } from "node:util";
import { brotliCompress, constants } from "node:zlib";

import { createTar } from "nanotar";

import type { Files } from "../src/messages";

export function tarOf(files: Files, folders: string[] = []): Uint8Array {
  const attrs = { mtime: 0 };
  return createTar([
    ...folders.map((name) => ({ name, attrs })),
    ...[...files].map(([name, data]) => ({ name, data, attrs })),
  ]);
}

export function filesUnder(folder: string, wanted: RegExp, prefix = ""): Files {
  const names = readdirSync(folder, { recursive: true, encoding: "utf8" }).filter(
    (name) => wanted.test(name) && statSync(`${folder}/${name}`).isFile(),
  );
  return new Map(names.sort().map((name) => [prefix + name, readFileSync(`${folder}/${name}`)]));
}

export function digestOf(files: Files): string {
  return createHash("sha256").update(tarOf(files)).digest("hex").slice(0, 12);
}

// It returns the part's file in `folder`. That is made only if `key`, a digest of what it is made from, is new.
export async function packPart(folder: string, name: string, key: string, make: () => Files): Promise<string> {
  const file = `${name}-${key}.part`;
  if (existsSync(`${folder}/${file}`)) return file;
  const params = { [constants.BROTLI_PARAM_QUALITY]: 9, [constants.BROTLI_PARAM_LGWIN]: 24 };
  writeFileSync(`${folder}/${file}`, await promisify(brotliCompress)(tarOf(make()), { params }));
  return file;
}
