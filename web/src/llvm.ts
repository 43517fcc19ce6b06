// Clang and its tools, on files in memory. The build of the parts uses this too.

import { commands, Exit, runLLVM, type Tree } from "@yowasp/clang";

import type { Files } from "./messages";

function treeOf(files: Files): Tree {
  const top: Tree = {};
  for (const [path, bytes] of files) {
    const names = path.split("/");
    const last = names.pop() ?? "";
    let folder = top;
    for (const name of names) folder = (Object.hasOwn(folder, name) ? folder[name] : (folder[name] = {})) as Tree;
    folder[last] = bytes;
  }
  return top;
}

export async function loadLlvm(): Promise<void> {
  await runLLVM(undefined, {}, { fetchProgress: () => undefined });
}

// Of the files that it leaves, only those outside any folder are returned.
export function runTool(
  args: string[],
  files: Files,
  onOutput: (bytes: Uint8Array) => void,
): { status: number; files: Files } {
  const output = (bytes: Uint8Array | null) => {
    if (bytes) onOutput(bytes.slice());
  };
  try {
    const options = { synchronously: true, decodeASCII: false, stdout: output, stderr: output };
    const left = (
      args[0] === "clang"
        ? commands.clang(args.slice(1), treeOf(files), options)
        : runLLVM(args, treeOf(files), options)
    ) as Tree;
    return {
      status: 0,
      files: new Map(
        Object.entries(left).filter((entry): entry is [string, Uint8Array] => entry[1] instanceof Uint8Array),
      ),
    };
  } catch (error) {
    if (!(error instanceof Exit)) throw error;
    return { status: error.code, files: new Map() };
  }
}
