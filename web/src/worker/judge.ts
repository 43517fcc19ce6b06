// The grader itself, as WebAssembly. grader/web/bindings.cpp is the other side.

import type { Files } from "../messages";
import { writeFolder, type Disk } from "./disk";
import { fileOf, importFrom } from "./parts";

export interface Start {
  // 0 for a compiler or another tool.
  number: number;
  executable: string;
  args: string[];
  environment: string[];
  readable: string[];
  files: Files;
  // Null for all.
  wanted: string[] | null;
  milliseconds: number;
  memory: number;
}

export interface Finish {
  status: number;
  signal: number;
  files: Files;
}

// In milliseconds. It moves only when it is read or slept on.
export interface Clock {
  timeOfDay(): number;
  timeSinceStart(): number;
  clockReadings(): number;
}

export interface Dialogue extends Clock {
  print(bytes: Uint8Array): void;
  complain(bytes: Uint8Array): void;
  read(): Uint8Array;
  look(milliseconds: number, memory: number): void;
  measure(milliseconds: number, memory: number): void;
  pause(milliseconds: number): boolean;
  oversleep(): void;
  noteFileSize(size: number): void;
  doubt(kind: string, detail: string): void;
  lack(symbol: string): void;
  isStopped(): boolean;
}

// The texts that it returns are JSON.
export interface Judge {
  FS: Disk;
  open(suite: Uint8Array, run: (start: Start, dialogue: Dialogue) => Finish): string;
  take(files: Files): string;
  read(files: Files): string;
  nameFor(text: string): string;
  check(stuckRun: number, onProgress: (done: number, all: number) => void): string;
  play(sample: string, lines: string[], secret: number, stuckRun: number): string;
}

export async function startJudge(part: Files): Promise<Judge> {
  const module = await importFrom<{ default: (settings: object) => Promise<Judge> }>(part, "judge.mjs");
  const judge = await module.default({ wasmBinary: fileOf(part, "judge.wasm"), locateFile: (name: string) => name });
  writeFolder(judge.FS, "/grader", new Map([...part].filter(([name]) => name.startsWith("languages/"))));
  return judge;
}

export function variablesOf(start: Start): Map<string, string> {
  return new Map(
    start.environment.map((entry) => [entry.slice(0, entry.indexOf("=")), entry.slice(entry.indexOf("=") + 1)]),
  );
}
