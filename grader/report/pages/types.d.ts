// What the grader gives the overview: see report/overview.cpp, details.cpp, likeness.cpp and serve/review.cpp.

// A sentence, or if it has code in it, its text and code by turns.
export type Prose = string | string[];

export type Desk = { version: number; by: string; notices: string[]; sheets: string[] };
export type State = { desk: Desk; suite: Suite; class: Class };

export type ManualItem = { name: string; points: number };
export type Suite = {
  // The page counts the failures.
  cases: { name: string; hidden: boolean; points: number; rows: string[]; failures: number }[];
  manual: ManualItem[];
  groups: string[];
  rules: string[];
};

export type Class = {
  maxScore: number;
  students: Student[];
  mistakes: Mistake[];
  suspects: { case: string; failing: number; of: number }[];
  problems: { entry: string; student: string | null; reason: Prose }[];
  rosterRemarks: string[];
  pairs: { listed: Pair[]; others: number; ordinary: string; clusters: string[][] };
  decisions: Decision[];
};

export type Score = number | null;
export type Student = Record<"student" | "name" | "status" | "feedback" | "program" | "fix", string> &
  Record<"note" | "unbuilt", Prose> &
  Record<"verdicts" | "earned", string> &
  Record<"provisional" | "built" | "hasProgram", boolean> &
  Record<"rules" | "unmarked" | "stale", string[]> & {
    score: Score;
    attempts: number;
    itemPoints: number;
    late: boolean | null;
    // The page adds these two.
    index: number;
    tags: string[];
  };

export type Variant = { message: Prose; students: number[] };
export type Mistake = Variant & { item: string; variants: Variant[]; charge: number };
export type Decision = Record<"student" | "item" | "value" | "comment" | "by", string> & {
  number: number;
  // Who made the decision that holds for this student and item. Null if there is none to undo.
  heldBy: string | null;
  withdraws: boolean;
  line: number;
};

export type Side = { lines: number[] } & ({ student: number } | { older: string; source: Source });
export type Pair = { score: number; isOrdinary: boolean; cluster: number | null; evidence: string[]; sides: Side[] };

export type SourceFile = { name: string; first: number; text: string; cells?: { cell: number; line: number }[] };
export type Source = { files: SourceFile[]; comment: string };
// Each number is a place in `texts`. A marked row has three: before, at and after the difference. A range is of the
// case's own `rows`.
export type Dialogue = (number | number[] | { from: number; count: number })[];
// Each of the `faults` is a message and its item. Where there are none, there is a `summary`.
export type Failure = Partial<Record<"summary" | "behind" | "stderr" | "source", number>> & {
  faults?: number[][];
  sides?: Dialogue[];
  isAside?: boolean;
};
export type Details = Source & {
  mark: string;
  html: string;
  blamed: string[];
  failures: Record<number, Failure | undefined>;
  texts: Prose[];
  // By case, and the cases that each reason is for. A settled mark has neither.
  points?: Score[];
  reasons?: Record<string, number[]>;
};

// What the page sends back.

export type Seen = { student: string; item: string; seen: string[]; program: string };
export type NewRow = Seen & { value: string; comment: string; undo?: boolean };

// The page's own.

export type Changes = Record<string, string | number | null>;
export type Column = {
  name: string;
  title: string;
  index?: number;
  key: (student: Student) => string | number;
  text?: (student: Student) => string;
};

type Absent = false | null | undefined;
export type Present<Item> = Exclude<Item extends (infer Inner)[] ? Inner : Item, Absent>;
export type Child = Node | string | Absent | (Node | string | Absent)[];
export type Properties<Element> = Partial<Omit<Element, "style">> & {
  style?: string;
  [name: `${string}-${string}`]: string | number;
};

// The elements of overview.html, and of the forms, that are more than an HTMLElement.
type Elements = Record<"student" | "price", HTMLDialogElement> &
  Record<"by" | "search" | "price-value", HTMLInputElement> & { grid: HTMLTableElement };
export type ElementWith<Id> = Id extends keyof Elements ? Elements[Id] : HTMLElement;
