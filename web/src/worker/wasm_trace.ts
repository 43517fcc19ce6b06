// Which line of a C or C++ program did what, in the form that grader/engine/toolchain/line_trace.hpp reads.

const MOST_EVENTS = 20_000;
const MOST_DRAWS = 2000;

// For each, its file and line with a tab between, if it is in the program's own source.
export type PlacesOf = (offsets: number[]) => (string | undefined)[];

// As the offsets of its frames in the program. A browser that does not give those gives no lines.
export function stackOf(error: unknown): number[] {
  const text = error instanceof Error ? (error.stack ?? "") : "";
  return [...text.matchAll(/wasm-function\[\d+\]:0x([0-9a-f]+)/g)].map((found) => parseInt(found[1] ?? "", 16));
}

// From what the symbolizer prints as JSON.
export function placesIn(json: string): (string | undefined)[] {
  return (JSON.parse(json) as { Symbol?: { FileName: string; Line: number }[] }[]).map((each) => {
    const { FileName: file, Line: line } = each.Symbol?.[0] ?? { FileName: "", Line: 0 };
    return line === 0 || file.startsWith("/usr/") ? undefined : `${file.replace(/^\//, "")}\t${String(line)}`;
  });
}

export class Trace {
  private readonly events: { head: string; stack: number[] }[] = [];
  private draws = 0;

  add(kind: string, value: number, written: number, stack?: number[]): void {
    if ("SR".includes(kind) && ++this.draws > MOST_DRAWS) return;
    if (!"CT".includes(kind) && this.events.length >= MOST_EVENTS) return;
    this.events.push({ head: [kind, value, written].join("\t"), stack: stack ?? stackOf(new Error()) });
  }

  text(placesOf: PlacesOf): string {
    const offsets = [...new Set(this.events.flatMap((event) => event.stack))];
    const places = new Map((offsets.length === 0 ? [] : placesOf(offsets)).map((place, i) => [offsets[i], place]));
    return this.events
      .map(({ head, stack }) => [head, ...stack.flatMap((offset) => places.get(offset) ?? [])].join("\t") + "\n")
      .join("");
  }
}
