// The term's table of students. Each row is made once, and then only put in or left out.

import { byId, count, fill, focused, make, present } from "./common.js";
import { searchFor } from "./search.js";
import {
  accountLink,
  changeView,
  figureCell,
  figureText,
  rowHeading,
  term,
  termLabel,
  viewed,
  viewLink,
} from "./term-common.js";
/** @import { TermCell, TermColumn, TermStudent } from "./term-types" */

/** @type {TermColumn[]} */
const termColumns = [
  { name: "student", title: "Student", key: (_, index) => index },
  { name: "total", title: "Total", key: (student) => student.total ?? -1 },
  ...term.assignments.map(({ name }) => ({
    name: `in:${name}`,
    title: name,
    key: (/** @type {TermStudent} */ student) => student.assignments[name].percent ?? -1,
  })),
  { name: "late", title: "Late days", key: (student) => student.late_days_used },
];

/** @param {TermStudent} student */
const standingOf = (student) =>
  present([
    student.total === null && "no total",
    term.stopped.some((each) => each.student === student.student) && "stopped",
    term.falling.some((each) => each.student === student.student) && "falling",
    student.extra_days > 0 && count(student.extra_days, "extra day"),
  ]).join(", ");

/** @param {TermCell} cell */
function termGridCell({ status, percent, dropped, late_days, explanation }) {
  const text = status === "missing" ? "–" : status === "excused" ? "excused" : figureText(percent);
  return make(
    "td",
    {
      className: "figure",
      title: explanation,
      "data-status": status,
      style: `--share: ${Math.min(1, (percent ?? 0) / 100)}`,
    },
    late_days > 0 && make("small", {}, `+${late_days}d `),
    dropped ? make("s", {}, status === "missing" ? "0" : text) : text,
  );
}

const termRows = term.students.map((student, index) => {
  const standing = standingOf(student);
  const row = make(
    "tr",
    {},
    rowHeading(accountLink(student.student)),
    make("td", { className: "figure total", title: student.explanation }, figureText(student.total)),
    term.assignments.map(({ name }) => termGridCell(student.assignments[name])),
    figureCell(String(student.late_days_used)),
    make("td", {}, standing),
  );
  row.onclick = ({ target }) => {
    if (!(target instanceof Element && target.closest("td"))) return;
    row.querySelector("a")?.focus();
    changeView({ student: student.student });
  };
  return { student, index, row, facts: [termLabel(student), ...student.also, standing].join(" ") };
});

// Tab crosses the table in one step, so only one of its names can be reached that way.
/** @param {Element | null} link */
function makeTabStop(link) {
  for (const each of byId("rows").querySelectorAll("a")) each.tabIndex = each === link ? 0 : -1;
}

/** @type {TermStudent[]} In the order shown. */
export let termListed = [];

export function showTermGrid() {
  const sort = viewed("sort") ?? "student";
  const sign = sort.startsWith("-") ? -1 : 1;
  const sorted = termColumns.find(({ name }) => name === sort.replace(/^-/, "")) ?? termColumns[0];
  const headings = termColumns.map((column, index) =>
    make(
      "th",
      {
        scope: "col",
        className: index ? "figure" : "",
        "aria-sort": column !== sorted ? "none" : sign > 0 ? "ascending" : "descending",
      },
      viewLink(column.title, { sort: column === sorted && sign > 0 ? `-${column.name}` : column.name }),
    ),
  );
  fill("headings", make("tr", {}, headings, make("th", { scope: "col" }, "Status")));

  const mistake = term.mistakes.find(({ kind }) => kind === viewed("kind"));
  const makers = new Set(mistake?.students);
  const fits = searchFor(viewed("search") ?? "");
  const rows = termRows
    .filter(({ student, facts }) => fits(facts) && (!mistake || makers.has(student.student)))
    .sort((a, b) => sign * (sorted.key(a.student, a.index) - sorted.key(b.student, b.index)));
  termListed = rows.map(({ student }) => student);
  byId("rows").replaceChildren(...rows.map(({ row }) => row));
  makeTabStop(byId("rows").querySelector("a"));
  fill("count", `${rows.length} of ${count(termRows.length, "student")}`);
  byId("filters").hidden = !mistake;
  const showAll = viewLink("Show everyone", { kind: null }, (changes) => {
    changeView(changes);
    byId("students-title").focus();
  });
  fill("filters", `Those who are still making this mistake: ${mistake?.kind}. `, showAll);
  if (focused() !== byId("search")) byId("search").value = viewed("search") ?? "";
}

export function startTermGrid() {
  const rows = byId("rows");
  /** @param {Element | null | undefined} row */
  const moveTo = (row) => row?.querySelector("a")?.focus();
  rows.addEventListener("focusin", () => makeTabStop(focused()));
  rows.onkeydown = (event) => {
    const row = focused().closest("tr");
    /** @type {Record<string, Element | null | undefined>} */
    const targets = {
      ArrowDown: row?.nextElementSibling,
      ArrowUp: row?.previousElementSibling,
      Home: rows.firstElementChild,
      End: rows.lastElementChild,
    };
    if (!(event.key in targets)) return;
    event.preventDefault();
    moveTo(targets[event.key]);
  };
  byId("search").oninput = () => changeView({ search: byId("search").value }, "replaceState");
  byId("search").onkeydown = (event) => {
    if (!["Enter", "ArrowDown"].includes(event.key)) return;
    event.preventDefault();
    moveTo(rows.firstElementChild);
  };
}
