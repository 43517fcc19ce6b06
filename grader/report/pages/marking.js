// Manual marks, student after student, by keyboard.

import { asked, go, link, noDialog } from "./address.js";
import { byId, desk, fill, focused, group, make, suite, targetOf } from "./common.js";
import { listedStudents } from "./grid.js";
import { rowEditor, saveEdits, savingForm } from "./server.js";
/** @import { ManualItem, Student } from "./types" */

const leftToMark = () => group.students.filter((student) => student.unmarked.length > 0);

export function showMarkingLink() {
  const left = leftToMark().length;
  const begin =
    left > 0 &&
    link(`Mark ${suite.manual.map(({ name }) => name).join(", ")}: ${left} left`, { marking: "on" }, () =>
      markNext(null),
    );
  fill("start-marking", begin || (suite.manual.length > 0 && "Every manual mark is given."));
}

// Keys pressed between one student and the next. They wait for the next, since half of "10" is a wrong mark.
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

// In the order of the list, so two people can share a class by sorting or searching it differently.
/** @param {Student | null} student */
function markNext(student) {
  const listed = listedStudents();
  const at = listed.findIndex((each) => each.student === student?.student);
  const next =
    [...listed.slice(at + 1), ...listed.slice(0, at + 1)].find((each) => each.unmarked.length > 0) ||
    (!student && leftToMark()[0]);
  // With nobody else to turn to, there is nothing for those keys to wait for.
  if (!next || next.student === asked("student")) typedAhead = null;
  go(next ? { ...noDialog, student: next.student, marking: "on" } : noDialog);
}

// Each line that anyone has said, in the order of first use, so that its key stays the same.
function commentBank() {
  const said = group.decisions
    .filter((row) => row.item.startsWith("manual:"))
    .flatMap((row) => row.comment.split("\n"));
  return [...new Set(said.map((line) => line.trim()).filter(Boolean))];
}

/** @param {Student} student @param {ManualItem} manualItem */
function manualField(student, { name, points }) {
  const value = make("input", { size: 5, inputMode: "decimal" });
  const comment = make("textarea", {
    rows: 2,
    placeholder: "Comment, which the student sees",
    "aria-label": `Comment on ${name}`,
  });
  const box = make("div", { className: "manual" }, make("label", {}, `${name} `, value, ` of ${points}`), comment);
  return { name, value, comment, box, ...rowEditor(student.student, () => `manual:${name}`, value, comment) };
}

/** @param {Student} student */
function markingForm(student) {
  const fields = suite.manual.map((item) => manualField(student, item));
  let current = fields[0];
  for (const field of fields)
    field.box.addEventListener("focusin", () => {
      current = field;
    });
  const save = async () => {
    const edited = fields.filter((field) => field.isEdited());
    const blank = edited.find((field) => !field.row().value);
    if (blank) throw new Error(`Give the points for ${blank.name} too.`);
    typedAhead = asked("marking") ? [] : null;
    try {
      if (edited.length) await saveEdits(edited);
      if (asked("marking")) markNext(student);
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
      "Enter saves, or skips if nothing is typed. Shift+Enter starts a line. Alt and a digit adds that comment. Page Up and Page Down move the source.",
    ),
  );
  const follow = () => fields.forEach((field) => field.follow());
  /** @param {string} line */
  const reuse = (line) => {
    if (!current.comment.value.split("\n").includes(line))
      current.comment.value = `${current.comment.value}\n${line}`.trim();
    current.keep();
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
  return { form, boxes: fields.flatMap(({ value, comment }) => [value, comment]), follow, reuse, onKey };
}

/** @param {Student} student @param {boolean} isOther */
export function showMarking(student, isOther) {
  if (isOther) {
    marking = desk && suite.manual.length > 0 && student.hasProgram ? markingForm(student) : null;
    fill("marking", marking?.form);
  }
  if (!marking) return;
  const { follow, reuse } = marking;
  follow();
  fill("left", `${leftToMark().length} left to mark`);
  fill(
    "bank",
    commentBank().map((line, index) =>
      make(
        "button",
        { type: "button", "data-key": line, onclick: () => reuse(line) },
        index < 9 && make("kbd", {}, String(index + 1)),
        ` ${line}`,
      ),
    ),
  );
}
