// What the page and the worker say to each other. grader/web/self_check.cpp makes the answers.

export type Files = Map<string, Uint8Array>;

export interface Source {
  name: string;
  text: string;
}

export interface Turn {
  printed: string;
  typed: string | null;
}

export interface Taken {
  language: string;
  played: boolean;
}

export interface Checked {
  headline: string;
  // The score is the one that `check` gives.
  firm: boolean;
  perfect: boolean;
  // From the templates of grader/report/pages, which escape all that a student wrote.
  html: string;
  // The cases that are not checked here, and how many of them passed all the same.
  unchecked: { reason: string; cases: string[]; passed: number }[];
  unsureHtml: string;
  places: { file: string; line: number }[];
  report: unknown;
}

export interface Played {
  turns: Turn[];
  errors: string;
  doubt: string;
  // Empty while the program waits for a line.
  ending: string;
}

export interface Answers {
  warm: null;
  name: string;
  read: { sources: Source[] };
  check: Checked;
  play: Played;
}

export type Question =
  | { kind: "warm"; language: string }
  | { kind: "name"; text: string }
  | { kind: "read" | "check"; files: Files }
  | { kind: "play"; files: Files; sample: string; lines: string[]; secret: number };

export interface Request {
  question: Question;
  // The number of the run that hung the last worker, or 0.
  stuckRun: number;
}

export type News =
  | { kind: "progress"; doing: string; done: number; all: number }
  // Unless more is heard within this time, that run is stuck.
  | { kind: "running"; run: number; milliseconds: number }
  | { kind: "answer"; answer: Answers[keyof Answers] }
  | { kind: "refusal"; text: string }
  // The worker cannot be trusted to go on.
  | { kind: "failure"; text: string };
