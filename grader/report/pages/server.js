// Talking to `grader review`.

import { byId, desk, EVERYONE, fill, indexClass, make, quiet, studentsById, takeState } from "./common.js";
import { decisionOn, indexDecisions } from "./decisions.js";
import { showMarkingLink } from "./marking.js";
import { show } from "./start.js";
import { showWarnings } from "./summary.js";
/** @import { Child, NewRow, Seen, State } from "./types" */

const pollEvery = 2000;
export const unreachable =
  "grader review does not answer, so nothing more can be saved. What was saved is safe. Start it again, and open its new address.";

class Conflict extends Error {}

/** @param {string} path @param {object} [body] */
export async function request(path, body) {
  const post = body && { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(body) };
  const response = await fetch(path, post).catch(() => null);
  if (!response || response.status === 403) {
    if (desk) Object.assign(desk, { notices: [unreachable], version: 0 });
    showWarnings();
    throw new Error(unreachable);
  }
  if (!response.ok) throw new (response.status === 409 ? Conflict : Error)(await response.text());
  return response.status === 204 ? null : response.json();
}

/** @param {State | null} state */
function adopt(state) {
  // Answers can overtake each other.
  if (!state || !desk || state.desk.version <= desk.version) return;
  takeState(state);
  indexClass();
  indexDecisions();
  show();
}

const catchUp = async () => adopt(await request(`api/class?known=${desk?.version}`));

async function poll() {
  // A failure is on the page already.
  if (!document.hidden) await catchUp().catch(() => null);
  setTimeout(poll, pollEvery);
}

// What the person had before them when they decided, so that nobody replaces what they have not seen.
/** @param {string} student @param {string} item */
export function asSeen(student, item) {
  const row = decisionOn(student, item);
  return {
    student,
    item,
    seen: row ? [row.value, row.comment] : [],
    program: student === EVERYONE ? "" : (studentsById.get(student)?.program ?? ""),
  };
}

// What was typed and not saved, by student and item, so that looking elsewhere does not lose it.
/** @type {Map<string, { seen: Seen, typed: string[] }>} */
const drafts = new Map();

// A value and a comment for one item. They follow what others decide, until something is typed into them.
/**
 * @param {string} student
 * @param {() => string} item
 * @param {HTMLInputElement} value
 * @param {HTMLTextAreaElement} comment
 */
export function rowEditor(student, item, value, comment) {
  let seen = asSeen(student, item());
  const key = () => JSON.stringify([student, item()]);
  const held = () => (seen.seen.length ? seen.seen : ["", ""]);
  const editor = {
    row: () => ({ ...seen, value: value.value.trim(), comment: comment.value.trim() }),
    isEdited: () => editor.row().value !== held()[0] || editor.row().comment !== held()[1],
    look: () => {
      seen = asSeen(student, item());
    },
    reset: () => {
      editor.look();
      const draft = drafts.get(key());
      if (draft) seen = draft.seen;
      if (draft || editor.isEdited()) [value.value, comment.value] = draft ? draft.typed : held();
    },
    follow: () => editor.isEdited() || editor.reset(),
    forget: () => drafts.delete(key()),
    keep: () =>
      editor.isEdited() ? drafts.set(key(), { seen, typed: [value.value, comment.value] }) : editor.forget(),
  };
  value.oninput = comment.oninput = editor.keep;
  editor.reset();
  return editor;
}

// After a refusal they have been shown what they missed, so saving again replaces it.
/** @param {ReturnType<typeof rowEditor>[]} editors */
export const saveEdits = (editors) =>
  decide(editors.map((editor) => editor.row())).finally(() =>
    editors.forEach((editor) => {
      editor.look();
      editor.keep();
    }),
  );

/** @param {NewRow[]} rows */
export async function decide(rows) {
  try {
    adopt(await request("api/decide", { rows, by: byId("by").value }));
  } catch (error) {
    if (error instanceof Conflict) await catchUp();
    throw error;
  }
}

// Saves once at a time, and shows a refusal in the form, which keeps what was typed.
/** @param {() => Promise<void>} save @param {Child[]} children */
export function savingForm(save, ...children) {
  const refusal = make("p", { className: "bad", role: "alert" });
  let isSaving = false;
  /** @param {Event} event */
  const onsubmit = async (event) => {
    event.preventDefault();
    if (isSaving) return;
    isSaving = true;
    refusal.textContent = "";
    await save().catch((error) => {
      refusal.textContent = error.message;
    });
    isSaving = false;
  };
  return make("form", { onsubmit, autocomplete: "off" }, ...children, refusal);
}

export function showDesk() {
  if (!desk) return;
  byId("toolbar").hidden = false;
  fill(
    "sheets",
    quiet("Download:"),
    desk.sheets.map((name) => make("a", { href: `sheets/${encodeURIComponent(name)}`, "data-key": name }, name)),
  );
  showMarkingLink();
}

export function startDesk() {
  if (!desk) return;
  byId("by").value = localStorage.getItem("by") || desk.by;
  byId("by").oninput = () => localStorage.setItem("by", byId("by").value);
  setTimeout(poll, pollEvery);
}
