// A running program's keyboard and screen, and the watch on its limits.

import type { Clock, Dialogue, Start } from "./judge";
import { tell } from "./news";

// Thrown through a program to end it.
export class Halt extends Error {
  constructor(
    readonly status = 0,
    readonly signal = 0,
  ) {
    super();
  }
}

// A program that recurses without end must overflow the stack here, and not half way through a call of the judge.
function requireStack(frames = 400): number {
  return frames === 0 ? 0 : requireStack(frames - 1) + 1;
}

export class Console {
  readonly clock: Clock;
  written = 0;
  private started = performance.now();
  private halt: Halt | null = null;
  private readonly screen = new Uint8Array(1024);
  private shown = 0;
  private typed: Uint8Array = new Uint8Array();

  constructor(
    private readonly start: Start,
    private readonly dialogue: Dialogue,
    private readonly memory: () => number,
  ) {
    this.clock = dialogue;
    this.announce();
  }

  get timeUsed(): number {
    return performance.now() - this.started;
  }

  write(bytes: Uint8Array): void {
    this.written += bytes.length;
    if (this.shown + bytes.length > this.screen.length) {
      this.call(() => {
        this.dialogue.print(bytes);
      });
    } else {
      this.screen.set(bytes, this.shown);
      this.shown += bytes.length;
    }
  }

  complain(bytes: Uint8Array): void {
    this.call(() => {
      this.dialogue.complain(bytes);
    });
  }

  read(most: number): Uint8Array {
    if (this.typed.length === 0 && most > 0) {
      this.call(() => {
        this.dialogue.measure(this.timeUsed, this.memory());
      });
      const asked = performance.now();
      this.call(() => (this.typed = this.dialogue.read()));
      // A player's next line takes another program's time.
      const waited = performance.now() - asked;
      this.started += waited;
      if (waited > 1) this.announce();
    }
    const piece = this.typed.subarray(0, most);
    this.typed = this.typed.subarray(piece.length);
    return piece;
  }

  sleep(milliseconds: number): void {
    if (this.dialogue.pause(milliseconds)) return;
    this.call(() => {
      this.dialogue.oversleep();
    });
  }

  noteFileSize(size: number): void {
    this.call(() => {
      this.dialogue.noteFileSize(Math.min(size, 2 ** 31));
    });
  }

  // The kinds are those of grader/report/browser_doubts.cpp.
  doubt(kind: string, detail = ""): void {
    requireStack();
    this.flush();
    this.dialogue.doubt(kind, detail);
  }

  look(): void {
    this.call(() => {
      this.dialogue.look(this.timeUsed, this.memory());
    });
  }

  // A runtime that catches this meets it again at its next call.
  end(status: number, signal = 0): never {
    throw (this.halt ??= new Halt(status, signal));
  }

  close(): void {
    this.flush();
    this.dialogue.measure(this.timeUsed, this.memory());
  }

  private flush(): void {
    if (this.shown > 0) this.dialogue.print(this.screen.subarray(0, this.shown));
    this.shown = 0;
  }

  private call(action: () => void): void {
    if (this.halt) throw this.halt;
    requireStack();
    this.flush();
    action();
    if (this.dialogue.isStopped()) this.end(0);
  }

  private announce(): void {
    tell({ kind: "running", run: this.start.number, milliseconds: 5 * this.start.milliseconds + 3000 });
  }
}
