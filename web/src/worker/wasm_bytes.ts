// Reading WebAssembly's binary form, and copying it with changes.

export const Section = {
  types: 1,
  imports: 2,
  functions: 3,
  tables: 4,
  memories: 5,
  exports: 7,
  elements: 9,
  code: 10,
  data: 11,
};

export class Reader {
  constructor(
    readonly bytes: Uint8Array,
    public at = 0,
  ) {}

  byte(): number {
    const byte = this.bytes[this.at++];
    if (byte === undefined) throw new Error("the program ends too soon");
    return byte;
  }

  number(): number {
    let value = 0;
    for (let scale = 1, byte = 0x80; byte >= 0x80; scale *= 0x80) value += ((byte = this.byte()) & 0x7f) * scale;
    return value;
  }

  skipNumbers(count: number): void {
    for (let i = 0; i < count; ++i) this.number();
  }

  name(): string {
    const size = this.number();
    return new TextDecoder().decode(this.bytes.subarray(this.at, (this.at += size)));
  }

  list<Item>(read: () => Item): Item[] {
    return Array.from({ length: this.number() }, read);
  }
}

// By opcode, how many numbers follow it.
const OPERANDS = new Uint8Array(256).fill(1, 0x20, 0x27).fill(2, 0x28, 0x3f).fill(1, 0x3f, 0x43);
for (const opcode of [0x02, 0x03, 0x04, 0x06, 0x07, 0x08, 0x09, 0x0c, 0x0d, 0x10, 0x12, 0x18, 0xd0, 0xd2])
  OPERANDS[opcode] = 1;
for (const opcode of [0x11, 0x13]) OPERANDS[opcode] = 2;
const CONVERSIONS_AFTER_FC = 8;

export function skipOperands(opcode: number, code: Reader): void {
  if (opcode === 0x0e) code.skipNumbers(code.number() + 1);
  else if (opcode === 0x1c) code.skipNumbers(code.number());
  else if (opcode === 0x43) code.at += 4;
  else if (opcode === 0x44) code.at += 8;
  else if (opcode === 0xfc ? code.number() >= CONVERSIONS_AFTER_FC : opcode > 0xfc || opcode === 0x1f)
    throw new Error("the program has instructions that are not known here");
  else code.skipNumbers(OPERANDS[opcode] ?? 0);
}

// Of a fixed size, so that it can take the place of another. It may be negative.
export function paddedNumber(value: number, size = 5): number[] {
  const bytes: number[] = [];
  for (let rest = value; bytes.length < size; rest = Math.floor(rest / 0x80))
    bytes.push((rest & 0x7f) | (bytes.length + 1 < size ? 0x80 : 0));
  return bytes;
}

export interface Bounds {
  // Where its size is written.
  header: number;
  start: number;
  end: number;
}

export function sectionsOf(bytes: Uint8Array): Map<number, Bounds> {
  const sections = new Map<number, Bounds>();
  for (const reader = new Reader(bytes, 8); reader.at < bytes.length;) {
    const id = reader.byte();
    const header = reader.at;
    const size = reader.number();
    sections.set(id, { header, start: reader.at, end: (reader.at += size) });
  }
  return sections;
}

// A copy that is made from start to end.
export class Copy {
  private bytes: Uint8Array<ArrayBuffer>;
  private size = 0;
  private copied = 0;
  // Where each stretch that was copied starts, now and before.
  private readonly starts: number[] = [];
  private readonly origins: number[] = [];

  constructor(private readonly original: Uint8Array) {
    this.bytes = new Uint8Array(3 * original.length);
  }

  // Puts `added` in place of what lies from `from` up to `to`. It returns where that ends in the copy.
  replace(from: number, to: number, added: number[]): number {
    if (this.size + from - this.copied + added.length > this.bytes.length) {
      const larger = new Uint8Array(2 * this.bytes.length);
      larger.set(this.bytes);
      this.bytes = larger;
    }
    this.starts.push(this.size);
    this.origins.push(this.copied);
    while (this.copied < from) this.bytes[this.size++] = this.original[this.copied++] ?? 0;
    this.starts.push(this.size);
    this.origins.push(to - added.length);
    for (const byte of added) this.bytes[this.size++] = byte;
    this.copied = to;
    return this.size;
  }

  // For a padded number that ends at `start` in the copy: the size from there up to the original's `end`.
  fillInSize(start: number, end: number): void {
    this.bytes.set(paddedNumber(this.size + end - this.copied - start), start - 5);
  }

  finish(): Uint8Array<ArrayBuffer> {
    this.replace(this.original.length, this.original.length, []);
    return (this.bytes = this.bytes.slice(0, this.size));
  }

  originOf(offset: number): number {
    const stretch = this.starts.findLastIndex((start) => start <= offset);
    const next = this.origins[stretch + 1] ?? Infinity;
    // What was added counts as the instruction that comes after it.
    return stretch % 2 === 1 ? next : (this.origins[stretch] ?? 0) + offset - (this.starts[stretch] ?? 0);
  }
}
