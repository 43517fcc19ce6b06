// One student, over the overview.

import { amend, asked, link, setOpen } from "./address.js";
import { revealCase, showCases } from "./cases.js";
import { byId, desk, fill, label, make, present, quiet, stored, studentsById } from "./common.js";
import { showDecisionsOf } from "./decisions.js";
import { followOthers, leaveEditors } from "./editor.js";
import { listedStudents, revealRow } from "./grid.js";
import { showItemsOf } from "./items.js";
import { releaseAllBut } from "./markers.js";
import { beginTyping, dropKeys, showMarking } from "./marking.js";
import { showNotes } from "./notes.js";
import { inTurn, request } from "./server.js";
import { lineNames, listings } from "./source.js";
/** @import { Details, Student } from "./types" */

/** @type {Record<string, unknown>} What the dialog holds. */
export let opened = {};

/** @param {Student} student @returns {Promise<Details>} */
export const detailsOf = async (student) =>
  desk ? request(`api/student?${new URLSearchParams({ id: student.student })}`) : stored(`student-${student.index}`);

/** @param {Student} student */
function showStudentLinks(student) {
  const listed = listedStudents();
  const at = listed.indexOf(student);
  /** @param {string} text @param {Student | undefined} other */
  const step = (text, other) =>
    at >= 0 && other && Object.assign(link(text, { student: other.student }, amend), { id: text.toLowerCase() });
  const steps = present([step("Previous", listed[at - 1]), step("Next", listed[at + 1])]);
  for (const each of steps) each.dataset.key = each.id;
  fill("student-links", steps, make("a", { href: student.feedback, "data-key": "page" }, "Feedback page"));
}

/** @param {Student} student @param {Details} details */
function showProgram(student, details) {
  byId("student-title").textContent = label(student);
  byId("student-findings").innerHTML = details.html;
  fill(
    "student-source",
    details.files.length
      ? listings(details, (file, line) => details.blamed.includes(lineNames(file, line).place))
      : quiet("There is no source."),
  );
}

export async function showStudent() {
  const dialog = byId("student");
  const student = studentsById.get(asked("student"));
  if (!student) {
    const { student: last, first, marking } = opened;
    opened = {};
    dropKeys();
    if (last) leaveEditors();
    if (last) releaseAllBut(null);
    setOpen(dialog, false);
    if (typeof last === "string" && last !== first && !marking) revealRow(last);
    return;
  }
  const wanted = {
    student: student.student,
    program: student.program,
    case: asked("case"),
    marking: asked("marking"),
    version: desk && desk.version,
    // Who was opened from a place on the page. After turning to others, it is their row that is returned to.
    first: dialog.open ? opened.first : history.state && student.student,
  };
  if (JSON.stringify(wanted) === JSON.stringify(opened)) return;
  const details = await detailsOf(student);
  // A save that is under way may be of this student, whose boxes must start from what it leaves.
  if (opened.student !== wanted.student) await inTurn(async () => undefined);
  if (asked("student") !== student.student || (desk && desk.version !== wanted.version)) return;

  // What others decide meanwhile must not disturb what is being typed or read.
  const isOther = opened.student !== wanted.student || opened.marking !== wanted.marking;
  const isNewProgram = isOther || opened.program !== wanted.program;
  const isNewCase = isNewProgram || opened.case !== wanted.case;
  opened = wanted;
  if (isNewProgram) leaveEditors();
  if (isOther) releaseAllBut(student.student);
  if (isNewProgram) showProgram(student, details);
  showCases(student, details, isNewProgram);
  byId("student-mark").innerHTML = details.mark;
  showStudentLinks(student);
  showDecisionsOf(student, isOther);
  showMarking(student, isNewProgram);
  showItemsOf(student);
  followOthers();
  showNotes(student, isNewProgram);
  setOpen(dialog, true);
  if (isOther) {
    for (const box of [dialog, byId("student-results"), byId("student-source")]) box.scrollTop = 0;
    if (!byId("student-links").contains(document.activeElement)) byId("student-title").focus();
  }
  if (isNewCase) revealCase(wanted.case);
  if (isOther && wanted.marking) beginTyping();
}
