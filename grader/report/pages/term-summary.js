// The parts of the term's page that are about the whole class.

import { byId, count, fill, make, meanOf, present, quiet } from "./common.js";
import {
  accountLink,
  changeView,
  figureCell,
  figureHeading,
  figureText,
  overviewLink,
  rowHeading,
  term,
  textHeading,
  viewLink,
  withCommas,
} from "./term-common.js";
/** @import { Child } from "./types" */
/** @import { TermView } from "./term-types" */

const FIRST_FEW = 8;

/** @type {<Item>(items: Item[], line: (item: Item) => Child[], otherwise: string) => Child[]} */
const foldedList = (items, line, otherwise) => {
  if (!items.length) return [make("p", { className: "quiet" }, otherwise)];
  /** @param {typeof items} some */
  const list = (some) =>
    make(
      "ul",
      { className: "plain" },
      some.map((item) => make("li", {}, ...line(item))),
    );
  const rest = items.slice(FIRST_FEW);
  const more = make("details", {}, make("summary", {}, `${rest.length} more`));
  more.addEventListener("toggle", () => more.append(list(rest)), { once: true });
  return [list(items.slice(0, FIRST_FEW)), rest.length > 0 && more];
};

/** @param {(number | null)[]} numbers */
const meanText = (numbers) => (present(numbers).length ? `${figureText(meanOf(present(numbers)))}%` : "none yet");

function showTermTotals() {
  const totals = term.students.map((student) => student.total);
  const without = totals.length - present(totals).length;
  const facts = [
    count(totals.length, "student"),
    count(term.assignments.length, "assignment"),
    `mean total ${meanText(totals)}`,
    without > 0 && `${without} with no total`,
    term.late_days > 0 && `${count(term.late_days, "late day")} each`,
    term.drop_lowest > 0 && `the lowest ${term.drop_lowest} dropped`,
  ];
  fill("totals", present(facts).join(" · "));
}

function showTermProblems() {
  byId("problems-section").hidden = !term.problems.length;
  /** @param {(typeof term.problems)[number]} problem */
  const line = ({ assignment, students, reason }) => {
    const names = withCommas(students.map(accountLink));
    const isLong = students.length > FIRST_FEW;
    return [
      make(
        "div",
        { className: "flag" },
        assignment !== null && [overviewLink(assignment), ": "],
        students.length > 0 && !isLong && [...names, ": "],
        reason.split("`").map((piece, index) => (index % 2 ? make("code", {}, piece) : piece)),
        isLong && make("details", {}, make("summary", {}, count(students.length, "student")), names),
      ),
    ];
  };
  fill("problems", ...foldedList(term.problems, line, ""));
}

function showAssignments() {
  const rows = term.assignments.map(({ name, due, weight, max_score }) => {
    const cells = term.students.map((student) => student.assignments[name]);
    const marked = cells.filter((cell) => cell.status === "graded");
    /** @param {string} status */
    const tally = (status) => String(cells.filter((cell) => cell.status === status).length);
    const figures = [String(weight), figureText(max_score), meanText(marked.map((cell) => cell.percent))];
    return make(
      "tr",
      {},
      rowHeading(overviewLink(name)),
      make("td", {}, due?.slice(0, -3) ?? ""),
      [...figures, tally("missing"), tally("needs-review")].map((text) => figureCell(text)),
    );
  });
  const titles = ["Weight", "Out of", "Mean of work", "Missing", "Waiting"].map(figureHeading);
  const headings = make("tr", {}, ["Name", "Due"].map(textHeading), titles);
  fill("assignments", make("thead", {}, headings), make("tbody", {}, rows));
}

function showWhoNeedsHelp() {
  const stopped = foldedList(
    term.stopped,
    ({ student, missed }) => [accountLink(student), quiet(` missed the last ${missed}`)],
    "Nobody has missed both of the last two.",
  );
  fill("stopped", ...stopped);
  const falling = foldedList(
    term.falling,
    ({ student, before, lately }) => [
      accountLink(student),
      quiet(` from ${Math.round(before)}% to ${Math.round(lately)}% in the last two`),
    ],
    "Nobody's last two marks are well under their earlier ones.",
  );
  fill("falling", ...falling);
}

function showKinds() {
  if (!term.mistakes.length) return fill("kinds", quiet("No kind of mistake was made in two assignments."));
  /** @param {TermView} changes */
  const toStudents = (changes) => {
    changeView(changes);
    byId("students-title").scrollIntoView();
    byId("students-title").focus();
  };
  const rows = term.mistakes.map(({ kind, counts, students }) =>
    make(
      "tr",
      {},
      rowHeading(kind[0].toUpperCase() + kind.slice(1)),
      figureCell(
        students.length ? viewLink(count(students.length, "student"), { kind, search: null }, toStudents) : "nobody",
      ),
      counts.map((number) => figureCell(number ? String(number) : quiet("·"))),
    ),
  );
  const titles = ["Still making it", ...term.assignments.map((each) => each.name)].map(figureHeading);
  const headings = make("thead", {}, make("tr", {}, textHeading("Kind"), titles));
  fill("kinds", make("table", { className: "figures" }, headings, make("tbody", {}, rows)));
}

/** @param {(typeof term.pairs)[number]} pair */
export const whereAlike = (pair) =>
  withCommas(
    pair.alike.map(({ assignment, score, ids }) =>
      overviewLink(assignment, { pair: JSON.stringify(ids) }, `${assignment} ${Math.round(100 * score)}%`),
    ),
  );

function showLastingPairs() {
  const list = foldedList(
    term.pairs,
    (pair) => [
      accountLink(pair.a),
      " and ",
      accountLink(pair.b),
      quiet(` in ${pair.alike.length}: `),
      whereAlike(pair),
    ],
    "No pair is more alike than is ordinary in two assignments.",
  );
  fill("pairs", ...list, term.more_pairs > 0 && quiet(`${count(term.more_pairs, "pair")} less alike are left out.`));
}

export function showTermSummary() {
  for (const part of [showTermTotals, showTermProblems, showAssignments, showWhoNeedsHelp, showKinds, showLastingPairs])
    part();
}
