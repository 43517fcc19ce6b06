// Starts whatever the judge asks for: a tool of the compiler's, Python, or a program that was built here.

import { fileOf, loadPart, offering } from "./parts";

import { loadLlvm, runTool } from "../llvm";
import type { Files } from "../messages";
import { readFolder, type Disk } from "./disk";
import { variablesOf, type Dialogue, type Finish, type Start } from "./judge";
import { tell } from "./news";
import { Python } from "./python";
import { runWasm, WasmProgram } from "./wasm_program";
import { placesIn } from "./wasm_trace";

const PROGRAMS_KEPT = 8;
const TIME_FOR_A_TOOL = 180_000;

export class Machine {
  private hasCompiler = false;
  private absent = new Set<string>();
  private precompiled: Files | null = null;
  private pythonPart: Files | null = null;
  private readonly pythons: Python[] = [];
  private readonly programs = new Map<string, WasmProgram>();

  constructor(
    private readonly disk: Disk,
    private readonly judgesPart: Files,
  ) {}

  // A player is a Python program of its own.
  async prepare(language: string, isPlayed: boolean): Promise<void> {
    if (["c", "c++"].includes(language) && !this.hasCompiler) {
      const part = await loadPart("clang", "Loading the compiler");
      const system = await loadPart("system", "Loading the libraries");
      await offering(new Map([...part, ...system]), loadLlvm);
      this.absent = new Set(new TextDecoder().decode(fileOf(system, "absent.txt")).split("\n"));
      this.hasCompiler = true;
    }
    if (language === "c++") this.precompiled ??= await loadPart("iostream", "Loading the C++ library");
    while (this.pythons.length < Number(language === "python") + Number(isPlayed))
      this.pythons.push(await Python.start((this.pythonPart ??= await loadPart("python", "Loading Python"))));
  }

  run(start: Start, dialogue: Dialogue): Finish {
    const finish = this.runAny(start, dialogue);
    tell({ kind: "running", run: 0, milliseconds: TIME_FOR_A_TOOL });
    return {
      ...finish,
      files: new Map(
        [...finish.files].filter(([name]) => start.wanted?.includes(name) ?? !name.includes("__pycache__")),
      ),
    };
  }

  private runAny(start: Start, dialogue: Dialogue): Finish {
    if (start.executable.startsWith("/")) return runWasm(this.programAt(start.executable), start, dialogue);
    if (["clang", "wasm-ld"].includes(start.executable)) {
      const files = new Map([...start.files, ...(start.args.includes("-include-pch") ? (this.precompiled ?? []) : [])]);
      return {
        ...runTool(start.args, files, (bytes) => {
          dialogue.complain(bytes);
        }),
        signal: 0,
      };
    }
    const python = this.pythons.find((each) => !each.isBusy);
    if (!python) throw new Error(`${start.executable} cannot be run in a browser`);
    return python.run(this.withDraws(start), dialogue, (folder) => readFolder(this.disk, folder));
  }

  private programAt(path: string, read = (): Uint8Array => this.disk.readFile(path)): WasmProgram {
    const known = this.programs.get(path);
    if (known) return known;
    const bytes = read();
    const program = new WasmProgram(
      bytes,
      (addresses) => {
        const decoder = new TextDecoder();
        let json = "";
        const args = [
          "symbolizer",
          "--obj=program",
          "--output-style=JSON",
          "--functions=none",
          "--no-inlines",
          ...addresses.map(String),
        ];
        runTool(args, new Map([["program", bytes]]), (piece) => (json += decoder.decode(piece, { stream: true })));
        return placesIn(json.slice(json.indexOf("[{")));
      },
      this.absent,
    );
    for (const old of [...this.programs.keys()].slice(0, -PROGRAMS_KEPT)) this.programs.delete(old);
    this.programs.set(path, program);
    return program;
  }

  // As the shim does for a runtime that has no rand().
  private withDraws(start: Start): Start {
    if (!variablesOf(start).has("GRADER_FEED")) return start;
    let draws = "";
    const nothing = () => undefined;
    const listener: Dialogue = {
      print: (bytes) => (draws += new TextDecoder().decode(bytes)),
      read: () => new Uint8Array(),
      isStopped: () => false,
      complain: nothing,
      look: nothing,
      measure: nothing,
      oversleep: nothing,
      lack: nothing,
      doubt: nothing,
      noteFileSize: nothing,
      pause: () => true,
      timeOfDay: () => 0,
      timeSinceStart: () => 0,
      clockReadings: () => 0,
    };
    runWasm(
      this.programAt("draws", () => fileOf(this.judgesPart, "draws.wasm")),
      { ...start, files: new Map() },
      listener,
    );
    return { ...start, environment: [...start.environment, `GRADER_DRAWS=${draws}`] };
  }
}
