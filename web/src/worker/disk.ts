import type { Files } from "../messages";

// The folder, in memory, in which programs run. grader/web/browser_launcher.cpp tells them the same.
export const HOME = "/home/student";

// The part of Emscripten's file system that is used here. The judge has one, and so has each Python.
export interface Disk {
  mkdirTree(path: string): void;
  writeFile(path: string, data: Uint8Array | string): void;
  readFile(path: string): Uint8Array<ArrayBuffer>;
  readdir(path: string): string[];
  lstat(path: string): { mode: number };
  isDir(mode: number): boolean;
  isFile(mode: number): boolean;
  unlink(path: string): void;
  rmdir(path: string): void;
}

function entriesOf(disk: Disk, folder: string): string[] {
  return disk.readdir(folder).filter((name) => name !== "." && name !== "..");
}

export function readFolder(disk: Disk, folder: string): Files {
  const files: Files = new Map();
  for (const name of entriesOf(disk, folder)) {
    const path = `${folder}/${name}`;
    const { mode } = disk.lstat(path);
    if (disk.isFile(mode)) files.set(name, disk.readFile(path));
    if (disk.isDir(mode)) for (const [inner, bytes] of readFolder(disk, path)) files.set(`${name}/${inner}`, bytes);
  }
  return files;
}

export function writeFolder(disk: Disk, folder: string, files: Files): void {
  disk.mkdirTree(folder);
  for (const [name, bytes] of files) {
    const path = `${folder}/${name}`;
    disk.mkdirTree(path.slice(0, path.lastIndexOf("/")));
    disk.writeFile(path, bytes);
  }
}

export function emptyFolder(disk: Disk, folder: string): void {
  for (const name of entriesOf(disk, folder)) {
    const path = `${folder}/${name}`;
    if (disk.isDir(disk.lstat(path).mode)) {
      emptyFolder(disk, path);
      disk.rmdir(path);
    } else {
      disk.unlink(path);
    }
  }
}
