// Students' text reaches the page only as text nodes, or in HTML that the grader has escaped.

const byId = (id) => document.getElementById(id);
const stored = (id) => byId(id) && JSON.parse(byId(id).textContent);

// Null, unless `grader review` serves the page.
let desk = stored("desk");
let suite = stored("suite");
let group = stored("class");
let studentsById = new Map();

const EVERYONE = "*";
// In the order of the grader's verdicts.
const verdicts = [["·", "pass"], ["×", "wrong output"], ["×", "wrong exit status"], ["!", "crash"],
  ["T", "time limit"], ["M", "memory limit"], ["O", "output limit"], ["–", "not run"]];

const present = (children) => children.flat().filter((child) => child !== null && child !== false && child !== undefined);

function make(tag, properties, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(properties)) {
    if (name.includes("-") || name === "role") element.setAttribute(name, value);
    else element[name] = value;
  }
  element.append(...present(children));
  return element;
}

// Whatever had the focus hands it to the new element with the same key.
function fill(id, ...children) {
  const box = byId(id);
  const key = box.contains(document.activeElement) && document.activeElement.dataset.key;
  box.replaceChildren(...present(children));
  if (key) focusOn(key, box);
}

function focusOn(key, box) {
  const element = box.querySelector(`[data-key="${CSS.escape(key)}"]`);
  if (element) element.focus({ preventScroll: true });
  return element;
}

const quiet = (text) => make("span", { className: "quiet" }, text);
const count = (number, noun) => `${number} ${noun}${number === 1 ? "" : "s"}`;
const rounded = (number) => Math.round(number * 100) / 100;
const label = (student) => (student.name ? `${student.name} (${student.student})` : student.student);
const meanOf = (numbers) => numbers.reduce((sum, each) => sum + each, 0) / numbers.length;
const fails = (student, index) => student.built && student.verdicts[index] !== "0";
const caseIndex = (name) => suite.cases.findIndex((each) => each.name === name);
const mistakeOf = (item) => group.mistakes.find((each) => each.item === item);
const takesAPrice = (mistake) => !mistake.item.startsWith("build:");
const binOf = (score) => Math.min(10, Math.floor((10 * score) / (group.maxScore || 1) + 1e-9));
const binWords = (bin) => (bin === 10 ? "full marks" : `${10 * bin}% to under ${10 * bin + 10}%`);

const tagsOf = (student) => present([student.status.replace("-", " "), student.status === "needs-review" && student.hasProgram && !student.built ? "build error" : null, student.late ? "late" : null,
  student.fix ? "one edit from right" : null,
  student.rules.length ? "breaks a rule" : null, student.stale.length ? "stale" : null]);

function indexClass() {
  group.students.forEach((student, index) => Object.assign(student, { index, tags: tagsOf(student) }));
  studentsById = new Map(group.students.map((student) => [student.student, student]));
  for (const [index, each] of suite.cases.entries())
    each.failures = group.students.filter((student) => fails(student, index)).length;
  indexDecisions();
}
