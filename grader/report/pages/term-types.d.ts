// What the grader gives the term's page, which is term.json: see course/gradebook/term_reports.cpp.

export type Term = {
  late_days: number;
  drop_lowest: number;
  assignments: TermAssignment[];
  problems: { assignment: string | null; students: string[]; reason: string }[];
  stopped: { student: string; missed: number }[];
  falling: { student: string; before: number; lately: number }[];
  mistakes: { kind: string; counts: number[]; students: string[] }[];
  pairs: { a: string; b: string; alike: { assignment: string; score: number; ids: string[] }[] }[];
  more_pairs: number;
  students: TermStudent[];
};

export type TermAssignment = { name: string; weight: number; max_score: number; due: string | null; overview: string };

export type TermStudent = Record<"student" | "name" | "explanation", string> &
  Record<"late_days_used" | "extra_days", number> & {
    also: string[];
    total: number | null;
    assignments: Record<string, TermCell>;
  };

export type TermCell = Record<"score" | "percent", number | null> & {
  dropped: boolean;
  status: "graded" | "missing" | "excused" | "needs-review";
  late_days: number;
  id: string | null;
  mistakes: string[];
  explanation: string;
};

// The page's own.

export type TermView = Partial<Record<"student" | "search" | "kind" | "sort", string | null>>;
export type TermColumn = { name: string; title: string; key: (student: TermStudent, index: number) => number };
