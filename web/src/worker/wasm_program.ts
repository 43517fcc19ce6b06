// One run of a C or C++ program.

import { Console, Halt } from "./console";
import { variablesOf, type Dialogue, type Finish, type Start } from "./judge";
import { LOWEST_ADDRESS, rewritten, type Rewritten } from "./rewrite";
import { SystemCalls, type Device } from "./system_calls";
import { stackOf, Trace, type PlacesOf } from "./wasm_trace";

const Signal = { arithmetic: 8, memory: 11 };
const STEPS_BETWEEN_LOOKS = 100_000;
// A prime, so that samples fall all over a loop.
const STEPS_BETWEEN_SAMPLES = 1009;
const SAMPLES = 200;
const PAGE = 65_536;
// The stack and the lowest addresses, which natively count only if they are used.
const MEMORY_AT_FIRST = 12 << 20;

interface Exports {
  memory: WebAssembly.Memory;
  _start: () => unknown;
  grader_trap: () => unknown;
}

export class WasmProgram {
  readonly module: WebAssembly.Module;
  private readonly rewritten: Rewritten;

  // `absent` are the functions that only the native libraries have.
  constructor(
    bytes: Uint8Array,
    private readonly placesAt: PlacesOf,
    readonly absent: Set<string>,
  ) {
    this.rewritten = rewritten(bytes);
    this.module = new WebAssembly.Module(this.rewritten.bytes);
  }

  placesOf(offsets: number[]): (string | undefined)[] {
    return this.placesAt(offsets.map((offset) => Math.max(0, this.rewritten.addressOf(offset))));
  }

  hasItsConstantsIn(memory: WebAssembly.Memory): boolean {
    const { offset, bytes } = this.rewritten.constants;
    return indexedDB.cmp(bytes, new Uint8Array(memory.buffer, offset, bytes.length)) === 0;
  }
}

function standardDevices(console: Console, trace: Trace | null): Device[] {
  const nothing = { read: () => new Uint8Array(), write: () => undefined };
  return [
    {
      ...nothing,
      read(most) {
        trace?.add("I", 0, console.written);
        return console.read(most);
      },
    },
    {
      ...nothing,
      write(bytes) {
        trace?.add("W", bytes.length, console.written);
        console.write(bytes);
      },
    },
    {
      ...nothing,
      write(bytes) {
        console.complain(bytes);
      },
    },
  ];
}

function writeLists(lists: string[][], system: SystemCalls, address: number, size: number): void {
  const texts = lists.flatMap((list) => [...list.map((text) => new TextEncoder().encode(`${text}\0`)), null]);
  const pointers = system.wordsAt(address, texts.length);
  let end = address + pointers.byteLength;
  texts.forEach((text, i) => {
    if (!text) return;
    pointers[i] = BigInt(end);
    system.bytesAt(address, size).set(text, end - address);
    end += text.length;
  });
}

class Run {
  private readonly console: Console;
  private readonly system: SystemCalls;
  private readonly trace: Trace | null;
  private readonly exports: Exports;
  private readonly sampleAfter: number;
  private samples = 0;
  private thrownAt: number[] | undefined;
  // What a call of ours threw.
  private failure: unknown;

  constructor(
    private readonly program: WasmProgram,
    private readonly start: Start,
    private readonly dialogue: Dialogue,
  ) {
    const tracing = variablesOf(start).get("GRADER_TRACE");
    this.trace = tracing === undefined ? null : new Trace();
    this.sampleAfter = Math.abs(Number(tracing ?? 0));
    this.console = new Console(start, dialogue, () =>
      Math.max(0, this.exports.memory.buffer.byteLength - MEMORY_AT_FIRST),
    );
    this.system = new SystemCalls(
      start.files,
      standardDevices(this.console, this.trace),
      this.console,
      () => this.exports.memory,
    );
    const imports = { grader: this.trapping(this.services()), env: this.trapping(this.missingFunctions()) };
    this.exports = new WebAssembly.Instance(program.module, imports).exports as unknown as Exports;
  }

  toItsEnd(): Finish {
    let ending = new Halt();
    // Natively, only what is written to counts.
    if (this.exports.memory.buffer.byteLength > this.start.memory / 2 + MEMORY_AT_FIRST) this.console.doubt("memory");
    try {
      this.exports._start();
    } catch (trap) {
      const error = this.failure ?? trap;
      ending = error instanceof Halt ? error : this.crashOf(error);
    }
    // Natively that is a crash, at some point before what was printed since.
    if (!this.program.hasItsConstantsIn(this.exports.memory)) this.console.doubt("literal");
    this.console.close();
    const { files } = this.system;
    if (this.trace)
      files.set(
        ".grader-trace",
        new TextEncoder().encode(this.trace.text((offsets) => this.program.placesOf(offsets))),
      );
    return { status: ending.status, signal: ending.signal, files };
  }

  // Browsers tell traps apart only by their words.
  private crashOf(error: unknown): Halt {
    const { name, message } = error instanceof Error ? error : new Error();
    const signal = /by zero|unrepresentable|integer overflow/i.test(message) ? Signal.arithmetic : Signal.memory;
    if (["RangeError", "InternalError"].includes(name)) this.console.doubt("stack");
    else if (signal === Signal.memory && !/out of bounds/i.test(message)) this.console.doubt("trap");
    this.trace?.add("C", signal, this.console.written, stackOf(error));
    return new Halt(0, signal);
  }

  // As web/runtime/host.h declares them.
  private services() {
    const { console, system, trace, start } = this;
    return {
      systemCall: (...values: bigint[]) =>
        BigInt(system.call(...(values.slice(0, 4).map(Number) as [number, number, number, number]))),
      launch(address: bigint, size: bigint) {
        writeLists([start.args, start.environment], system, Number(address), Number(size));
        return start.args.length;
      },
      look: () => this.look(),
      grow: (end: bigint) => this.growTo(Number(end) - LOWEST_ADDRESS),
      sleep(milliseconds: number) {
        console.sleep(milliseconds);
      },
      crash: (signal: number) => {
        trace?.add("C", signal, console.written, this.thrownAt);
        console.end(0, signal);
      },
      doubt(kind: bigint, detail: bigint) {
        console.doubt(system.textAt(Number(kind)), system.textAt(Number(detail)));
      },
      noteThrow: () => void (this.thrownAt = trace ? stackOf(new Error()) : undefined),
      trace: (kind: number, value: number) => trace?.add(String.fromCharCode(kind), value >>> 0, console.written),
      clockReadings: () => console.clock.clockReadings(),
    };
  }

  private look(): number {
    const { console } = this;
    console.look();
    if (this.sampleAfter === 0 || console.timeUsed < this.sampleAfter) return STEPS_BETWEEN_LOOKS;
    this.trace?.add("T", 0, console.written);
    return ++this.samples < SAMPLES ? STEPS_BETWEEN_SAMPLES : console.end(1);
  }

  private growTo(size: number): boolean {
    const { memory } = this.exports;
    const lacking = size - memory.buffer.byteLength;
    if (lacking <= 0) return true;
    if (lacking > this.start.memory / 2) this.console.doubt("memory");
    try {
      memory.grow(Math.ceil(lacking / PAGE) + 16);
    } catch {
      return false;
    }
    this.console.look();
    return true;
  }

  private missingFunctions(): WebAssembly.ModuleImports {
    const missing = WebAssembly.Module.imports(this.program.module).filter((each) => each.module === "env");
    return Object.fromEntries(
      missing.map(({ name }) => [
        name,
        () => {
          if (this.program.absent.has(name)) this.console.doubt("function", name);
          else this.dialogue.lack(name);
          this.console.end(1);
        },
      ]),
    );
  }

  private trapping(calls: WebAssembly.ModuleImports): WebAssembly.ModuleImports {
    return Object.fromEntries(
      Object.entries(calls).map(([name, call]) => [
        name,
        (...values: unknown[]) => {
          try {
            return (call as (...values: unknown[]) => unknown)(...values);
          } catch (error) {
            this.failure ??= error;
            return this.exports.grader_trap();
          }
        },
      ]),
    );
  }
}

export function runWasm(program: WasmProgram, start: Start, dialogue: Dialogue): Finish {
  return new Run(program, start, dialogue).toItsEnd();
}
