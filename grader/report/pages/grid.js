// The list of students, with a cell for each case.

import { amend, asked, go, link, noFilter, studentLink } from "./address.js";
import {
  binOf,
  binWords,
  byId,
  caseIndex,
  count,
  fails,
  fill,
  group,
  label,
  make,
  mistakeOf,
  present,
  rounded,
  suite,
  targetOf,
  verdicts,
  wordsOf,
} from "./common.js";
import { timesGiven } from "./items.js";
import { searchFor } from "./search.js";
/** @import { Column, Student } from "./types" */

const rowsAtOnce = 100;
const collator = new Intl.Collator(undefined, { numeric: true });
// Each has its name in the address, its words, and its test.
function filters() {
  /** @type {{ words: string, test: (student: Student) => boolean }[]} */
  const all = [];
  /** @type {(name: string, words: (value: string) => string, test: (value: string) => (student: Student) => boolean) => void} */
  const add = (name, words, test) => {
    const value = asked(name);
    if (value !== null) all.push({ words: words(value), test: test(value) });
  };
  add(
    "search",
    (text) => `match “${text}”`,
    (text) => {
      const isIn = searchFor(text);
      return (student) => isIn([label(student), ...student.tags, ...student.rules].join(" "));
    },
  );
  add(
    "status",
    (tag) => `are “${tag}”`,
    (tag) => (student) => student.tags.includes(tag),
  );
  add(
    "scored",
    (bin) => `have ${binWords(Number(bin))}`,
    (bin) => (student) => student.score !== null && binOf(student.score) === Number(bin),
  );
  add(
    "item",
    (name) => `have the item “${name}”`,
    (name) => (student) => timesGiven(student, name) > 0,
  );
  add(
    "fails",
    (name) => `fail ${name}`,
    (name) => {
      const index = caseIndex(name);
      return (student) => index >= 0 && fails(student, index);
    },
  );
  add(
    "mistake",
    (item) => `have this mistake: ${wordsOf(mistakeOf(item)?.message ?? item)}`,
    (item) => {
      const indices = new Set(mistakeOf(item)?.students);
      return (student) => indices.has(student.index);
    },
  );
  return all;
}

/** @returns {Column[]} */
function columns() {
  /** @type {(Column | false)[]} */
  const facts = [
    { name: "student", title: "Student", key: (student) => student.student },
    group.students.some((student) => student.name) && { name: "name", title: "Name", key: (student) => student.name },
    { name: "score", title: "Score", key: (student) => student.score ?? -1, text: scoreText },
    { name: "status", title: "Status", key: (student) => student.tags.join(", ") },
  ];
  return present(facts).concat(
    suite.cases.map((each, index) => ({
      name: `case:${each.name}`,
      title: each.name,
      index,
      key: (student) => -student.verdicts[index],
    })),
  );
}

/** @param {Student} student */
const scoreText = (student) =>
  student.score === null ? "no mark" : `${rounded(student.score)}${student.provisional ? " so far" : ""}`;
const sortOrder = () => asked("sort") || "student";

export function listedStudents() {
  const tests = filters();
  const sign = sortOrder().startsWith("-") ? -1 : 1;
  const { key } = columns().find((column) => column.name === sortOrder().replace(/^-/, "")) || columns()[0];
  /** @param {string | number} a @param {string | number} b */
  const compare = (a, b) => (typeof a === "number" ? a - Number(b) : collator.compare(a, String(b)));
  return group.students
    .filter((student) => tests.every(({ test }) => test(student)))
    .sort((a, b) => sign * compare(key(a), key(b)));
}

/** @param {Column[]} all */
function headings(all) {
  const suspects = new Set(group.suspects.map((suspect) => suspect.case));
  const titles = all.map((column) => {
    const isCase = "index" in column;
    const sort = link(column.title, { sort: sortOrder() === column.name ? `-${column.name}` : column.name });
    sort.dataset.key = column.name;
    if (isCase) sort.tabIndex = -1;
    const cell = make(
      "th",
      { scope: "col", className: !isCase ? "" : suspects.has(column.title) ? "case suspect" : "case" },
      sort,
    );
    if (sortOrder().replace(/^-/, "") === column.name)
      cell.setAttribute("aria-sort", sortOrder() === column.name ? "ascending" : "descending");
    return cell;
  });
  const failures = all.map((column) => {
    if (column.index === undefined)
      return make("td", { className: "quiet" }, column.name === "status" ? "Failed by" : "");
    const number = suite.cases[column.index].failures;
    const only =
      number > 0 &&
      Object.assign(link(String(number), { ...noFilter, fails: column.title }), {
        tabIndex: -1,
        title: `${count(number, "student")} failed ${column.title}`,
      });
    return make("td", { className: "failures" }, only || "0");
  });
  return [make("tr", {}, titles), make("tr", { id: "failures" }, failures)];
}

/** @param {Student} student @param {Column[]} all */
function rowOf(student, all) {
  return make(
    "tr",
    { "data-student": student.student },
    all.map((column) => {
      if (column.name === "student") return make("th", { scope: "row" }, studentLink(student, student.student));
      if (column.index === undefined) return make("td", {}, String((column.text || column.key)(student)));
      const code = student.verdicts[column.index] || "7";
      const [sign, words] = verdicts[Number(code)];
      const isForgiven = code !== "0" && student.earned[column.index] === "1";
      const className = isForgiven ? "forgiven" : { 0: "pass", 7: "unrun", 8: "unrun" }[code] || "fail";
      return make(
        "td",
        {
          className,
          title: `${column.title}: ${words}${isForgiven ? ", but it earns points" : ""}`,
          "data-case": column.title,
          "data-key": `${student.index} ${column.index}`,
          tabIndex: -1,
        },
        sign,
      );
    }),
  );
}

export function showStatuses() {
  const totals = new Map();
  for (const tag of group.students.flatMap((student) => student.tags)) totals.set(tag, (totals.get(tag) || 0) + 1);
  fill(
    "statuses",
    [...totals].map(([tag, number]) => link(`${tag} (${number})`, { ...noFilter, status: tag })),
  );
}

// Paper has room for every student, and none for the cases.
export function showGrid(isForPaper = false) {
  const rows = isForPaper ? Infinity : Number(asked("rows")) || rowsAtOnce;
  const listed = listedStudents();
  const all = columns().filter((column) => !isForPaper || !("index" in column));
  if (byId("search").value !== (asked("search") || "")) byId("search").value = asked("search") || "";
  const everyone = link("Show everyone", noFilter, (changes) => {
    go(changes);
    byId("search").focus({ preventScroll: true });
  });
  byId("filters").hidden = filters().length === 0;
  fill(
    "filters",
    `${listed.length} of ${group.students.length}: only those who ${filters()
      .map(({ words }) => words)
      .join(", and ")} `,
    everyone,
  );
  fill(
    "grid",
    make("thead", {}, headings(all)),
    make(
      "tbody",
      {},
      listed.slice(0, rows).map((student) => rowOf(student, all)),
    ),
  );
  fill(
    "count",
    listed.length > rows ? `The first ${rows} of ${listed.length} students` : count(listed.length, "student"),
  );
  byId("more").hidden = listed.length <= rows;
  byId("more").onclick = () => {
    amend({ rows: rows + 2 * rowsAtOnce });
    byId("grid").tBodies[0].rows[rows].querySelector("a")?.focus();
  };
}

// The list is lengthened, if it must be.
/** @param {string} id */
export function revealRow(id) {
  const at = listedStudents().findIndex((student) => student.student === id);
  if (at < 0) return;
  if (at >= byId("grid").tBodies[0].rows.length) amend({ rows: rowsAtOnce * Math.ceil((at + 1) / rowsAtOnce) });
  const name = byId("grid").tBodies[0].rows[at].querySelector("a");
  name?.focus({ preventScroll: true });
  name?.scrollIntoView({ block: "nearest" });
}

/** @param {Event} event */
function openCell(event) {
  const cell = targetOf(event).closest("td");
  const name = cell?.dataset.case;
  if (name !== undefined) go({ student: cell?.closest("tr")?.dataset.student ?? null, case: name });
  return name !== undefined;
}

/** @param {KeyboardEvent} event */
function moveInGrid(event) {
  if ((event.key === "Enter" || event.key === " ") && openCell(event)) event.preventDefault();
  const step = { ArrowLeft: [0, -1], ArrowRight: [0, 1], ArrowUp: [-1, 0], ArrowDown: [1, 0] }[event.key];
  const from = targetOf(event).closest("td") ?? targetOf(event).closest("th");
  const fromRow = from?.closest("tr");
  if (!step || !from || !fromRow || event.altKey || event.metaKey) return;
  event.preventDefault();
  const { rows } = byId("grid");
  for (
    let row = fromRow.rowIndex + step[0], column = from.cellIndex + step[1];
    rows[row] && rows[row].cells[column];
    row += step[0], column += step[1]
  ) {
    const cell = rows[row].cells[column];
    const target = "case" in cell.dataset ? cell : cell.querySelector("a");
    if (target) {
      target.focus();
      return;
    }
  }
}

export function startGrid() {
  byId("grid").onclick = openCell;
  byId("grid").onkeydown = moveInGrid;
  byId("search").onkeydown = (event) => {
    if (event.key !== "Enter" || event.isComposing) return;
    event.preventDefault();
    byId("grid").tBodies[0].querySelector("a")?.focus();
  };
  // One search is one step back, however many letters it has.
  byId("search").oninput = () => (asked("search") ? amend : go)({ search: byId("search").value, rows: null });
}
