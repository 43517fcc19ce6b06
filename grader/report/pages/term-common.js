// All that the term's page shows follows from its address, so Back, reload and a copied link keep the place.

import { make, rounded, stored } from "./common.js";
/** @import { Child } from "./types" */
/** @import { Term, TermStudent, TermView } from "./term-types" */

/** @type {Term} */
export const term = stored("term");
export const termStudents = new Map(term.students.map((student) => [student.student, student]));

/** @param {keyof TermView} name */
export const viewed = (name) => new URLSearchParams(location.hash.slice(1)).get(name);

/** @param {TermView} changes @param {string} from */
function viewAddress(changes, from) {
  const parts = new URLSearchParams(from.slice(1));
  for (const [name, value] of Object.entries(changes)) {
    if (value) parts.set(name, value);
    else parts.delete(name);
  }
  return `#${parts}`;
}

/** @param {TermView} changes @param {"pushState" | "replaceState"} how */
export function changeView(changes, how = "pushState") {
  history[how](null, "", viewAddress(changes, location.hash));
  dispatchEvent(new Event("hashchange"));
}

/** @param {string} text @param {TermView} changes @param {(changes: TermView) => void} follow */
export function viewLink(text, changes, follow = changeView) {
  /** @param {MouseEvent} event */
  const onclick = (event) => {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    follow(changes);
  };
  return make("a", { href: viewAddress(changes, ""), onclick, "data-key": text }, text);
}

/** @param {TermStudent} student */
export const termLabel = ({ name, student }) => (name && name !== student ? `${name} (${student})` : student);

/** @param {string} id */
export function accountLink(id) {
  const student = termStudents.get(id);
  return student ? viewLink(termLabel(student), { student: id }) : id;
}

// To an assignment's own page. The path is escaped, so that no folder's name can make it another kind of address.
/** @param {string} name @param {Record<string, string>} place */
export function overviewLink(name, place = {}, text = name) {
  const path = term.assignments.find((each) => each.name === name)?.overview ?? "";
  const href = `./${path.split("/").map(encodeURIComponent).join("/")}#${new URLSearchParams(place)}`;
  return make("a", { href }, text);
}

/** @param {number | null} number */
export const figureText = (number) => (number === null ? "?" : String(rounded(number)));
/** @param {Child[]} children */
export const figureCell = (...children) => make("td", { className: "figure" }, ...children);
/** @param {string} title */
export const figureHeading = (title) => make("th", { scope: "col", className: "figure" }, title);
/** @param {string} title */
export const textHeading = (title) => make("th", { scope: "col" }, title);
/** @param {Child} title */
export const rowHeading = (title) => make("th", { scope: "row" }, title);
/** @param {(Node | string)[]} items */
export const withCommas = (items) => items.flatMap((item, index) => (index ? [", ", item] : [item]));
