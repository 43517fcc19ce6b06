// The order of a set follows its items' hashes. Pyodide hashes text in another way than Python on Linux, so it is given
// the low half of that one's hash: SipHash-1-3, with the key of zeros that PYTHONHASHSEED=0 asks for.

// Four words of 64 bits, each as its low and its high half. BigInt would be slow.
const [V0, V1, V2, V3] = [0, 2, 4, 6];
const AT_FIRST = [0x70736575, 0x736f6d65, 0x6e646f6d, 0x646f7261, 0x6e657261, 0x6c796765, 0x79746573, 0x74656462];
const state = new Uint32Array(AT_FIRST.length);
const low = (word: number) => state[word] ?? 0;
const high = (word: number) => state[word + 1] ?? 0;

function put(word: number, lower: number, higher: number): void {
  state[word] = lower;
  state[word + 1] = higher;
}

function flip(word: number, lower: number, higher: number): void {
  put(word, low(word) ^ lower, high(word) ^ higher);
}

function mix(sum: number, turned: number, bits: number): void {
  const lower = low(turned);
  const higher = high(turned);
  put(sum, low(sum) + lower, high(sum) + higher + (low(sum) + lower > 0xffffffff ? 1 : 0));
  put(turned, (lower << bits) | (higher >>> (32 - bits)), (higher << bits) | (lower >>> (32 - bits)));
  flip(turned, low(sum), high(sum));
}

function round(): void {
  mix(V0, V1, 13);
  mix(V2, V3, 16);
  put(V0, high(V0), low(V0));
  mix(V2, V1, 17);
  mix(V0, V3, 21);
  put(V2, high(V2), low(V2));
}

function hashOf(memory: Uint8Array, start: number, size: number): number {
  const end = start + size;
  const halfAt = (at: number) => {
    let half = 0;
    for (let i = Math.min(at + 4, end) - 1; i >= at; --i) half = (half << 8) | (memory[i] ?? 0);
    return half;
  };
  state.set(AT_FIRST);
  for (let at = start; at <= end; at += 8) {
    const lower = halfAt(at);
    const higher = halfAt(at + 4) | (at + 8 > end ? size << 24 : 0);
    flip(V3, lower, higher);
    round();
    flip(V0, lower, higher);
  }
  flip(V2, 0xff, 0);
  for (let i = 0; i < 3; ++i) round();
  return low(V0) ^ low(V1) ^ low(V2) ^ low(V3);
}

interface Unstarted {
  HEAPU8: Uint8Array;
  HEAPU32: Uint32Array;
  addFunction(call: (start: number, size: number) => number, signature: string): number;
  _PyHash_GetFuncDef(): number;
}

// For Emscripten's onRuntimeInitialized, since nothing may have been hashed yet.
export function hashTextAsOnLinux(this: Unstarted): void {
  const hash = this.addFunction((start, size) => hashOf(this.HEAPU8, start >>> 0, size), "iii");
  this.HEAPU32[this._PyHash_GetFuncDef() / 4] = hash;
}
