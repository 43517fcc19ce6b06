// Comments on lines of the open student's source.

import { byId, desk, make, quiet, targetOf } from "./common.js";
import { decisionOn, decisionsInForce } from "./decisions.js";
import { commentBox, draftedItems, rowEditor, saveOnLeaving } from "./editor.js";
/** @import { Student } from "./types" */

/** @type {Map<string, { box: HTMLElement, update: () => void }>} By item. */
const notes = new Map();
/** @type {Student} Whose they are. */
let noted;

/** @param {string} item */
const lineFor = (item) => byId("student-source").querySelector(`[data-item="${CSS.escape(item)}"]`);

/** @param {string} item @param {HTMLElement} line */
function editableNote(item, line) {
  const { student } = noted;
  const comment = commentBox(line.dataset.place ?? "");
  const editor = rowEditor(() => [student, item], make("input", {}), comment);
  comment.onkeydown = (event) => {
    if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
    event.preventDefault();
    // Leaving saves it.
    (byId("marking").querySelector("input") ?? byId("student-source")).focus({ preventScroll: true });
  };
  return { comment, editor };
}

/** @param {string} item */
function noteOn(item) {
  const line = lineFor(item);
  if (notes.has(item) || !(line instanceof HTMLElement)) return notes.get(item);
  const [said, about] = [make("div", {}), quiet("")];
  const editable = desk && editableNote(item, line);
  const box = make("div", { className: "note" }, editable ? [editable.comment, editable.editor.clash] : said, about);
  const update = () => {
    const row = decisionOn(noted.student, item);
    const isStale = noted.stale.includes(item);
    said.textContent = row?.comment ?? "";
    about.textContent = row
      ? `${row.heldBy}${isStale ? " · stale: written for another version of this program" : ""}`
      : "";
    box.hidden = !row && !editable?.comment.value && !box.contains(document.activeElement);
  };
  if (editable) saveOnLeaving(editable.editor, box);
  box.addEventListener("focusout", () => setTimeout(update));
  line.after(box);
  return notes.set(item, { box, update }).get(item);
}

/** @param {string | undefined} item */
function writeNote(item) {
  const box = item && noteOn(item)?.box;
  if (!box) return;
  box.hidden = false;
  box.querySelector("textarea")?.focus();
}

// For the keyboard, which would otherwise have to pass every line.
/** @param {HTMLElement} listing */
function lineChooser(listing) {
  const number = make("input", { size: 5 });
  /** @param {Event} event */
  const onsubmit = (event) => {
    event.preventDefault();
    const lines = [...listing.querySelectorAll("span")];
    writeNote(lines.find((line) => line.dataset.line === number.value.trim())?.dataset.item);
  };
  const label = make("label", { className: "quiet" }, "Click a line to comment on it, or give its number ", number);
  return make("form", { onsubmit, className: "chooser" }, label);
}

/** @param {Student} student @param {boolean} isNewSource */
export function showNotes(student, isNewSource) {
  noted = student;
  if (isNewSource) notes.clear();
  for (const listing of desk && isNewSource ? byId("student-source").querySelectorAll("pre") : []) {
    listing.before(lineChooser(listing));
    listing.onclick = (event) => {
      const line = targetOf(event).closest(".line");
      const isDrag = event.detail < 2 && !getSelection()?.isCollapsed;
      if (line instanceof HTMLElement && !isDrag) writeNote(line.dataset.item);
    };
  }
  const own = decisionsInForce("line:").filter((row) => row.student === student.student);
  for (const item of [...own.map((row) => row.item), ...draftedItems(student.student, "line:")]) noteOn(item);
  for (const { update } of notes.values()) update();
}
