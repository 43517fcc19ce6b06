// A worker cannot be interrupted from outside without headers that a static host does not send. So a program is
// rewritten to call grader_step, of web/runtime/start.c, at the start of each function and loop.

const Section = { exports: 7, code: 10, imports: 2 };
const LOOP = 0x03;
const CALL = 0x10;

class Reader {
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
}

// By opcode, how many numbers follow it.
const OPERANDS = new Uint8Array(256).fill(1, 0x20, 0x27).fill(2, 0x28, 0x3f).fill(1, 0x3f, 0x43);
for (const opcode of [0x02, LOOP, 0x04, 0x06, 0x07, 0x08, 0x09, 0x0c, 0x0d, CALL, 0x12, 0x18, 0xd0, 0xd2])
  OPERANDS[opcode] = 1;
for (const opcode of [0x11, 0x13]) OPERANDS[opcode] = 2;
const OPERANDS_AFTER_FC = [0, 0, 0, 0, 0, 0, 0, 0, 2, 1, 2, 1, 2, 1, 2, 1, 1, 1];

function skipOperands(opcode: number, code: Reader): void {
  if (opcode === 0x0e) code.skipNumbers(code.number() + 1);
  else if (opcode === 0x1c) code.skipNumbers(code.number());
  else if (opcode === 0x43) code.at += 4;
  else if (opcode === 0x44) code.at += 8;
  else if (opcode === 0xfc) code.skipNumbers(OPERANDS_AFTER_FC[code.number()] ?? 0);
  else if (opcode === 0xfe) code.skipNumbers(code.number() === 3 ? 1 : 2);
  else if (opcode === 0xfd || opcode === 0x1f) throw new Error("the program has instructions that are not known here");
  else code.skipNumbers(OPERANDS[opcode] ?? 0);
}

// Always five bytes, so that it can be written before its value is known.
function paddedNumber(value: number): number[] {
  return [0, 1, 2, 3, 4].map((i) => ((value >>> (7 * i)) & 0x7f) | (i < 4 ? 0x80 : 0));
}

function sectionsOf(bytes: Uint8Array): Map<number, { header: number; start: number; end: number }> {
  const sections = new Map<number, { header: number; start: number; end: number }>();
  for (const reader = new Reader(bytes, 8); reader.at < bytes.length;) {
    const id = reader.byte();
    const header = reader.at;
    const size = reader.number();
    sections.set(id, { header, start: reader.at, end: (reader.at += size) });
  }
  return sections;
}

function indexOfStep(exports: Reader): number {
  for (let left = exports.number(); left > 0; --left) {
    const name = exports.name();
    exports.byte();
    const index = exports.number();
    if (name === "grader_step") return index;
  }
  throw new Error("the program was built without the grader's runtime");
}

export interface Stepped {
  bytes: Uint8Array<ArrayBuffer>;
  // From an offset in `bytes` to the address that the original's debug information has for it.
  addressOf: (offset: number) => number;
}

export function withSteps(original: Uint8Array): Stepped {
  const sections = sectionsOf(original);
  const readerOf = (id: number) => new Reader(original, sections.get(id)?.start ?? original.length);
  const { header, start, end } = sections.get(Section.code) ?? { header: 0, start: 0, end: 0 };
  const step = indexOfStep(readerOf(Section.exports));
  const call = [CALL, ...paddedNumber(step)];
  const bytes = new Uint8Array(original.length + 4 * (end - start) + 16);
  // Each stretch that was copied, as its new offset and its old one.
  const stretches: [number, number][] = [];
  let size = 0;
  let copied = 0;
  const put = (before: number, added: number[], resume = before): number => {
    stretches.push([size, copied]);
    bytes.set(original.subarray(copied, before), size);
    size += before - copied;
    stretches.push([size, resume]);
    bytes.set(added, size);
    copied = resume;
    return (size += added.length);
  };
  const fillInSize = (from: number, to: number) => {
    bytes.set(paddedNumber(size + to - copied - from), from - 5);
  };

  const code = readerOf(Section.code);
  const newStart = put(header, paddedNumber(0), start);
  // The linker imports only functions.
  const first = readerOf(Section.imports).number();
  for (let index = first, last = first + code.number(); index < last; ++index) {
    const sizeAt = code.at;
    const bodyEnd = code.number() + code.at;
    const newBody = put(sizeAt, paddedNumber(0), code.at);
    code.skipNumbers(2 * code.number());
    if (index !== step) put(code.at, call);
    while (code.at < bodyEnd) {
      const opcode = code.byte();
      skipOperands(opcode, code);
      if (opcode === LOOP) put(code.at, call);
    }
    fillInSize(newBody, bodyEnd);
  }
  fillInSize(newStart, end);
  put(original.length, []);

  const addressOf = (offset: number) => {
    const [now, before] = stretches.findLast(([from]) => from <= offset) ?? [0, 0];
    return before + offset - now - start;
  };
  return { bytes: bytes.slice(0, size), addressOf };
}
