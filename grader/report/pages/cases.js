// One student's cases, each with its points and its dialogue.

import { address, addressWith, asked } from "./address.js";
import {
  byId,
  count,
  desk,
  EVERYONE,
  fill,
  focused,
  make,
  NO_VERDICT,
  present,
  prose,
  rounded,
  suite,
  verdicts,
  wordsOf,
} from "./common.js";
import { decisionOn } from "./decisions.js";
import { dialoguesOf, panel, rowNodes } from "./dialogues.js";
import { pointsField, saveEdits, savingForm } from "./editor.js";
import { sourceButton } from "./source.js";
import { opened } from "./student.js";
/** @import { Details, Prose, Student } from "./types" */

// A mistake that has a price of its own is not what a case lost its points for, so it comes last.
/** @param {Student} student @param {number} index @param {Details} details @returns {Prose[]} */
function faultsOf(student, index, { failures, texts }) {
  const { summary, faults = [] } = failures[index] || {};
  if (summary !== undefined) return [texts[summary]];
  /** @param {number[]} fault */
  const isPriced = ([, item]) =>
    Number([student.student, EVERYONE].some((whom) => decisionOn(whom, wordsOf(texts[item]))));
  return [...faults].sort((a, b) => isPriced(a) - isPriced(b)).map(([message]) => texts[message]);
}

/** @param {number} index @param {Prose[]} others @param {Details} details */
function caseBody(index, others, { failures, texts }) {
  const failure = failures[index] || {};
  const { behind, sides, stderr, source } = failure;
  const { rows } = suite.cases[index];
  const outline = panel(
    "The case",
    rows.flatMap((row) => [...rowNodes(row), "\n"]),
  );
  return present([
    others.map((message) => make("p", {}, "Also: ", prose(message))),
    behind !== undefined && make("pre", {}, texts[behind]),
    dialoguesOf(failure, rows, texts),
    stderr !== undefined && panel("stderr", texts[stderr]),
    source !== undefined && make("p", {}, "See ", sourceButton(wordsOf(texts[source]))),
    rows.length > 0 &&
      (sides ? make("details", {}, make("summary", {}, "What the case types and expects"), outline) : outline),
  ]);
}

/** @type {Map<number, HTMLFormElement>} They outlast the list, which is drawn again as points change. */
const caseForms = new Map();

/** @param {Student} student @param {number} index */
function caseForm(student, index) {
  const made = () => {
    const { name, points } = suite.cases[index];
    const { box, editor } = pointsField(student.student, `case:${name}`, "Set its points to", rounded(points));
    return savingForm(() => saveEdits([editor]), box);
  };
  const form = caseForms.get(index) ?? made();
  caseForms.set(index, form);
  return form;
}

const signs = { failed: ["✗", "bad"], undecided: ["?", "quiet"], kept: ["≈", "quiet"], passed: ["✓", "good"] };

/** @param {Student} student @param {number} index @param {Details} details */
function kindOf(student, index, details) {
  const code = student.verdicts[index];
  const points = details.points?.[index] ?? 0;
  if (code === "0") return "passed";
  if (code === NO_VERDICT) return "undecided";
  return points > 0 && points >= rounded(suite.cases[index].points) ? "kept" : "failed";
}

/** @type {Map<string | null, { box: HTMLDetailsElement, summary: HTMLElement, unfold: () => void }>} By name. */
const shownCases = new Map();

/** @param {Student} student @param {number} index @param {Details} details */
function caseLine(student, index, details) {
  const { name, hidden, points: worth } = suite.cases[index];
  const code = student.verdicts[index] || "7";
  const [first, ...others] = faultsOf(student, index, details);
  const why = first || (code === "0" ? "" : `${verdicts[Number(code)][1]}.`);
  const reason = Object.entries(details.reasons ?? {}).find(([, indices]) => indices.includes(index))?.[0];
  const points = details.points?.[index];
  const isUnrun = !student.built && code === "7";
  const [sign, className] = isUnrun ? ["–", "quiet"] : signs[kindOf(student, index, details)];
  const summary = make(
    "summary",
    { "data-key": `case ${name}` },
    points !== undefined &&
      make("span", { className: "points" }, points === null ? "worth " : `${points} / `, String(rounded(worth))),
    " ",
    make("b", { className }, sign),
    ` ${name} `,
    make(
      "span",
      { className: "quiet why" },
      hidden && "(hidden) ",
      prose(why),
      " ",
      reason,
      isUnrun && prose(student.note),
    ),
  );
  const box = make("details", { "data-case": name }, summary);
  const unfold = () =>
    box.childElementCount === 1 &&
    box.append(...present([desk && caseForm(student, index)]), ...caseBody(index, others, details));
  shownCases.set(name, { box, summary, unfold });
  summary.onclick = (event) => {
    event.preventDefault();
    unfold();
    box.open = !box.open;
    // The address follows, and nothing is drawn again.
    history.replaceState(history.state, "", addressWith({ case: box.open ? name : null }, address()));
    opened.case = asked("case");
  };
  return make("li", {}, box);
}

let casesDrawn = "";

// A decision can change the points, and then what is open stays open.
/** @param {Student} student @param {Details} details @param {boolean} isNewProgram */
export function showCases(student, details, isNewProgram) {
  const indices = suite.cases.map((each, index) => index);
  const state = JSON.stringify([details.points, details.reasons, indices.map((at) => faultsOf(student, at, details))]);
  if (state === casesDrawn && !isNewProgram) return;
  casesDrawn = state;
  const wereOpen = isNewProgram ? [] : [...shownCases].filter(([, { box }]) => box.open);
  const [typing] = isNewProgram ? [] : [focused()].filter((box) => box.closest("#student-cases form"));
  shownCases.clear();
  if (isNewProgram) caseForms.clear();
  /** @param {keyof signs} kind */
  const those = (kind) => indices.filter((index) => kindOf(student, index, details) === kind);
  /** @param {number[]} some */
  const list = (some) =>
    make(
      "ul",
      { className: "plain cases" },
      some.map((index) => caseLine(student, index, details)),
    );
  /** @param {number[]} some @param {string} words */
  const folded = (some, words, open = false) =>
    some.length > 0 &&
    make("details", { open }, make("summary", {}, `${count(some.length, "case")} ${words}`), list(some));
  fill(
    "student-cases",
    make("h3", {}, "Cases"),
    student.built ? list(those("failed")) : folded(those("failed"), "not run"),
    folded(those("undecided"), "with no verdict", true),
    folded(those("kept"), "with a fault, and full points all the same"),
    folded(those("passed"), "passed"),
  );
  for (const [name] of wereOpen) openCaseLine(name);
  typing?.focus();
}

/** @param {string | null} name */
function openCaseLine(name) {
  const shown = shownCases.get(name);
  if (!shown) return null;
  shown.unfold();
  for (const outer of byId("student-cases").querySelectorAll("details"))
    if (outer.contains(shown.box)) outer.open = true;
  return shown;
}

/** @param {string | null} name */
export function revealCase(name) {
  const shown = openCaseLine(name);
  shown?.box.scrollIntoView();
  shown?.summary.focus({ preventScroll: true });
}
