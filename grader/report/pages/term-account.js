// One student's term, with each figure explained.

import { byId, count, fill, make, present, quiet } from "./common.js";
import {
  accountLink,
  changeView,
  figureCell,
  figureHeading,
  figureText,
  overviewLink,
  rowHeading,
  term,
  termLabel,
  termStudents,
  textHeading,
  viewed,
  viewLink,
} from "./term-common.js";
import { termListed } from "./term-grid.js";
import { whereAlike } from "./term-summary.js";
/** @import { TermStudent } from "./term-types" */

const accountDialog = /** @type {HTMLDialogElement} */ (byId("account"));

/** @param {TermStudent} student */
function accountTable(student) {
  const rows = term.assignments.map(({ name, weight }) => {
    const { id, status, percent, dropped, explanation, mistakes } = student.assignments[name];
    const mark = status === "excused" ? "" : figureText(percent);
    return make(
      "tr",
      {},
      rowHeading(id === null ? name : overviewLink(name, { student: id })),
      figureCell(String(weight)),
      figureCell(dropped ? make("s", {}, mark) : mark),
      make("td", {}, explanation, mistakes.length > 0 && make("div", {}, quiet(`Mistakes: ${mistakes.join(", ")}.`))),
    );
  });
  const headings = [textHeading("Assignment"), figureHeading("Weight"), figureHeading("%"), textHeading("Why")];
  return make("table", { className: "figures" }, make("thead", {}, make("tr", {}, headings)), make("tbody", {}, rows));
}

export function showAccount() {
  const student = termStudents.get(viewed("student") ?? "");
  if (!student) return accountDialog.close();
  fill("account-title", termLabel(student));
  const place = termListed.indexOf(student);
  /** @param {string} text @param {TermStudent | undefined} other */
  const step = (text, other) =>
    other && viewLink(text, { student: other.student }, (changes) => changeView(changes, "replaceState"));
  fill("account-links", step("Previous", termListed[place - 1]), step("Next", termListed[place + 1]));
  const facts = present([
    term.late_days > 0 && `${student.late_days_used} of ${count(term.late_days, "late day")} used`,
    student.extra_days > 0 && `${count(student.extra_days, "extra day")} on every deadline`,
    student.also.length > 0 && `also called ${student.also.join(", ")}`,
  ]);
  const pairs = term.pairs.filter(({ a, b }) => [a, b].includes(student.student));
  fill(
    "account-body",
    student.total !== null && make("p", { className: "score" }, `${figureText(student.total)}%`),
    make("p", { id: "sum", className: student.total === null ? "flag" : "" }, student.explanation),
    make("p", { className: "quiet" }, facts.join(" · ")),
    make("div", { className: "wide" }, accountTable(student)),
    pairs.map((pair) =>
      make("p", {}, "Alike with ", accountLink(pair.a === student.student ? pair.b : pair.a), ": ", whereAlike(pair)),
    ),
  );
  const wasOpen = accountDialog.open;
  if (!wasOpen) accountDialog.showModal();
  if (!wasOpen || !accountDialog.contains(document.activeElement)) byId("account-title").focus();
}

export function startAccount() {
  /** @param {Event} event */
  const close = (event) => {
    event.preventDefault();
    changeView({ student: null });
  };
  byId("account-close").onclick = close;
  accountDialog.oncancel = close;
  // A browser may close it on Escape without asking.
  accountDialog.onclose = (event) => {
    if (!accountDialog.open && viewed("student")) close(event);
  };
}
