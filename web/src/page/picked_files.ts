// Files from the file input or from a drop, with zips and folders opened.

import { unzipSync } from "fflate";

import type { Files } from "../messages";

const MEGABYTE = 1 << 20;
const LARGEST_ZIP = 200 * MEGABYTE;
const LARGEST_FILE = 8 * MEGABYTE;
const MOST_IN_ALL = 32 * MEGABYTE;
const MOST_FILES = 5000;
// A project's folder is mostly this, by size. The judge picks the program out of the rest.
const BUILD_OUTPUT =
  /(^|\/)(\.vs|\.git|node_modules|\.?venv|__MACOSX)\/|\.(exe|dll|pdb|ilk|idb|obj|o|pch|ipch|db|sdf|pdf|png|jpe?g)$/i;

export type Picked = [name: string, file: File][];

export async function filesFrom(picked: Picked): Promise<Files> {
  const files: Files = new Map();
  let bytes = 0;
  let count = 0;
  const admits = (name: string, size: number) => {
    if (name.endsWith("/") || BUILD_OUTPUT.test(name) || size > LARGEST_FILE) return false;
    if ((bytes += size) > MOST_IN_ALL || ++count > MOST_FILES)
      throw new RangeError("That is over 32 MB, or 5,000 files. Give only your source files.");
    return true;
  };
  for (const [name, file] of picked) {
    if (!/\.zip$/i.test(name)) {
      if (admits(name, file.size)) files.set(name, new Uint8Array(await file.arrayBuffer()));
      continue;
    }
    if (file.size > LARGEST_ZIP) throw new Error(`${name} is over 200 MB. Give only your source files.`);
    try {
      const entries = unzipSync(new Uint8Array(await file.arrayBuffer()), {
        filter: (entry) => admits(entry.name.replaceAll("\\", "/"), entry.originalSize),
      });
      for (const [inner, content] of Object.entries(entries)) files.set(inner.replaceAll("\\", "/"), content);
    } catch (error) {
      throw error instanceof RangeError
        ? error
        : new Error(`${name} could not be opened. Zip it again, or give the files themselves.`);
    }
  }
  return files;
}

async function pickedIn(entry: FileSystemEntry): Promise<Picked> {
  const name = entry.fullPath.slice(1);
  if (entry.isFile)
    return [
      [
        name,
        await new Promise<File>((resolve, reject) => {
          (entry as FileSystemFileEntry).file(resolve, reject);
        }),
      ],
    ];
  const picked: Picked = [];
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  while (!BUILD_OUTPUT.test(name + "/") && picked.length <= MOST_FILES) {
    const some = await new Promise<FileSystemEntry[]>((resolve, reject) => {
      reader.readEntries(resolve, reject);
    });
    if (some.length === 0) break;
    for (const inner of some) picked.push(...(await pickedIn(inner)));
  }
  return picked;
}

export async function dropped(transfer: DataTransfer): Promise<Picked> {
  const entries = [...transfer.items].flatMap((item) => item.webkitGetAsEntry() ?? []);
  if (!entries.some((entry) => entry.isDirectory)) return [...transfer.files].map((file) => [file.name, file]);
  return (await Promise.all(entries.map(pickedIn))).flat();
}
