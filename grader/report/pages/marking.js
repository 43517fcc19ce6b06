// Manual marks, student after student, by keyboard.

import { asked, go, link, noDialog } from "./address.js";
import { byId, desk, fill, focused, group, make, suite, targetOf } from "./common.js";
import { decisionsInForce } from "./decisions.js";
import { pointsField, saveEdits, savingForm } from "./editor.js";
import { listedStudents } from "./grid.js";
import { claimFirstOf, isAnothers, markerOf } from "./markers.js";
import { decider } from "./server.js";
/** @import { Student } from "./types" */

const leftToMark = () => group.students.filter((student) => student.unmarked.length > 0);

function leftWords() {
  const theirs = leftToMark().filter(isAnothers);
  const names = [...new Set(theirs.map(markerOf))].join(", ");
  return `${leftToMark().length} left${theirs.length > 0 ? `, ${theirs.length} of them with ${names}` : ""}`;
}

export function showMarkingLink() {
  const words = `Mark ${suite.manual.map(({ name }) => name).join(", ")}: ${leftWords()}`;
  /** @param {Error} error */
  const refuse = (error) => fill("start-marking", error.message);
  const begin = leftToMark().length > 0 && link(words, { marking: "on" }, () => markNext(null).catch(refuse));
  fill("start-marking", begin || (suite.manual.length > 0 && "Every manual mark is given."));
}

// Keys pressed between one student and the next. They wait for the next, since half of "10" is a wrong mark.
// An item's key may have been meant for either, so it lands in the box, where it is refused.
/** @type {KeyboardEvent[] | null} */
let typedAhead = null;

export function dropKeys() {
  typedAhead = null;
}

/** @type {ReturnType<typeof markingForm> | null} The one that is on the page. */
let marking = null;

/** @param {KeyboardEvent} event */
export function holdKey(event) {
  if (!typedAhead || event.key === "Escape" || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  event.stopPropagation();
  typedAhead.push(event);
}

export function beginTyping() {
  if (!marking) return;
  const { form, boxes, onKey } = marking;
  boxes[0].select();
  const keys = typedAhead || [];
  dropKeys();
  for (let key; !typedAhead && (key = keys.shift());) {
    const box = /** @type {HTMLTextAreaElement} */ (focused());
    if (key.key === "Enter" && !key.shiftKey) form.requestSubmit();
    else if (key.key === "Tab") (boxes[boxes.indexOf(box) + (key.shiftKey ? -1 : 1)] || box).focus();
    else if (key.altKey) onKey(key);
    else if (key.key === "Backspace") box.value = box.value.slice(0, -1);
    else if (key.key === "Enter" || [...key.key].length === 1)
      box.setRangeText(key.key.replace("Enter", "\n"), box.selectionStart, box.selectionEnd, "end");
  }
  if (typedAhead) typedAhead.unshift(...keys);
}

// In the order of the list. One who has begun and finds all of it taken looks beyond its search.
/** @param {Student | null} student */
async function markNext(student) {
  const from = asked("student");
  const listed = listedStudents();
  const at = listed.findIndex((each) => each.student === student?.student);
  const next = await claimFirstOf([
    ...listed.slice(at + 1),
    ...listed.slice(0, at + 1),
    ...(student ? [] : leftToMark()),
  ]);
  const hasGoneElsewhere = asked("student") !== from;
  // With nobody else to turn to, there is nothing for those keys to wait for.
  if (!next || next === from || hasGoneElsewhere) typedAhead = null;
  if (!hasGoneElsewhere) go(next ? { ...noDialog, student: next, marking: "on" } : noDialog);
}

/** @type {string[]} Each line that has been in the bank, so that its key stays the same. */
const everInBank = [];

// A marker's own lines that still stand, and others' once they have been said to two students.
function commentBank() {
  /** @type {Map<string, Set<string>>} */
  const saidTo = new Map();
  const own = new Set();
  for (const row of decisionsInForce("manual:")) {
    for (const line of row.comment.split("\n").map((each) => each.trim())) {
      saidTo.set(line, (saidTo.get(line) ?? new Set()).add(row.student));
      if (row.heldBy === decider()) own.add(line);
    }
  }
  /** @param {string} line */
  const belongs = (line) => line !== "" && (own.has(line) || (saidTo.get(line)?.size ?? 0) > 1);
  everInBank.push(...[...saidTo.keys()].filter((line) => belongs(line) && !everInBank.includes(line)));
  return everInBank.map((line) => (belongs(line) ? line : ""));
}

/** @param {Student} student */
function markingForm(student) {
  const fields = suite.manual.map(({ name, points }) => pointsField(student.student, `manual:${name}`, name, points));
  let current = fields[0];
  for (const field of fields)
    field.box.addEventListener("focusin", () => {
      current = field;
    });
  const save = async () => {
    const blank = fields.find(({ editor }) => editor.isEdited() && !editor.row().value);
    if (blank) throw new Error(`Give the points for ${blank.name} too.`);
    typedAhead = asked("marking") ? [] : null;
    try {
      await saveEdits(fields.map(({ editor }) => editor));
      if (asked("marking")) await markNext(student);
    } catch (error) {
      typedAhead = null;
      throw error;
    }
  };
  const form = savingForm(
    save,
    fields.map((field) => field.box),
    make("div", { id: "bank" }),
    make(
      "p",
      { className: "controls" },
      make("button", {}, asked("marking") ? "Save and go on" : "Save"),
      make("b", { id: "left", role: "status" }),
    ),
    make(
      "p",
      { className: "quiet" },
      "A mark is saved as you leave it. Enter saves, or skips if nothing is typed. Shift+Enter starts a line. Alt and a digit adds that comment. Page Up and Page Down move the source.",
    ),
  );
  /** @param {string} line */
  const reuse = (line) => {
    if (!current.comment.value.split("\n").includes(line))
      current.comment.value = `${current.comment.value}\n${line}`.trim();
    current.editor.keep();
  };
  /** @param {KeyboardEvent} event */
  const onKey = (event) => {
    const line = event.altKey && /^Digit[1-9]$/.test(event.code) && commentBank()[Number(event.code.slice(-1)) - 1];
    const pages = { PageUp: -1, PageDown: 1 }[event.key];
    if (line) reuse(line);
    else if (pages) byId("student-source").scrollBy(0, 0.8 * pages * byId("student-source").clientHeight);
    else if (event.key === "Enter" && targetOf(event).matches("textarea") && !event.shiftKey && !event.isComposing)
      form.requestSubmit();
    else return;
    event.preventDefault();
  };
  form.onkeydown = onKey;
  return { form, boxes: fields.flatMap(({ value, comment }) => [value, comment]), reuse, onKey };
}

/** @param {Student} student @param {boolean} isOther */
export function showMarking(student, isOther) {
  if (isOther) {
    marking = desk && suite.manual.length > 0 && student.hasProgram ? markingForm(student) : null;
    fill("marking", marking?.form);
  }
  if (!marking) return;
  const { reuse } = marking;
  const isTaken = student.unmarked.length > 0 && isAnothers(student);
  fill("left", leftWords(), isTaken && make("span", { className: "flag" }, `${markerOf(student)} has this student.`));
  fill(
    "bank",
    commentBank().map(
      (line, index) =>
        line !== "" &&
        make(
          "button",
          { type: "button", "data-key": line, onclick: () => reuse(line) },
          index < 9 && make("kbd", {}, String(index + 1)),
          ` ${line}`,
        ),
    ),
  );
}
