// Typing a decision. What is typed is saved or is shown to be unsaved, and replaces only what its author has seen.

import { asked, studentLink } from "./address.js";
import { fill, focused, make, present, studentsById } from "./common.js";
import { decisionOn } from "./decisions.js";
import { asSeen, decide, inTurn, isSaving } from "./server.js";
/** @import { Child, Seen } from "./types" */

/** @type {Map<string, { seen: Seen, typed: string[], why?: string }>} By student and item. */
const drafts = new Map();

/** @typedef {ReturnType<typeof rowEditor>} Editor */

/** @type {Set<Editor>} Those of the open student that save themselves when they are left. */
const selfSaving = new Set();

// A spreadsheet may have a comma for the point.
/** @param {string[]} one @param {string[]} other */
const sayTheSame = (one, other) => {
  /** @param {string[]} cells */
  const words = ([value = "", comment = ""]) =>
    JSON.stringify([value.replace(",", "."), comment.replace(/\u00a0/g, " ")]);
  return words(one) === words(other);
};

function showUnsaved() {
  /** @param {Seen} seen @param {string} why */
  const line = ({ student: id, item }, why) => {
    const student = studentsById.get(id);
    const drop = make("button", { className: "link", onclick: () => listAsUnsaved(id, item, null) }, "Drop it");
    return make("p", { className: "flag" }, student ? studentLink(student) : "Everyone", `, ${item}: ${why} `, drop);
  };
  const lines = () => [...drafts.values()].flatMap(({ seen, why }) => (why ? [line(seen, why)] : []));
  for (const id of ["unsaved", "unsaved-here"]) fill(id, lines());
}

// With no reason, it is taken off the list.
/** @param {string} student @param {string} item @param {string | null} why */
export function listAsUnsaved(student, item, why) {
  const key = JSON.stringify([student, item]);
  if (why) drafts.set(key, { seen: asSeen(student, item), typed: [], why });
  else drafts.delete(key);
  showUnsaved();
}

// A value and a comment for one item. They follow what others decide, unless they have the focus or an edit.
/**
 * @param {() => string[]} subject The student and the item.
 * @param {HTMLInputElement} value
 * @param {HTMLTextAreaElement} comment
 */
export function rowEditor(subject, value, comment) {
  const current = () => asSeen(subject()[0], subject()[1]);
  const key = () => JSON.stringify(subject());
  const typed = () => [value.value.trim(), comment.value.trim()];
  let seen = current();
  const clash = make("div", { role: "status" });

  const showClash = () => {
    const now = current();
    const theirs = decisionOn(now.student, now.item);
    const news = present([
      theirs &&
        !sayTheSame(now.seen, seen.seen) &&
        `${theirs.by || "Someone"} has just given this: ${now.seen.filter(Boolean).join(", ")}`,
      now.program !== seen.program && "The program has just changed.",
    ]).join(" ");
    const state = news && JSON.stringify([news, editor.isEdited()]);
    if (state === (clash.dataset.state ?? "")) return;
    clash.dataset.state = state;
    const takeTheirs = () => {
      editor.forget();
      editor.reset();
      (value.isConnected ? value : comment).focus();
    };
    const insist = () => {
      seen = now;
      saveQuietly([editor]);
    };
    const choices = [
      make("button", { type: "button", onclick: takeTheirs }, editor.isEdited() ? "Drop mine" : "Show it"),
      editor.isEdited() && make("button", { type: "button", onclick: insist }, "Save mine instead"),
    ];
    clash.replaceChildren(...(news ? [make("p", { className: "flag controls" }, news, choices)] : []));
  };

  /** @param {Seen} basis @param {string[]} words */
  const hold = (basis, words = basis.seen) => {
    seen = basis;
    if (!sayTheSame(typed(), words)) [value.value = "", comment.value = ""] = words;
    showClash();
  };

  const editor = {
    clash,
    row: () => ({ ...seen, value: typed()[0], comment: typed()[1] }),
    isEdited: () => !sayTheSame(typed(), seen.seen),
    reset: () => {
      const draft = drafts.get(key());
      hold(draft?.seen ?? current(), draft?.typed);
    },
    follow: () => {
      const wouldDisturb = [value, comment].some((box) => box === focused()) && !sayTheSame(current().seen, typed());
      if (editor.isEdited() || wouldDisturb) showClash();
      else hold(current());
    },
    forget: () => listAsUnsaved(seen.student, seen.item, null),
    /** @param {string} [why] it was not saved */
    keep: (why) => {
      if (editor.isEdited()) drafts.set(key(), { seen, typed: [value.value, comment.value], why });
      else drafts.delete(key());
      showUnsaved();
      showClash();
    },
    /** @param {Seen & { value: string, comment: string }} row */
    saved: (row) => {
      drafts.delete(JSON.stringify([row.student, row.item]));
      if (row.student === seen.student && row.item === seen.item) seen = { ...seen, seen: [row.value, row.comment] };
      editor.keep();
    },
  };
  value.oninput = comment.oninput = () => editor.keep();
  editor.reset();
  return editor;
}

/** @param {Editor[]} editors */
export const saveEdits = (editors) =>
  inTurn(async () => {
    const edited = editors.filter((editor) => editor.isEdited());
    const rows = edited.map((editor) => editor.row());
    if (rows.length > 0) await decide(rows);
    edited.forEach((editor, index) => editor.saved(rows[index]));
  });

// Nobody may be looking, so a refusal is listed with what is unsaved.
/** @param {Editor[]} editors */
function saveQuietly(editors) {
  for (const editor of editors) saveEdits([editor]).catch((error) => editor.keep(error.message));
}

/** @param {Editor} editor @param {HTMLElement} box All that belongs to it. */
export function saveOnLeaving(editor, box) {
  selfSaving.add(editor);
  const saveIfLeft = () => selfSaving.has(editor) && !box.contains(focused()) && saveQuietly([editor]);
  // A box that is only moved on the page has the focus again by then.
  box.addEventListener("focusout", () => setTimeout(saveIfLeft));
}

export const followOthers = () => selfSaving.forEach((editor) => editor.follow());

/** @param {string} student @param {string} prefix */
export const draftedItems = (student, prefix) =>
  [...drafts.values()]
    .filter(({ seen }) => seen.student === student && seen.item.startsWith(prefix))
    .map(({ seen }) => seen.item);

// Before the open student's boxes go.
export async function leaveEditors() {
  const editors = [...selfSaving];
  selfSaving.clear();
  saveQuietly(editors);
  await inTurn(async () => undefined);
  for (const draft of drafts.values()) {
    if (!draft.why && draft.seen.student !== asked("student")) draft.why = "Not saved yet.";
  }
  showUnsaved();
}

/** @param {BeforeUnloadEvent} event */
export const warnOfDrafts = (event) => (drafts.size > 0 || isSaving()) && event.preventDefault();

// Saves once at a time, and shows a refusal in the form, which keeps what was typed.
/** @param {() => Promise<void>} save @param {Child[]} children */
export function savingForm(save, ...children) {
  const refusal = make("p", { className: "bad", role: "alert" });
  let isBusy = false;
  /** @param {Event} event */
  const onsubmit = async (event) => {
    event.preventDefault();
    if (isBusy) return;
    isBusy = true;
    refusal.textContent = "";
    await save().catch((error) => {
      refusal.textContent = error.message;
    });
    isBusy = false;
  };
  const onclick = () => {
    refusal.textContent = "";
  };
  return make("form", { onsubmit, onclick, autocomplete: "off" }, ...children, refusal);
}

/** @param {string} name What the comment is on. */
export const commentBox = (name) =>
  make("textarea", { rows: 2, placeholder: "Comment, which the student sees", "aria-label": `Comment on ${name}` });

// For the open student's points on one item.
/** @param {string} student @param {string} item @param {string} name @param {number} most */
export function pointsField(student, item, name, most) {
  const value = make("input", { size: 5, inputMode: "decimal" });
  const comment = commentBox(name);
  const editor = rowEditor(() => [student, item], value, comment);
  const label = make("label", {}, `${name} `, value, ` of ${most}`);
  const box = make("div", { className: "manual" }, label, comment, editor.clash);
  saveOnLeaving(editor, box);
  return { name, value, comment, box, editor };
}
