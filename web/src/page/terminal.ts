// Playing the program by hand, beside a sample run.

import type { Played, Turn } from "../messages";
import { byId, make, textOf } from "./elements";

export interface Sample {
  name: string;
  turns: Turn[];
}

function draw(screen: HTMLElement, turns: Turn[]): void {
  screen.replaceChildren(
    ...turns.flatMap(({ printed, typed }) => (typed === null ? [printed] : [printed, make("kbd", typed), "\n"])),
  );
}

export class Terminal {
  private readonly choice = byId("sample", HTMLSelectElement);
  private readonly screen = byId("screen", HTMLElement);
  private readonly line = byId("line", HTMLInputElement);
  private readonly ending = byId("ending", HTMLElement);
  private readonly next = byId("type-next", HTMLButtonElement);
  private lines: string[] = [];
  private isOver = false;
  // 0 for the sample's own random numbers.
  private secret = 0;

  // `run` starts the program afresh, and types these lines.
  constructor(
    private readonly samples: Sample[],
    private readonly run: (sample: string, lines: string[], secret: number) => Promise<Played>,
  ) {
    this.choice.append(...samples.map((sample) => new Option(sample.name)));
    for (const part of document.querySelectorAll<HTMLElement>(".with-samples")) part.hidden = samples.length === 0;
    this.showSample();
    this.choice.onchange = () => {
      this.secret = 0;
      this.showSample();
      this.restart();
    };
    const startAgain = (secret: number) => {
      this.secret = secret;
      this.restart();
      this.line.focus();
    };
    byId("restart", HTMLButtonElement).onclick = () => {
      startAgain(0);
    };
    byId("another", HTMLButtonElement).onclick = () => {
      startAgain(1 + Math.floor(Math.random() * 2 ** 31));
    };
    byId("play", HTMLDetailsElement).ontoggle = () => {
      this.restart();
    };
    this.next.onclick = () => {
      this.type(this.nextOfSample());
    };
    byId("keyboard", HTMLFormElement).onsubmit = (event) => {
      event.preventDefault();
      this.type(this.line.value);
      this.line.value = "";
    };
  }

  restart(): void {
    this.lines = [];
    this.isOver = false;
    if (byId("play", HTMLDetailsElement).open) void this.refresh();
  }

  private get sample(): Sample | undefined {
    return this.samples[this.choice.selectedIndex];
  }

  private nextOfSample(): string | null {
    return this.sample?.turns[this.lines.length]?.typed ?? null;
  }

  private showSample(): void {
    draw(byId("sample-screen", HTMLElement), this.sample?.turns ?? []);
  }

  private type(line: string | null): void {
    if (line === null || this.isOver) return;
    this.lines = [...this.lines, line];
    void this.refresh();
  }

  private async refresh(): Promise<void> {
    const { lines } = this;
    const played = await this.run(this.sample?.name ?? "", lines, this.secret).catch((error: unknown): Played => ({
      turns: [],
      errors: "",
      doubt: "",
      ending: textOf(error),
    }));
    if (lines !== this.lines) return;
    draw(this.screen, played.turns);
    this.screen.append(make("span", played.errors, "bad"));
    this.screen.scrollTop = this.screen.scrollHeight;
    byId("sample-screen", HTMLElement).scrollTop = this.screen.scrollTop;
    this.ending.textContent = `${played.ending} ${played.doubt}`.trim();
    this.isOver = played.ending !== "";
    this.next.setAttribute("aria-disabled", String(this.isOver || this.nextOfSample() === null));
  }
}
