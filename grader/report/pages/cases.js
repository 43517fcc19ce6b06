// One student's cases, each with its dialogue.

import { address, addressWith, asked } from "./address.js";
import { byId, count, fill, make, present, quiet, suite, verdicts } from "./common.js";
import { sourceButton } from "./source.js";
import { opened } from "./student.js";
/** @import { Child, Details, Dialogue, Student } from "./types" */

// A row's text is what was printed, and on a second line what was typed.
/** @param {string} text */
function rowNodes(text) {
  const [printed, ...typed] = text.split("\n");
  return [printed, typed.length > 0 && make("kbd", {}, typed.join(" "))];
}

/** @param {string} caption @param {Child[]} nodes */
const panel = (caption, ...nodes) => make("figure", {}, make("figcaption", {}, caption), make("pre", {}, ...nodes));

/** @param {string} caption @param {Dialogue} rows @param {string[]} texts */
function dialogue(caption, rows, texts) {
  return panel(
    caption,
    rows.flatMap((row) =>
      Array.isArray(row)
        ? make("span", { className: "here" }, texts[row[0]], make("mark", {}, texts[row[1]]), rowNodes(texts[row[2]]))
        : [...rowNodes(texts[row]), "\n"],
    ),
  );
}

/** @param {number} index @param {Details} details */
function caseBody(index, { failures, texts }) {
  const { behind, sides, stderr, source } = failures[index] || {};
  const whole = panel(
    "The whole case",
    suite.cases[index].rows.flatMap((row) => [...rowNodes(row), "\n"]),
  );
  return present([
    behind !== undefined && make("pre", {}, texts[behind]),
    sides &&
      make(
        "div",
        { className: "pair" },
        ["Expected", "Actual"].slice(-sides.length).map((caption, side) => dialogue(caption, sides[side], texts)),
      ),
    stderr !== undefined && panel("stderr", texts[stderr]),
    source !== undefined && make("p", {}, "See ", sourceButton(texts[source])),
    suite.cases[index].rows.length > 0 &&
      (sides ? make("details", {}, make("summary", {}, "What the case types and expects"), whole) : whole),
  ]);
}

/** @type {Map<string | null, { box: HTMLDetailsElement, summary: HTMLElement, unfold: () => void }>} By name. */
const shownCases = new Map();

/** @param {Student} student @param {number} index @param {Details} details */
function caseLine(student, index, details) {
  const { name, hidden } = suite.cases[index];
  const code = student.verdicts[index] || "7";
  const failure = details.failures[index];
  const why = failure
    ? details.texts[failure.summary]
    : code === "0"
      ? ""
      : `${verdicts[Number(code)][1]}. ${student.built ? "" : student.note}`;
  const summary = make(
    "summary",
    { "data-key": `case ${name}` },
    make(
      "b",
      { className: code === "0" ? "good" : code === "7" ? "quiet" : "bad" },
      code === "0" ? "✓" : code === "7" ? "–" : "✗",
    ),
    ` ${name} `,
    quiet(`${hidden ? "(hidden) " : ""}${why}`),
  );
  const box = make("details", { "data-case": name }, summary);
  const unfold = () => box.childElementCount === 1 && box.append(...caseBody(index, details));
  shownCases.set(name, { box, summary, unfold });
  summary.onclick = (event) => {
    event.preventDefault();
    unfold();
    box.open = !box.open;
    // The address follows, and nothing is drawn again.
    history.replaceState(null, "", addressWith({ case: box.open ? name : null }, address()));
    opened.case = asked("case");
  };
  return make("li", {}, box);
}

/** @param {Student} student @param {Details} details */
export function showCases(student, details) {
  shownCases.clear();
  const indices = suite.cases.map((each, index) => index);
  /** @param {number[]} some */
  const list = (some) =>
    make(
      "ul",
      { className: "plain" },
      some.map((index) => caseLine(student, index, details)),
    );
  /** @param {number[]} some @param {string} words */
  const folded = (some, words) =>
    some.length > 0 && make("details", {}, make("summary", {}, `${count(some.length, "case")} ${words}`), list(some));
  const others = indices.filter((index) => student.verdicts[index] !== "0");
  fill(
    "student-cases",
    make("h3", {}, "Cases"),
    student.built ? list(others) : folded(others, "not run"),
    folded(
      indices.filter((index) => student.verdicts[index] === "0"),
      "passed",
    ),
  );
}

/** @param {string | null} name */
export function revealCase(name) {
  const shown = shownCases.get(name);
  if (!shown) return;
  const { box, summary, unfold } = shown;
  unfold();
  for (const outer of byId("student-cases").querySelectorAll("details")) if (outer.contains(box)) outer.open = true;
  box.scrollIntoView();
  summary.focus({ preventScroll: true });
}
