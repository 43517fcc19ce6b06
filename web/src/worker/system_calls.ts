// The system calls of Linux on x86-64 that a first course's programs make, on files in memory.

import type { Files } from "../messages";
import type { Console } from "./console";
import { HOME } from "./disk";
import { LOWEST_ADDRESS } from "./rewrite";

const Errno = { noFile: -2, badFile: -9, exists: -17, isFolder: -21, noTerminal: -25, noSeek: -29, unknown: -38 };
const Flag = {
  access: 3,
  readOnly: 0,
  writeOnly: 1,
  create: 0o100,
  exclusive: 0o200,
  truncate: 0o1000,
  append: 0o2000,
};
const TIME_OF_DAY = 0;

export interface Device {
  read(most: number): Uint8Array;
  write(bytes: Uint8Array): void;
}

class Content {
  size: number;

  constructor(private store: Uint8Array = new Uint8Array()) {
    this.size = store.length;
  }

  get bytes(): Uint8Array {
    return this.store.subarray(0, this.size);
  }

  write(bytes: Uint8Array, at: number): void {
    if (at + bytes.length > this.store.length) {
      const larger = new Uint8Array(2 * (at + bytes.length));
      larger.set(this.bytes);
      this.store = larger;
    }
    this.store.fill(0, this.size, at).set(bytes, at);
    this.size = Math.max(this.size, at + bytes.length);
  }
}

class OpenFile implements Device {
  position = 0;

  constructor(
    readonly content: Content,
    readonly flags: number,
    private readonly onGrowth: (size: number) => void,
  ) {}

  read(most: number): Uint8Array {
    const piece = this.content.bytes.subarray(this.position, this.position + most);
    this.position += piece.length;
    return piece;
  }

  write(bytes: Uint8Array): void {
    if (this.flags & Flag.append) this.position = this.content.size;
    this.onGrowth(this.position + bytes.length);
    this.content.write(bytes, this.position);
    this.position += bytes.length;
  }
}

export class SystemCalls {
  private readonly contents: Map<string, Content>;
  private readonly open: (Device | undefined)[];

  // `standard` are the keyboard, the screen and the errors.
  constructor(
    files: Files,
    private readonly standard: Device[],
    private readonly console: Console,
    private readonly memory: () => WebAssembly.Memory,
  ) {
    this.contents = new Map([...files].map(([name, bytes]) => [name, new Content(bytes.slice())]));
    this.open = [...standard];
  }

  get files(): Files {
    return new Map([...this.contents].map(([name, content]) => [name, content.bytes]));
  }

  bytesAt(address: number, size: number): Uint8Array {
    const { buffer } = this.memory();
    const offset = address - LOWEST_ADDRESS;
    if (size === 0) return new Uint8Array();
    if (offset < 0 || size < 0 || offset + size > buffer.byteLength)
      throw new WebAssembly.RuntimeError("out of bounds");
    return new Uint8Array(buffer, offset, size);
  }

  wordsAt(address: number, count: number): BigInt64Array {
    const { buffer, byteOffset } = this.bytesAt(address, 8 * count);
    return new BigInt64Array(buffer, byteOffset, count);
  }

  textAt(address: number): string {
    let size = 0;
    while (this.bytesAt(address + size, 1)[0] !== 0) ++size;
    return new TextDecoder().decode(this.bytesAt(address, size));
  }

  call(number: number, a: number, b: number, c: number): number {
    switch (number) {
      case 0:
        return this.read(a, [this.bytesAt(b, c)]);
      case 1:
        return this.write(a, [this.bytesAt(b, c)]);
      case 2:
        return this.openFile(this.textAt(a), b);
      case 3:
        return this.place(undefined, a) && 0;
      case 8:
        return this.seek(this.open[a], b, c);
      case 16:
        return Errno.noTerminal;
      case 19:
        return this.read(a, this.piecesAt(b, c));
      case 20:
        return this.write(a, this.piecesAt(b, c));
      case 33:
      case 292:
        return this.place(this.open[a], b);
      // fcntl(), which only sets flags that mean nothing here.
      case 72:
        return 0;
      case 82:
        return this.move(this.nameAt(a), this.nameAt(b));
      case 87:
        return this.move(this.nameAt(a), null);
      case 228:
        return this.readClock(a, this.wordsAt(b, 2));
      case 60:
      case 231:
        return this.console.end(a & 0xff);
      default:
        this.console.doubt("absent", `the system call ${String(number)}`);
        return Errno.unknown;
    }
  }

  private piecesAt(address: number, count: number): Uint8Array[] {
    const words = this.wordsAt(address, 2 * count);
    return Array.from({ length: count }, (_, i) => this.bytesAt(Number(words[2 * i]), Number(words[2 * i + 1])));
  }

  private deviceFor(descriptor: number, barredAccess: number): Device | undefined {
    const device = this.open[descriptor];
    return device instanceof OpenFile && (device.flags & Flag.access) === barredAccess ? undefined : device;
  }

  private read(descriptor: number, pieces: Uint8Array[]): number {
    const bytes = this.deviceFor(descriptor, Flag.writeOnly)?.read(
      pieces.reduce((sum, piece) => sum + piece.length, 0),
    );
    if (!bytes) return Errno.badFile;
    let done = 0;
    for (const piece of pieces) piece.set(bytes.subarray(done, (done += piece.length)));
    return bytes.length;
  }

  private write(descriptor: number, pieces: Uint8Array[]): number {
    const device = this.deviceFor(descriptor, Flag.readOnly);
    if (!device) return Errno.badFile;
    for (const piece of pieces) if (piece.length > 0) device.write(piece);
    return pieces.reduce((sum, piece) => sum + piece.length, 0);
  }

  private seek(file: Device | undefined, offset: number, whence: number): number {
    if (!(file instanceof OpenFile)) return Errno.noSeek;
    const position = offset + ([0, file.position, file.content.size][whence] ?? 0);
    return position < 0 ? Errno.noSeek : (file.position = position);
  }

  private place(device: Device | undefined, descriptor = [...this.open, undefined].indexOf(undefined)): number {
    this.open[descriptor] = device;
    return descriptor;
  }

  private nameAt(address: number): string {
    return this.nameOf(this.textAt(address));
  }

  private nameOf(path: string): string {
    const parts: string[] = [];
    for (const part of (path.startsWith("/") ? path : `${HOME}/${path}`).split("/")) {
      if (part === "..") parts.pop();
      else if (part !== "" && part !== ".") parts.push(part);
    }
    const whole = `/${parts.join("/")}/`;
    if (/^\/(dev|etc|proc|sys|tmp|usr)\//.test(whole)) this.console.doubt("absent", `the file ${path}`);
    return whole.startsWith(`${HOME}/`) ? whole.slice(HOME.length + 1, -1) : whole;
  }

  private isFolder(name: string): boolean {
    return name === "" || [...this.contents.keys()].some((other) => other.startsWith(`${name}/`));
  }

  private openFile(path: string, flags: number): number {
    const device = this.standard[["/dev/stdin", "/dev/stdout", "/dev/stderr"].indexOf(path)];
    if (device) return this.place(device);
    if (path === "") return Errno.noFile;
    const name = this.nameOf(path);
    if (this.isFolder(name)) return Errno.isFolder;
    const known = this.contents.get(name);
    if (known && flags & Flag.exclusive) return Errno.exists;
    if (!known && !(flags & Flag.create && this.isFolder(name.replace(/\/?[^/]*$/, "")))) return Errno.noFile;
    const content = known ?? new Content();
    this.contents.set(name, content);
    if (flags & Flag.truncate) content.size = 0;
    return this.place(
      new OpenFile(content, flags, (size) => {
        this.console.noteFileSize(size);
      }),
    );
  }

  private move(from: string, to: string | null): number {
    const content = this.contents.get(from);
    if (!content) return Errno.noFile;
    this.contents.delete(from);
    if (to !== null) this.contents.set(to, content);
    return 0;
  }

  private readClock(id: number, result: BigInt64Array): number {
    const { clock } = this.console;
    const microseconds = BigInt(Math.round(1000 * (id === TIME_OF_DAY ? clock.timeOfDay() : clock.timeSinceStart())));
    result.set([microseconds / 1_000_000n, (microseconds % 1_000_000n) * 1000n]);
    return 0;
  }
}
