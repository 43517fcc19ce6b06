// Python, by Pyodide. Its memory is put back before each run, so that no run depends on another, and any can be cut off.

import type { loadPyodide } from "pyodide";

import type { Files } from "../messages";
import { Console, Halt } from "./console";
import { emptyFolder, HOME, readFolder, writeFolder, type Disk } from "./disk";
import { variablesOf, type Dialogue, type Finish, type Start } from "./judge";
import { importFrom, offering } from "./parts";
import { hashTextAsOnLinux } from "./text_hash";

type Settings = NonNullable<Parameters<typeof loadPyodide>[0]>;
type OpenFile = object;

interface Runtime {
  FS: Disk & {
    streams: (OpenFile | null)[];
    open(path: string, mode: string): OpenFile;
    close(file: OpenFile): void;
    chdir(path: string): void;
    makedev(major: number, minor: number): number;
    registerDevice(device: number, operations: object): void;
    mkdev(path: string, device: number): void;
    ErrnoError: new (code: number) => Error;
  };
  HEAPU8: Uint8Array;
  ___stack_pointer: WebAssembly.Global;
  stringToNewUTF8(text: string): number;
  _PyRun_SimpleString(text: number): number;
  _sbrk(more: number): number;
}

const SIGNAL_OF_A_SAMPLE = 14;
const SIGNAL_OF_A_CRASH = 11;
const NOT_SEEKABLE = 70;
const POLLS_BETWEEN_LOOKS = 64;

function bytesAt(heap: Int8Array, offset: number, length: number): Uint8Array {
  return new Uint8Array(heap.buffer, heap.byteOffset + offset, length);
}

export class Python {
  private console: Console | null = null;
  private sampleAfter = 0;
  private polls = 0;
  private readonly lent = new Set<string>();
  private readonly command: number;
  private readonly memory: Uint8Array;
  private readonly stackPointer: unknown;

  private constructor(private readonly runtime: Runtime) {
    this.connectDevices();
    runtime.FS.mkdirTree(HOME);
    if (
      runtime._PyRun_SimpleString(
        runtime.stringToNewUTF8(
          "import sys; sys.path.insert(0, '/start'); import start_python; start_python.prepare()",
        ),
      ) !== 0
    )
      throw new Error("Python did not start");
    this.command = runtime.stringToNewUTF8("start_python.run()");
    this.memory = runtime.HEAPU8.slice(0, runtime._sbrk(0));
    this.stackPointer = runtime.___stack_pointer.value;
    // Python asks for this between its steps. Unlike a signal, what is thrown here cannot be caught by the program.
    const signals = [0];
    Object.defineProperty(runtime, "Py_EmscriptenSignalBuffer", {
      get: () => {
        if (this.console && ++this.polls % POLLS_BETWEEN_LOOKS === 1) {
          this.console.look();
          if (this.sampleAfter > 0 && this.console.timeUsed > this.sampleAfter) signals[0] = SIGNAL_OF_A_SAMPLE;
        }
        return signals;
      },
    });
  }

  static async start(part: Files): Promise<Python> {
    const loader = await importFrom<{ loadPyodide: typeof loadPyodide }>(part, "pyodide.mjs");
    const core = await importFrom<{ default: NonNullable<Settings["createPyodideModule"]> }>(part, "pyodide.asm.mjs");
    const pyodide = await offering(part, () =>
      loader.loadPyodide({
        indexURL: new URL(".", self.location.href).href,
        createPyodideModule: (settings) =>
          core.default(Object.assign(settings, { onRuntimeInitialized: hashTextAsOnLinux })),
        jsglobals: {},
        env: { PYTHONHASHSEED: "0" },
      }),
    );
    pyodide.setInterruptBuffer(new Int32Array(1));
    const runtime = (pyodide as unknown as { _module: Runtime })._module;
    writeFolder(runtime.FS, "/start", new Map([...part].filter(([name]) => name.endsWith(".py"))));
    return new Python(runtime);
  }

  get isBusy(): boolean {
    return this.console !== null;
  }

  // `read` gives a folder of the judge's.
  run(start: Start, dialogue: Dialogue, read: (folder: string) => Files): Finish {
    const { runtime } = this;
    const variables = variablesOf(start);
    this.layOut(start, read);
    runtime.FS.writeFile("/start.json", JSON.stringify([start.args, Object.fromEntries(variables)]));
    runtime.HEAPU8.set(this.memory);
    runtime.___stack_pointer.value = this.stackPointer;
    this.sampleAfter = Math.abs(Number(variables.get("GRADER_LINES") ?? 0));
    this.polls = 1;
    const console = (this.console = new Console(start, dialogue, () => runtime._sbrk(0) - this.memory.length));
    const realNow = Date.now.bind(Date);
    Date.now = () => console.clock.timeOfDay();
    let ending = new Halt(1);
    try {
      runtime._PyRun_SimpleString(this.command);
    } catch (error) {
      ending = error instanceof Halt ? error : new Halt(0, SIGNAL_OF_A_CRASH);
    }
    Date.now = realNow;
    runtime.___stack_pointer.value = this.stackPointer;
    this.console = null;
    if (ending.signal !== 0) console.doubt("stack");
    console.close();
    return {
      status: ending.status,
      signal: ending.signal,
      files: readFolder(runtime.FS, HOME),
    };
  }

  private layOut(start: Start, read: (folder: string) => Files): void {
    const { FS } = this.runtime;
    for (const file of FS.streams) if (file) FS.close(file);
    for (const name of ["keyboard", "screen", "errors"]) FS.open(`/dev/${name}`, name === "keyboard" ? "r" : "w");
    FS.chdir("/");
    emptyFolder(FS, HOME);
    emptyFolder(FS, "/tmp");
    writeFolder(FS, HOME, start.files);
    // The judge never changes a folder that it has made.
    for (const folder of start.readable) {
      if (!this.lent.has(folder)) writeFolder(FS, folder, read(folder));
      this.lent.add(folder);
    }
  }

  private connectDevices(): void {
    const { FS } = this.runtime;
    const device = (onWrite: (bytes: Uint8Array) => void) => ({
      write(_file: OpenFile, heap: Int8Array, offset: number, length: number) {
        onWrite(bytesAt(heap, offset, length));
        return length;
      },
      read: (_file: OpenFile, heap: Int8Array, offset: number, length: number) => {
        const typed = this.console?.read(length) ?? new Uint8Array();
        bytesAt(heap, offset, length).set(typed);
        return typed.length;
      },
      llseek() {
        throw new FS.ErrnoError(NOT_SEEKABLE);
      },
    });

    const numberIn = (bytes: Uint8Array) => Number(new TextDecoder().decode(bytes));
    const services = {
      keyboard: device(() => undefined),
      screen: device((bytes) => this.console?.write(bytes)),
      errors: device((bytes) => this.console?.complain(bytes)),
      exit: device((bytes) => {
        this.console?.end(numberIn(bytes));
      }),
      doubt: device((bytes) => {
        const [kind = "", detail] = new TextDecoder().decode(bytes).split("\t");
        this.console?.doubt(kind, detail);
      }),
      sleep: device((bytes) => this.console?.sleep(1000 * numberIn(bytes))),
    };
    Object.entries(services).forEach(([name, operations], index) => {
      FS.registerDevice(FS.makedev(200, index), operations);
      FS.mkdev(`/dev/${name}`, FS.makedev(200, index));
    });
  }
}
