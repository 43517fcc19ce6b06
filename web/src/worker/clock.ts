// The clock of grader/engine/shim/clock.c: it moves only when it is read or slept on. All is in milliseconds.

const LONGEST_PAUSE = 60_000;
const MOST_PAUSES = 3_600_000;
const READINGS_BEFORE_HURRYING = 100_000;
const USUAL_START = 1_700_000_000;

export class Clock {
  readings = 0;
  private readonly start: number;
  private elapsed = 0;
  private paused = 0;
  private pausedAtFirstLook: number | undefined;

  constructor(variables: Map<string, string>) {
    this.start = 1000 * Number(variables.get("GRADER_CLOCK") ?? USUAL_START);
  }

  // False if the program would sleep for too long to pass.
  pause(length: number): boolean {
    this.paused += length;
    return length <= LONGEST_PAUSE && this.paused <= MOST_PAUSES;
  }

  sinceStart(): number {
    return this.advance() + this.paused;
  }

  timeOfDay(): number {
    this.pausedAtFirstLook ??= this.paused;
    return this.start + this.advance() + this.paused - this.pausedAtFirstLook;
  }

  private advance(): number {
    return (this.elapsed += ++this.readings > READINGS_BEFORE_HURRYING ? 0.1 : 0.001);
  }
}
