// Students' text reaches the page only as text nodes, or in HTML that the grader has escaped.

/** @import { Child, Class, Desk, ElementWith, Mistake, Present, Properties, Prose, State, Student, Suite } from "./types" */

/** @type {<Id extends string>(id: Id) => ElementWith<Id>} */
export const byId = (id) => /** @type {never} */ (document.getElementById(id));
/** @param {string} id */
export const stored = (id) => JSON.parse(document.getElementById(id)?.textContent ?? "null");
export const focused = () => /** @type {HTMLElement} */ (document.activeElement);
/** @param {Event} event */
export const targetOf = (event) => /** @type {HTMLElement} */ (event.target);

/** @type {Desk | null} Null, unless `grader review` serves the page. */
export let desk = stored("desk");
/** @type {Suite} */
export let suite = stored("suite");
/** @type {Class} */
export let group = stored("class");
/** @type {Map<string | null, Student>} */
export let studentsById = new Map();

export const EVERYONE = "*";
// In the order of the grader's verdicts.
export const verdicts = [
  ["·", "pass"],
  ["×", "wrong output"],
  ["×", "wrong exit status"],
  ["!", "crash"],
  ["T", "time limit"],
  ["M", "memory limit"],
  ["O", "output limit"],
  ["–", "not run"],
  ["?", "no verdict"],
];
export const NO_VERDICT = "8";

/** @type {<Item>(children: Item[]) => Present<Item>[]} */
export const present = (children) =>
  /** @type {never} */ (children.flat().filter((child) => child !== null && child !== false && child !== undefined));

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag @param {Properties<HTMLElementTagNameMap[Tag]>} properties @param {Child[]} children
 */
export function make(tag, properties, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(properties)) {
    if (name.includes("-") || name === "role") element.setAttribute(name, String(value));
    else Object.assign(element, { [name]: value });
  }
  element.append(...present(children));
  return element;
}

// Whatever had the focus hands it to the new element with the same key.
/** @param {string} id @param {Child[]} children */
export function fill(id, ...children) {
  const box = byId(id);
  const key = box.contains(focused()) && focused().dataset.key;
  box.replaceChildren(...present(children));
  if (key) focusOn(key, box);
}

/** @param {string} key @param {Element} box */
export function focusOn(key, box) {
  const element = box.querySelector(`[data-key="${CSS.escape(key)}"]`);
  if (element instanceof HTMLElement) element.focus({ preventScroll: true });
  return element;
}

/** @param {string[]} titles @param {HTMLElement[]} rows */
export function table(titles, rows) {
  const heads = titles.map((title) => make("th", { scope: "col" }, title));
  return make("table", { className: "decisions" }, make("thead", {}, make("tr", {}, heads)), make("tbody", {}, rows));
}

/** @param {string} text */
export const quiet = (text) => make("span", { className: "quiet" }, text);
/** @param {Prose} sentence */
export const prose = (sentence) =>
  [sentence].flat().map((piece, index) => (index % 2 ? make("code", {}, piece) : piece));
/** @param {Prose} sentence For where there can only be text. */
export const wordsOf = (sentence) => [sentence].flat().join("");
/** @param {number} number @param {string} noun */
export const count = (number, noun) => `${number} ${noun}${number === 1 ? "" : "s"}`;
/** @param {number} number */
export const rounded = (number) => Math.round(number * 100) / 100;
/** @param {Student} student */
export const label = (student) => (student.name ? `${student.name} (${student.student})` : student.student);
/** @param {number[]} numbers */
export const meanOf = (numbers) => numbers.reduce((sum, each) => sum + each, 0) / numbers.length;
/** @param {Student} student @param {number} index */
export const fails = (student, index) => student.built && !["0", NO_VERDICT].includes(student.verdicts[index]);
/** @param {string} name */
export const caseIndex = (name) => suite.cases.findIndex((each) => each.name === name);
/** @param {string | null} item */
export const mistakeOf = (item) => group.mistakes.find((each) => each.item === item);
/** @param {Mistake} mistake */
export const takesAPrice = (mistake) => !mistake.item.startsWith("build:");
/** @param {number} score */
export const binOf = (score) => Math.min(10, Math.floor((10 * score) / (group.maxScore || 1) + 1e-9));
/** @param {number} bin */
export const binWords = (bin) => (bin === 10 ? "full marks" : `${10 * bin}% to under ${10 * bin + 10}%`);

/** @param {Student} student */
const tagsOf = (student) =>
  present([
    student.status.replace("-", " "),
    student.status === "needs-review" && student.hasProgram && !student.built ? "build error" : null,
    student.unbuilt ? "built in part" : null,
    student.late ? "late" : null,
    student.fix ? "one edit from right" : null,
    student.rules.length ? "breaks a rule" : null,
    student.stale.length ? "stale" : null,
  ]);

/** @param {State} state */
export function takeState(state) {
  ({ desk, suite, class: group } = state);
}

export function indexClass() {
  group.students.forEach((student, index) => Object.assign(student, { index, tags: tagsOf(student) }));
  studentsById = new Map(group.students.map((student) => [student.student, student]));
  for (const [index, each] of suite.cases.entries())
    each.failures = group.students.filter((student) => fails(student, index)).length;
}
