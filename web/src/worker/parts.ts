// The compiler, the runtimes and the judge come as parts: tar files under Brotli, since a static host may compress nothing.

import { decompress, initSync } from "brotli-dec-wasm/web";
import decoder from "brotli-dec-wasm/web/bg.wasm";
import { parseTar } from "nanotar";

import type { Files } from "../messages";
import { tell } from "./news";

export type PartName = "judge" | "clang" | "system" | "iostream" | "python";
declare const PARTS: Record<PartName, { file: string; size: number }>;

const fetchFromSite = self.fetch.bind(self);
const offered: Files = new Map();

// The compiler and Python fetch their own files by name. They get them from a part, and can fetch nothing else.
self.fetch = (address) => {
  const name = (address instanceof Request ? address.url : address.toString()).replace(/.*\//, "");
  const bytes = offered.get(name) as Uint8Array<ArrayBuffer> | undefined;
  const headers = { "content-type": name.endsWith(".wasm") ? "application/wasm" : "application/octet-stream" };
  return Promise.resolve(bytes ? new Response(bytes, { headers }) : Response.error());
};

export async function offering<Result>(files: Files, load: () => Promise<Result>): Promise<Result> {
  for (const [name, bytes] of files) offered.set(name, bytes);
  try {
    return await load();
  } finally {
    offered.clear();
  }
}

export class Unreachable extends Error {}

export async function download(file: string, onBytes: (count: number) => void = () => undefined): Promise<Uint8Array> {
  try {
    const response = await fetchFromSite(file);
    if (!response.ok || !response.body) throw new Error(response.statusText);
    const counter = new TransformStream<Uint8Array, Uint8Array>({
      transform(chunk, next) {
        onBytes(chunk.length);
        next.enqueue(chunk);
      },
    });
    return new Uint8Array(await new Response(response.body.pipeThrough(counter)).arrayBuffer());
  } catch {
    throw new Unreachable(`The file ${file} could not be loaded. Connect to the internet, and try again.`);
  }
}

export async function loadPart(name: PartName, doing: string): Promise<Files> {
  const { file, size } = PARTS[name];
  let done = 0;
  const packed = await download(file, (count) => {
    tell({ kind: "progress", doing, done: (done += count), all: size });
  });
  initSync({ module: decoder });
  return new Map(
    parseTar(decompress(packed).buffer as ArrayBuffer).map((each) => [each.name, each.data ?? new Uint8Array()]),
  );
}

export function fileOf(part: Files, name: string): Uint8Array<ArrayBuffer> {
  const bytes = part.get(name);
  if (!bytes) throw new Error(`this site lacks ${name}`);
  return bytes as Uint8Array<ArrayBuffer>;
}

export async function importFrom<Module>(part: Files, name: string): Promise<Module> {
  const address = URL.createObjectURL(new Blob([fileOf(part, name)], { type: "text/javascript" }));
  return (await import(address)) as Module;
}
