// Who decided what, and how to take it back.

import { amend, asked, link, studentLink } from "./address.js";
import {
  byId,
  count,
  desk,
  EVERYONE,
  fill,
  group,
  make,
  mistakeOf,
  present,
  prose,
  rounded,
  studentsById,
  suite,
  table,
  wordsOf,
} from "./common.js";
import { rowEditor, saveEdits, savingForm } from "./editor.js";
import { asSeen, decide, inTurn } from "./server.js";
/** @import { Decision, NewRow, Student } from "./types" */

/** @type {Map<string, Decision>} By student and item. */
let lastRows = new Map();

/** @param {string} student @param {string} item */
const lastRowOn = (student, item) => lastRows.get(JSON.stringify([student, item]));

/** @param {string} student @param {string} item */
export function decisionOn(student, item) {
  const row = lastRowOn(student, item);
  return row && !row.withdraws ? row : null;
}

/** @param {string} prefix Of their items. */
export const decisionsInForce = (prefix) =>
  [...lastRows.values()].filter((row) => !row.withdraws && row.item.startsWith(prefix));

export function indexDecisions() {
  lastRows = new Map(group.decisions.map((row) => [JSON.stringify([row.student, row.item]), row]));
}

// Who has which student is no decision about a mark.
const listedDecisions = () => group.decisions.filter((row) => row.item !== "marker");

/** @param {Decision} row */
const undoing = (row) => ({ ...asSeen(row.student, row.item), value: "", comment: "", undo: true });

// One price for several students is one decision.
/** @param {Decision[]} rows */
function bunched(rows) {
  /** @type {Decision[][]} */
  const bunches = [];
  for (const row of rows) {
    const [last] = bunches.slice(-1);
    /** @param {Decision} each */
    const holds = (each) => lastRowOn(each.student, each.item) === each;
    const goesOn =
      last &&
      row.item.startsWith("mistake:") &&
      holds(last[0]) === holds(row) &&
      /** @type {const} */ (["item", "value", "comment", "by"]).every((name) => last[0][name] === row[name]);
    if (goesOn) last.push(row);
    else bunches.push([row]);
  }
  return bunches;
}

/** @param {Decision[]} rows @param {boolean} namesStudent */
function decisionLine(rows, namesStudent) {
  const [row] = rows;
  const student = rows.length === 1 && studentsById.get(row.student);
  const holds = decisionOn(row.student, row.item) === row;
  const isStale = holds && student && student.stale.includes(row.item);
  const mistake = mistakeOf(row.item);
  /** @param {string} text @param {NewRow[]} decided */
  const action = (text, decided) =>
    savingForm(
      async () => {
        const place = byId("student").open ? byId("student-title") : byId("decisions-title");
        await inTurn(() => decide(decided));
        place.focus({ preventScroll: true });
      },
      make("button", { "data-key": `${text} ${row.line}` }, text),
    );
  return make(
    "tr",
    { className: holds ? "" : "quiet" },
    namesStudent &&
      make(
        "td",
        {},
        student
          ? studentLink(student)
          : rows.length > 1
            ? count(rows.length, "student")
            : row.student === EVERYONE
              ? "Everyone"
              : row.student,
      ),
    make("td", {}, row.item, mistake && make("div", { className: "quiet" }, prose(mistake.message))),
    make(
      "td",
      {},
      row.withdraws ? "taken back" : holds ? row.value : make("s", {}, row.value),
      isStale && make("b", { className: "bad" }, " stale"),
    ),
    make("td", { className: "said" }, row.comment),
    make("td", {}, row.by),
    desk &&
      make(
        "td",
        {},
        lastRowOn(row.student, row.item) === row && row.heldBy !== null && action("Undo", rows.map(undoing)),
        isStale && action("Confirm", [{ ...asSeen(row.student, row.item), value: row.value, comment: row.comment }]),
      ),
  );
}

/** @param {Decision[][]} bunches @param {boolean} namesStudents */
function decisionTable(bunches, namesStudents) {
  const titles = present([namesStudents && "Student", "Item", "Value", "Comment", "By", desk && ""]);
  return table(
    titles,
    [...bunches].reverse().map((rows) => decisionLine(rows, namesStudents)),
  );
}

export function showDecisions() {
  const few = 15;
  const showsAll = asked("decisions") === "all";
  const all = bunched(listedDecisions());
  const toggle = link(
    showsAll ? "Show the latest" : `Show all ${all.length}`,
    { decisions: showsAll ? null : "all" },
    amend,
  );
  toggle.dataset.key = "toggle";
  const none = desk
    ? "None yet. Price a mistake, or open a student."
    : ["None yet. Run ", "grader review", " on this folder, or write adjustments.csv."];
  fill(
    "decisions",
    all.length > 0
      ? decisionTable(all.slice(showsAll ? 0 : -few), true)
      : make("span", { className: "quiet" }, prose(none)),
    all.length > few && make("p", { className: "controls" }, toggle),
  );
}

/** @param {Student} student */
function itemsFor(student) {
  const own = group.mistakes.filter(
    (mistake) => mistake.item.startsWith("mistake:") && mistake.students.includes(student.index),
  );
  return [
    ["comment", "A comment for the student"],
    ["extra", "Points to add, or with a minus, to take off"],
    ["score", "The final mark"],
    ["due", "Their own deadline"],
    ["handed-in", "When they handed it in"],
    ["marker", "Who is to mark them"],
    ...(student.attempts > 1 ? [["attempt", `The attempt to mark, from 1 to ${student.attempts}`]] : []),
    ...suite.manual.map(({ name, points }) => [`manual:${name}`, `${name}: points of ${points}`]),
    ...own.map(({ item, message }) => [item, `The cost of: ${wordsOf(message)}`]),
    ...[...new Set(suite.rules)].map((name) => [`rule:${name}`, `The cost of the rule ${name}; 0 waives it`]),
    ...suite.groups.map((name) => [`group:${name}`, `Points for the group ${name}`]),
    ...suite.cases.map(({ name, points }) => [`case:${name}`, `Points for the case ${name}, of ${rounded(points)}`]),
  ];
}

/** @type {(() => void) | undefined} Of the form that is on the page. */
let followDecisions;

/** @param {Student} student */
function decisionForm(student) {
  const item = make(
    "select",
    { name: "what" },
    itemsFor(student).map(([value, words]) => make("option", { value }, words)),
  );
  const value = make("input", { name: "value", size: 16 });
  const comment = make("textarea", { name: "comment", rows: 2 });
  const valueField = make("label", {}, "Value ", value);
  const editor = rowEditor(() => [student.student, item.value], value, comment);
  const choose = () => {
    editor.reset();
    valueField.hidden = item.value === "comment";
    value.placeholder = ["due", "handed-in"].includes(item.value) ? "2026-10-12 23:59" : "";
  };
  item.onchange = choose;
  choose();
  followDecisions = editor.follow;
  const save = () => saveEdits([editor]);
  return make(
    "details",
    { id: "decide" },
    make("summary", {}, "Decide something for this student"),
    savingForm(
      save,
      make("label", {}, "What ", item),
      valueField,
      make("label", {}, "Comment, which the student sees ", comment),
      editor.clash,
      make("button", {}, "Save"),
    ),
  );
}

/** @param {Student} student @param {boolean} isOther */
export function showDecisionsOf(student, isOther) {
  if (isOther) fill("student-decisions", make("div", { id: "own-decisions" }), desk && decisionForm(student));
  followDecisions?.();
  const rows = listedDecisions().filter((row) => row.student === student.student);
  fill("own-decisions", rows.length > 0 && [make("h3", {}, "Decisions"), decisionTable(bunched(rows), false)]);
}
