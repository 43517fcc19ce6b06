"use strict";
// Students' text reaches the page only through textContent, or in details that the grader has escaped.

const byId = (id) => document.getElementById(id);
const stored = (id) => JSON.parse(byId(id).textContent);
const data = stored("data");
const students = data.students.map((student, index) => ({ ...student, index }));
const marked = students.filter((student) => !student.trouble);

// In the order of the grader's verdicts.
const verdicts = [["·", "pass"], ["×", "wrong output"], ["×", "wrong exit status"], ["!", "crash"],
  ["T", "time limit"], ["M", "memory limit"], ["O", "output limit"], ["–", "not run"]];
const rowsAtOnce = 100;
const view = { column: 0, descending: false, only: null, shown: rowsAtOnce };

function make(tag, properties, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

const link = (text, onclick) => make("button", { className: "link", onclick }, text);
const count = (number, noun) => `${number} ${noun}${number === 1 ? "" : "s"}`;
const rounded = (number) => Math.round(number * 100) / 100;
const label = (student) => (student.name ? `${student.name} (${student.student})` : student.student);
const status = (student) => student.status.replace("-", " ") + (student.late ? ", late" : "") +
  (student.rules_broken ? `, ${count(student.rules_broken, "rule")} broken` : "");

const columns = [
  { title: "Student", key: (student) => student.student },
  { title: "Name", key: (student) => student.name },
  { title: "Score", key: (student) => student.score },
  { title: "Status", key: status },
  ...data.cases.map((title, index) => ({ title, isCase: true, key: (student) => -student.verdicts[index] })),
];

function showTotals() {
  const scores = marked.map((student) => student.score).sort((a, b) => a - b);
  const mean = scores.reduce((sum, score) => sum + score, 0) / scores.length;
  const median = (scores[(scores.length - 1) >> 1] + scores[scores.length >> 1]) / 2;
  const averages = scores.length ? ` · mean ${rounded(mean)} and median ${rounded(median)} of ${data.maxScore}` : "";
  byId("totals").textContent = `${count(students.length, "student")} · ${count(data.cases.length, "case")}${averages}`;
}

function showHistogram() {
  const bins = Array(11).fill(0);
  for (const student of marked) bins[Math.floor((10 * student.score) / (data.maxScore || 1) + 1e-9)]++;
  const tallest = Math.max(1, ...bins);
  byId("histogram").append(...bins.map((size, bin) => {
    const bar = make("i", {});
    bar.style.height = `${(75 * size) / tallest}%`;
    const range = bin === 10 ? "100%" : `${10 * bin}% to under ${10 * bin + 10}%`;
    const text = `${range}: ${count(size, "student")}`;
    return make("li", { title: text, ariaLabel: text }, String(size || ""), bar, make("span", { className: "quiet" }, `${10 * bin}%`));
  }));
}

function showOnly(indices) {
  Object.assign(view, { only: indices && new Set(indices), shown: rowsAtOnce });
  byId("search").value = "";
  showRows();
  byId("search").focus();
}

function showMistakes() {
  const items = data.mistakes.slice(0, 200).map((mistake) =>
    make("li", {}, link(count(mistake.students.length, "student"), () => showOnly(mistake.students)), make("span", {}, mistake.message)));
  byId("mistakes").append(...(items.length ? items : [make("li", {}, "None.")]));
}

function showWarnings() {
  if (data.suspects.length) {
    const names = data.suspects.map((suspect) => `${suspect.case} (${suspect.failing} of ${suspect.of})`).join(", ");
    byId("suspects").append(make("p", { className: "flag" }, `Possible fault of the suite: nearly everyone fails ${names}.`));
  }
  const lines = data.problems.map((problem) => `${problem.entry}: ${problem.reason}`);
  lines.push(...data.rosterRemarks);
  byId("problems").append(...lines.map((line) => make("li", {}, line)));
  byId("problems-section").hidden = lines.length === 0;
}

function openStudent(student) {
  byId("student-title").textContent = label(student);
  byId("student-body").innerHTML = stored(`details-${student.index}`);
  byId("student-page").href = student.feedback;
  byId("student").showModal();
  byId("student").scrollTop = 0;
}

function rowOf(student) {
  const cells = [...student.verdicts].map((code, index) => {
    const [sign, words] = verdicts[code];
    return make("td", { className: code === "0" ? "pass" : code === "7" ? "unrun" : "fail", title: `${data.cases[index]}: ${words}` }, sign);
  });
  return make("tr", {}, make("th", { scope: "row" }, link(student.student, () => openStudent(student))), make("td", {}, student.name),
    make("td", {}, student.trouble ? "" : String(rounded(student.score))), make("td", {}, status(student)), ...cells);
}

const collator = new Intl.Collator(undefined, { numeric: true });

function showRows() {
  const words = byId("search").value.toLowerCase().split(/\s+/);
  const matching = students.filter((student) => (!view.only || view.only.has(student.index)) &&
    words.every((word) => `${label(student)} ${status(student)}`.toLowerCase().includes(word)));
  const key = columns[view.column].key;
  const compare = (a, b) => (typeof a === "number" ? a - b : collator.compare(a, b));
  matching.sort((a, b) => compare(key(a), key(b)) * (view.descending ? -1 : 1));
  byId("grid").tBodies[0].replaceChildren(...matching.slice(0, view.shown).map(rowOf));
  [...byId("grid").tHead.rows[0].cells].forEach((cell, index) => {
    cell.ariaSort = index !== view.column ? null : view.descending ? "descending" : "ascending";
  });
  byId("count").textContent = `${Math.min(view.shown, matching.length)} of ${count(matching.length, "student")}`;
  byId("more").hidden = matching.length <= view.shown;
  byId("clear").hidden = !view.only;
}

function showGrid() {
  const suspects = new Set(data.suspects.map((suspect) => suspect.case));
  const headings = columns.map((column, index) => {
    const button = link(column.title, () => {
      Object.assign(view, { column: index, descending: view.column === index && !view.descending });
      showRows();
    });
    // Tab goes on to the students; the arrow keys move along the headings.
    button.tabIndex = column.isCase ? -1 : 0;
    const className = !column.isCase ? "" : suspects.has(column.title) ? "case suspect" : "case";
    return make("th", { scope: "col", className, title: column.title }, button);
  });
  const onkeydown = (event) => {
    const cell = event.target.closest("th");
    ({ ArrowLeft: cell.previousSibling, ArrowRight: cell.nextSibling })[event.key]?.firstChild.focus();
  };
  byId("grid").tHead.append(make("tr", { onkeydown }, ...headings));
  byId("search").oninput = showRows;
  byId("clear").onclick = () => showOnly(null);
  byId("more").onclick = () => {
    view.shown += 2 * rowsAtOnce;
    showRows();
  };
  showRows();
}

function listing(side) {
  const shared = new Set(side.lines);
  const lines = side.text.trimEnd().split("\n").map((text, index) => {
    const numbered = `${String(index + 1).padStart(3)}  ${text}`;
    return shared.has(index + 1) ? make("span", { className: "here" }, numbered) : numbered + "\n";
  });
  return make("figure", {}, make("figcaption", {}, label(students[side.student])), make("pre", { tabIndex: 0 }, ...lines));
}

function showPairs() {
  const items = data.pairs.map((pair) => {
    const names = pair.sides.map((side) => label(students[side.student])).join(" and ");
    const details = make("details", {}, make("summary", {}, `${Math.round(100 * pair.score)}% · ${names}`));
    details.addEventListener("toggle", () => details.append(make("div", { className: "pair" }, ...pair.sides.map(listing))), { once: true });
    return details;
  });
  byId("pairs").append(...(items.length ? items : ["No two programs have anything in common."]));
}

showTotals();
showHistogram();
showMistakes();
showWarnings();
showGrid();
showPairs();
