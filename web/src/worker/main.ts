// The worker: it answers the page's questions, one at a time.

import { download, loadPart, Unreachable } from "./parts";

import type { Answers, Checked, Files, Played, Request, Taken } from "../messages";
import { startJudge, type Judge } from "./judge";
import { Machine } from "./machine";
import { tell } from "./news";

// A trace needs the frames of the student's code, which lie under those of the library.
Object.assign(Error, { stackTraceLimit: 64 });

const FIRST_PROGRAMS: Record<string, [string, string]> = {
  c: ["first.c", '#include <stdio.h>\nint main(void) { int n = 0; while (n < 2) printf("%d", ++n); }'],
  "c++": [
    "first.cpp",
    "#include <iostream>\nint main() { int n = 0; std::cout << n << std::endl; while (std::cin >> n) std::cout << std::string(); }",
  ],
};

class Refusal extends Error {}

function answerIn(json: string): object {
  const answer = JSON.parse(json) as { refusal?: string };
  if (answer.refusal !== undefined) throw new Refusal(answer.refusal);
  return answer;
}

function areSame(a: Files, b: Files): boolean {
  return a.size === b.size && [...a].every(([name, bytes]) => b.has(name) && indexedDB.cmp(bytes, b.get(name)) === 0);
}

class Desk {
  private last: { files: Files; taken: Taken } | null = null;

  private constructor(
    private readonly judge: Judge,
    private readonly machine: Machine,
  ) {}

  static async open(): Promise<Desk> {
    const part = await loadPart("judge", "Loading the grader");
    const judge = await startJudge(part);
    const machine = new Machine(judge.FS, part);
    answerIn(judge.open(await download("suite.bin"), (start, dialogue) => machine.run(start, dialogue)));
    return new Desk(judge, machine);
  }

  async answer({ question, stuckRun }: Request): Promise<Answers[keyof Answers]> {
    if (question.kind === "name") return this.judge.nameFor(question.text);
    if (question.kind === "read") return answerIn(this.judge.read(question.files)) as Answers["read"];
    if (question.kind === "warm") return this.warm(question.language);
    const taken = this.take(question.files);
    await this.machine.prepare(taken.language, taken.played && question.kind === "check");
    if (question.kind === "play")
      return answerIn(this.judge.play(question.sample, question.lines, question.secret, stuckRun)) as Played;
    tell({ kind: "progress", doing: "Building", done: 0, all: 0 });
    const checked = this.judge.check(stuckRun, (done, all) => {
      tell({ kind: "progress", doing: done < all ? "Running the cases" : "Finding the line", done, all });
    });
    return answerIn(checked) as Checked;
  }

  // A browser compiles WebAssembly as it is first used, and that may as well be while the student looks for their file.
  private async warm(language: string): Promise<null> {
    await this.machine.prepare(language, false);
    const [name, text] = FIRST_PROGRAMS[language] ?? [];
    this.last = null;
    if (
      name !== undefined &&
      !this.judge.take(new Map([[name, new TextEncoder().encode(text)]])).startsWith('{"refusal"')
    )
      this.judge.play("", [], 0, 0);
    return null;
  }

  // The same files keep their build.
  private take(files: Files): Taken {
    if (this.last && areSame(this.last.files, files)) return this.last.taken;
    this.last = null;
    return (this.last = { files, taken: answerIn(this.judge.take(files)) as Taken }).taken;
  }
}

let desk: Desk | null = null;

self.onmessage = async ({ data }: MessageEvent<Request>) => {
  try {
    tell({ kind: "answer", answer: await (desk ??= await Desk.open()).answer(data) });
  } catch (error) {
    const isExpected = error instanceof Refusal || error instanceof Unreachable;
    tell({
      kind: isExpected ? "refusal" : "failure",
      text: error instanceof Error ? error.message : "the grader met an error of its own",
    });
  }
};
