// One run of a C or C++ program.

import { Directory, Fd, File, PreopenDirectory, WASI, wasi, type Inode } from "@bjorn3/browser_wasi_shim";

import type { Files } from "../messages";
import { Console, Halt } from "./console";
import { variablesOf, type Dialogue, type Finish, type Start } from "./judge";
import { withSteps } from "./steps";
import { stackOf, Trace, type PlacesOf } from "./wasm_trace";

const Signal = { abort: 6, arithmetic: 8, memory: 11 };
const STEPS_BETWEEN_LOOKS = 100_000;
// A prime, so that samples fall all over a loop.
const STEPS_BETWEEN_SAMPLES = 1009;
const SAMPLES = 200;

export class WasmProgram {
  readonly module: WebAssembly.Module;
  private readonly addressOf: (offset: number) => number;

  constructor(
    bytes: Uint8Array,
    private readonly placesAt: PlacesOf,
  ) {
    const stepped = withSteps(bytes);
    this.module = new WebAssembly.Module(stepped.bytes);
    this.addressOf = stepped.addressOf;
  }

  placesOf(offsets: number[]): (string | undefined)[] {
    return this.placesAt(offsets.map((offset) => Math.max(0, this.addressOf(offset))));
  }
}

class Stream extends Fd {
  constructor(
    private readonly onWrite: (bytes: Uint8Array) => void,
    private readonly onRead: (most: number) => Uint8Array = () => new Uint8Array(),
  ) {
    super();
  }

  override fd_fdstat_get() {
    return { ret: 0, fdstat: new wasi.Fdstat(wasi.FILETYPE_UNKNOWN, 0) };
  }

  override fd_read(most: number) {
    return { ret: 0, data: this.onRead(most) };
  }

  override fd_write(bytes: Uint8Array) {
    if (bytes.length > 0) this.onWrite(bytes);
    return { ret: 0, nwritten: bytes.length };
  }
}

function folderOf(files: Files): Map<string, Inode> {
  const top = new Map<string, Inode>();
  for (const [path, bytes] of files) {
    const names = path.split("/");
    const last = names.pop() ?? "";
    let folder = top;
    for (const name of names) {
      if (!folder.has(name)) folder.set(name, new Directory([]));
      folder = (folder.get(name) as Directory).contents;
    }
    folder.set(last, new File(bytes));
  }
  return top;
}

function filesIn(folder: Map<string, Inode>): Files {
  const files: Files = new Map();
  for (const [name, entry] of folder) {
    if (entry instanceof File) files.set(name, entry.data);
    if (entry instanceof Directory)
      for (const [inner, bytes] of filesIn(entry.contents)) files.set(`${name}/${inner}`, bytes);
  }
  return files;
}

function clockCalls(console: Console, view: () => DataView): WebAssembly.ModuleImports {
  let entropy = 1;
  return {
    clock_time_get(id: number, _precision: bigint, result: number) {
      const now = id === wasi.CLOCKID_REALTIME ? console.clock.timeOfDay() : console.clock.timeSinceStart();
      view().setBigUint64(result, BigInt(Math.round(now * 1000)) * 1000n, true);
      return 0;
    },
    poll_oneoff(subscription: number, event: number, _count: number, eventCount: number) {
      const wanted = wasi.Subscription.read_bytes(view(), subscription);
      if (wanted.eventtype === wasi.EVENTTYPE_CLOCK) console.sleep(Number(wanted.timeout) / 1e6);
      new wasi.Event(wanted.userdata, 0, wanted.eventtype).write_bytes(view(), event);
      view().setUint32(eventCount, 1, true);
      return 0;
    },
    // The same in every run, since a run may be played again.
    random_get(at: number, size: number) {
      for (let i = 0; i < size; ++i)
        view().setUint8(at + i, (entropy = Math.imul(entropy, 1664525) + 1013904223) >>> 24);
      return 0;
    },
  };
}

function isOutOfStack(error: unknown): boolean {
  return error instanceof Error && ["RangeError", "InternalError"].includes(error.name);
}

function signalOf(error: unknown): number {
  if (!(error instanceof Error)) return Signal.abort;
  return /by zero|unrepresentable|integer overflow/i.test(error.message) ? Signal.arithmetic : Signal.memory;
}

export function runWasm(program: WasmProgram, start: Start, dialogue: Dialogue): Finish {
  const variables = variablesOf(start);
  let memory: WebAssembly.Memory | undefined = undefined;
  const console = new Console(start, dialogue, () => memory?.buffer.byteLength ?? 0);
  const trace = variables.has("GRADER_TRACE") ? new Trace() : null;
  const sampleAfter = Math.abs(Number(variables.get("GRADER_TRACE") ?? 0));
  let samples = 0;
  let thrownAt: number[] | undefined;

  const folder = folderOf(start.files);
  const keyboard = new Stream(
    () => undefined,
    (most) => {
      trace?.add("I", 0, console.written);
      return console.read(most);
    },
  );
  const screen = new Stream((bytes) => {
    trace?.add("W", bytes.length, console.written);
    console.write(bytes);
  });
  const errors = new Stream((bytes) => {
    console.complain(bytes);
  });
  // With no rand() of the suite's, a program gets that of the machines that mark it.
  const environment = variables.has("GRADER_RAND") ? start.environment : [...start.environment, "GRADER_RAND=glibc"];
  const system = new WASI(start.args, environment, [keyboard, screen, errors, new PreopenDirectory("/", folder)], {
    debug: false,
  });

  const grader = {
    look() {
      console.look();
      if (sampleAfter === 0 || console.timeUsed < sampleAfter) return STEPS_BETWEEN_LOOKS;
      trace?.add("T", 0, console.written);
      return ++samples < SAMPLES ? STEPS_BETWEEN_SAMPLES : console.end(1);
    },
    crash(signal: number) {
      trace?.add("C", signal, console.written, thrownAt);
      console.end(0, signal);
    },
    noteThrow: () => void (thrownAt = trace ? stackOf(new Error()) : undefined),
    trace: (kind: number, value: number) => trace?.add(String.fromCharCode(kind), value >>> 0, console.written),
    clockReadings: () => console.clock.clockReadings(),
  };
  const missing = WebAssembly.Module.imports(program.module)
    .filter((each) => each.module === "env")
    .map(({ name }): [string, () => void] => [
      name,
      () => {
        dialogue.lack(name);
        console.end(1);
      },
    ]);
  let thrown: unknown;
  const trapping = (calls: WebAssembly.ModuleImports): WebAssembly.ModuleImports =>
    Object.fromEntries(
      Object.entries(calls).map(([name, call]) => [
        name,
        (...values: unknown[]) => {
          try {
            return (call as (...values: unknown[]) => unknown)(...values);
          } catch (error) {
            thrown ??= error;
            return exports.grader_trap();
          }
        },
      ]),
    );
  const instance = new WebAssembly.Instance(program.module, {
    wasi_snapshot_preview1: trapping({
      ...system.wasiImport,
      ...clockCalls(console, () => new DataView(memory?.buffer ?? new ArrayBuffer(0))),
      // The shim's own counts characters, and not bytes.
      args_sizes_get(count: number, size: number) {
        const view = new DataView(exports.memory.buffer);
        view.setUint32(count, start.args.length, true);
        view.setUint32(size, new TextEncoder().encode(start.args.join(" ")).length + 1, true);
        return 0;
      },
      proc_exit: (status: number) => console.end(status & 0xff),
    }),
    grader: trapping(grader),
    env: trapping(Object.fromEntries(missing)),
  });
  const exports = instance.exports as { memory: WebAssembly.Memory; _start: () => unknown; grader_trap: () => unknown };
  memory = exports.memory;

  let ending = new Halt();
  let ranOutOfStack = false;
  try {
    system.start({ exports });
  } catch (trap) {
    const error = thrown ?? trap;
    ending = error instanceof Halt ? error : new Halt(0, signalOf(error));
    ranOutOfStack = isOutOfStack(error);
    if (ending !== error) trace?.add("C", ending.signal, console.written, stackOf(error));
  }
  console.close();
  const files = filesIn(folder);
  if (trace) files.set(".grader-trace", new TextEncoder().encode(trace.text((offsets) => program.placesOf(offsets))));
  return { status: ending.status, signal: ending.signal, files, ranOutOfStack };
}
