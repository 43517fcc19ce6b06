// All that the page shows follows from its address, so Back, reload and a copied link keep the place.

import { byId, focused, focusOn, label, make } from "./common.js";
import { savePlace } from "./place.js";
import { show } from "./start.js";
/** @import { Changes, Student } from "./types" */

export const address = () => new URLSearchParams(location.hash.slice(1));
/** @param {string} name */
export const asked = (name) => address().get(name);

/** @param {Changes} changes @param {URLSearchParams} base */
export function addressWith(changes, base) {
  for (const [name, value] of Object.entries(changes)) {
    if (value === null || value === "") base.delete(name);
    else base.set(name, String(value));
  }
  return `#${base}`;
}

/** @param {Changes} changes @param {"pushState" | "replaceState"} how */
export function go(changes, how = "pushState") {
  if (how === "pushState") savePlace();
  history[how](history.state, "", addressWith(changes, address()));
  show();
}

/** @param {Changes} changes */
export const amend = (changes) => go(changes, "replaceState");

/** @param {string} text @param {Changes} changes @param {(changes: Changes) => void} follow */
export function link(text, changes, follow = go) {
  const href = addressWith(changes, new URLSearchParams());
  /** @param {MouseEvent} event */
  const onclick = (event) => {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    follow(changes);
  };
  return make("a", { href, onclick, "data-key": href }, text);
}

export const noDialog = { student: null, case: null, marking: null, price: null };
export const noFilter = {
  search: null,
  mistake: null,
  item: null,
  fails: null,
  scored: null,
  status: null,
  rows: null,
};

/** @param {Student} student */
export const studentLink = (student, text = label(student)) => link(text, { ...noDialog, student: student.student });

// To the list of students, narrowed in one way alone.
/** @param {string} text @param {Changes} filter */
export const filterLink = (text, filter) =>
  link(text, { ...noDialog, ...noFilter, ...filter }, (changes) => {
    go(changes);
    byId("list").scrollTop = 0;
    byId("students-title").scrollIntoView();
    byId("students-title").focus();
  });

/** @type {Map<HTMLDialogElement, { key?: string, part: Element | null }>} */
const openers = new Map();

/** @param {HTMLDialogElement} dialog @param {boolean} isOpen */
export function setOpen(dialog, isOpen) {
  if (dialog.open === isOpen) return;
  if (isOpen) {
    openers.set(dialog, { key: focused().dataset.key, part: focused().closest("main section, #toolbar") });
    dialog.showModal();
    return;
  }
  dialog.close();
  // What opened it may have been drawn again meanwhile.
  const opener = openers.get(dialog);
  const isBack = opener?.key && opener.part && focusOn(opener.key, opener.part);
  if (!isBack) byId("students-title").focus({ preventScroll: true });
}

/** @param {HTMLDialogElement} dialog */
export function closeByAddress(dialog) {
  /** @param {Event} event */
  const close = (event) => {
    event.preventDefault();
    go(noDialog);
  };
  dialog.querySelector(".close")?.addEventListener("click", close);
  dialog.oncancel = close;
  // A browser may close it on Escape without asking.
  dialog.onclose = () => {
    if (!dialog.open && asked(dialog.id)) go(noDialog);
  };
}
