// Makes a built program fit to run.
//
// It has 64-bit pointers, as natively, and not every browser takes those. So each address is cut to 32 bits where it is
// used. It is moved down too, so that the lowest ones fault as they do on Linux.
//
// And a worker cannot be interrupted without headers that a static host does not send. So the program calls grader_step,
// of web/runtime/start.c, at the start of each function and loop.

import { Copy, paddedNumber, Reader, Section, sectionsOf, skipOperands } from "./wasm_bytes";

// An address is this much more than its offset in memory.
export const LOWEST_ADDRESS = 4 << 20;

const Op = {
  loop: 0x03,
  call: 0x10,
  callIndirect: 0x11,
  localGet: 0x20,
  localSet: 0x21,
  localTee: 0x22,
  globalGet: 0x23,
  firstLoad: 0x28,
  firstStore: 0x36,
  lastStore: 0x3e,
  i32Const: 0x41,
  i64Const: 0x42,
  i64Add: 0x7c,
  i64Sub: 0x7d,
  wrap: 0xa7,
};
const IS_64_BIT = 4;
const STACK_POINTER = 0;
// A value waits in one of these while the address beneath it is changed: i32, i64, f32 and f64.
const SPARE_LOCALS = [0x7f, 0x7e, 0x7d, 0x7c];
const SPARE_FOR_STORE = [0, 1, 2, 3, 0, 0, 1, 1, 1];

export interface Rewritten {
  bytes: Uint8Array<ArrayBuffer>;
  // From an offset in `bytes` to the address that the original's debug information has for it.
  addressOf: (offset: number) => number;
  // The string literals and other constants, by their offset in memory.
  constants: { offset: number; bytes: Uint8Array };
}

function narrowLimits(limits: Reader): void {
  const flags = limits.byte();
  limits.bytes[limits.at - 1] = flags & ~IS_64_BIT;
  limits.skipNumbers(1 + (flags & 1));
}

// That of a segment, which is `i64.const N; end`.
function narrowOffset(segment: Reader, less: number): number {
  const start = segment.at++;
  const offset = segment.number() - less;
  segment.bytes.set([Op.i32Const, ...paddedNumber(offset, segment.at++ - start - 1)], start);
  return offset;
}

// In place, since nothing changes its size.
function narrowDeclarations(readerOf: (section: number) => Reader): Rewritten["constants"] {
  const tables = readerOf(Section.tables);
  tables.list(() => {
    tables.byte();
    narrowLimits(tables);
  });
  const memories = readerOf(Section.memories);
  memories.list(() => {
    narrowLimits(memories);
  });
  const elements = readerOf(Section.elements);
  elements.list(() => {
    elements.number();
    narrowOffset(elements, 0);
    elements.skipNumbers(elements.number());
  });
  const data = readerOf(Section.data);
  const [first] = data.list(() => {
    data.number();
    const offset = narrowOffset(data, LOWEST_ADDRESS);
    const size = data.number();
    return { offset, bytes: data.bytes.subarray(data.at, (data.at += size)) };
  });
  return first ?? { offset: 0, bytes: new Uint8Array() };
}

function parameterCounts(readerOf: (section: number) => Reader): number[] {
  const types = readerOf(Section.types);
  const counts = types.list(() => {
    types.byte();
    const parameters = types.list(() => types.byte());
    types.list(() => types.byte());
    return parameters.length;
  });
  const functions = readerOf(Section.functions);
  return functions.list(() => counts[functions.number()] ?? 0);
}

// A function that needs a frame starts by taking its size from the stack pointer.
function frameSize(code: Reader): number {
  const next = () => {
    let opcode = code.byte();
    for (; opcode >= Op.localGet && opcode <= Op.localTee; opcode = code.byte()) code.number();
    return opcode;
  };
  if (next() !== Op.globalGet || code.number() !== STACK_POINTER || next() !== Op.i64Const) return 0;
  const size = code.number();
  return next() === Op.i64Sub ? size : 0;
}

// `code` is just past the opcode of a load or a store.
function narrowAccess(opcode: number, code: Reader, copy: Copy, firstSpare: number): void {
  const start = code.at - 1;
  const alignment = code.number();
  const address = [Op.i64Const, ...paddedNumber(code.number() - LOWEST_ADDRESS), Op.i64Add, Op.wrap];
  const access = [opcode, alignment, 0];
  if (opcode < Op.firstStore) {
    copy.replace(start, code.at, address.concat(access));
  } else {
    const spare = paddedNumber(firstSpare + (SPARE_FOR_STORE[opcode - Op.firstStore] ?? 0), 3);
    copy.replace(start, code.at, [Op.localSet].concat(spare, address, Op.localGet, spare, access));
  }
}

// `opening` gives what to put first, from the size of its frame.
function rewriteFunction(
  code: Reader,
  copy: Copy,
  parameters: number,
  step: number[],
  opening: (frame: number) => number[],
): void {
  const header = code.at;
  const end = code.number() + code.at;
  const start = copy.replace(header, code.at, paddedNumber(0));
  const countAt = code.at;
  const groups = code.number();
  copy.replace(countAt, code.at, paddedNumber(groups + SPARE_LOCALS.length));
  let locals = parameters;
  for (let i = 0; i < groups; ++i, code.byte()) locals += code.number();
  const frame = frameSize(new Reader(code.bytes, code.at));
  copy.replace(code.at, code.at, [...SPARE_LOCALS.flatMap((type) => [1, type]), ...opening(frame), ...step]);
  while (code.at < end) {
    const opcode = code.byte();
    if (opcode === Op.callIndirect) copy.replace(code.at - 1, code.at - 1, [Op.wrap]);
    if (opcode >= Op.firstLoad && opcode <= Op.lastStore) narrowAccess(opcode, code, copy, locals);
    else skipOperands(opcode, code);
    if (opcode === Op.loop) copy.replace(code.at, code.at, step);
  }
  copy.fillInSize(start, end);
}

export function rewritten(built: Uint8Array): Rewritten {
  const original = built.slice();
  const sections = sectionsOf(original);
  const readerOf = (section: number) => {
    const bounds = sections.get(section);
    return bounds ? new Reader(original, bounds.start) : new Reader(Uint8Array.of(0));
  };
  const constants = narrowDeclarations(readerOf);
  const exports = readerOf(Section.exports);
  const exported = new Map(exports.list(() => [exports.name(), (exports.byte(), exports.number())] as const));
  const [step, enter] = [exported.get("grader_step"), exported.get("grader_enter")];
  const bounds = sections.get(Section.code);
  if (step === undefined || enter === undefined || !bounds)
    throw new Error("the program was built without the grader's runtime");

  const copy = new Copy(original);
  const start = copy.replace(bounds.header, bounds.start, paddedNumber(0));
  const code = readerOf(Section.code);
  code.number();
  // The linker imports only functions.
  const imported = readerOf(Section.imports).number();
  parameterCounts(readerOf).forEach((parameters, position) => {
    const index = imported + position;
    const stepping = index === step || index === enter ? [] : [Op.call, ...paddedNumber(step, 3)];
    rewriteFunction(code, copy, parameters, stepping, (frame) =>
      index < step && frame > 0
        ? [Op.globalGet, STACK_POINTER, Op.i64Const, ...paddedNumber(frame, 6), Op.call, ...paddedNumber(enter)]
        : [],
    );
  });
  copy.fillInSize(start, bounds.end);
  return { bytes: copy.finish(), addressOf: (offset) => copy.originOf(offset) - bounds.start, constants };
}
