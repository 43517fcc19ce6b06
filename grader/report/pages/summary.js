// The class at a glance.

import { amend, asked, filterLink, link, noDialog, studentLink } from "./address.js";
import {
  binOf,
  binWords,
  byId,
  count,
  desk,
  EVERYONE,
  fill,
  group,
  make,
  meanOf,
  present,
  prose,
  quiet,
  rounded,
  studentsById,
  suite,
  takesAPrice,
} from "./common.js";
import { decisionOn } from "./decisions.js";
/** @import { Mistake, Prose, Score, Student } from "./types" */

export const scoresOf = () => group.students.map((student) => student.score);
/** @param {Score[]} scores */
export const known = (scores) => scores.filter((score) => score !== null);

/** @param {Score[]} scores */
function binsOf(scores) {
  const bins = Array(11).fill(0);
  for (const score of known(scores)) bins[binOf(score)]++;
  return bins;
}

// With `before`, that is drawn in outline behind the bars.
/** @param {Score[]} scores @param {Score[]} [before] */
export function histogram(scores, before) {
  const bins = binsOf(scores);
  const earlier = before ? binsOf(before) : [];
  const tallest = Math.max(1, ...bins, ...earlier);
  /** @param {"u" | "i"} tag @param {number} size @param {Node} [figure] */
  const bar = (tag, size, figure) => make(tag, { style: `height: ${(100 * size) / tallest}%` }, figure);
  return make(
    "ol",
    { className: "histogram" },
    bins.map((size, bin) => {
      const words = `${binWords(bin)}: ${count(size, "student")}`;
      const column = before || !size ? make("span", { role: "img" }) : filterLink("", { scored: bin });
      column.title = words;
      column.setAttribute("aria-label", words);
      column.append(
        make(
          "span",
          { className: "bar" },
          before && bar("u", earlier[bin]),
          bar("i", size, make("span", {}, String(size || ""))),
        ),
        quiet(`${10 * bin}%`),
      );
      return make("li", {}, column);
    }),
  );
}

export function showScores() {
  const scores = known(scoresOf()).sort((a, b) => a - b);
  const median = (scores[(scores.length - 1) >> 1] + scores[scores.length >> 1]) / 2;
  fill(
    "totals",
    present([
      count(group.students.length, "student"),
      count(suite.cases.length, "case"),
      scores.length > 0 && `mean ${rounded(meanOf(scores))} and median ${rounded(median)} of ${group.maxScore}`,
    ]).join(" · "),
  );
  const unfinished = group.students.filter((student) => student.provisional && student.score !== null).length;
  const unmarked = group.students.length - scores.length;
  fill(
    "scores",
    histogram(scoresOf()),
    make(
      "p",
      { className: "quiet" },
      unfinished > 0 && `Not final yet: ${count(unfinished, "mark")}. `,
      unmarked > 0 && `Left out, with no mark: ${count(unmarked, "student")}.`,
    ),
  );
}

export function showHardest() {
  const hardest = suite.cases
    .filter((each) => each.failures)
    .sort((a, b) => b.failures - a.failures)
    .slice(0, 5);
  byId("hardest-section").hidden = hardest.length === 0;
  fill(
    "hardest",
    hardest.map((each) =>
      make("li", {}, filterLink(count(each.failures, "student"), { fails: each.name }), make("span", {}, each.name)),
    ),
  );
}

/** @param {Mistake} mistake */
function mistakeLine(mistake) {
  const price = decisionOn(EVERYONE, mistake.item);
  const own = mistake.students.filter((index) => decisionOn(group.students[index].student, mistake.item)).length;
  const nearlyRight = mistake.item.startsWith("mistake:")
    ? mistake.students.filter((index) => group.students[index].fix).length
    : 0;
  return make(
    "li",
    {},
    filterLink(count(mistake.students.length, "student"), { mistake: mistake.item }),
    make(
      "span",
      { className: "why" },
      prose(mistake.message),
      " ",
      nearlyRight > 0 && make("b", {}, `${nearlyRight} one edit from right `),
      takesAPrice(mistake) && make("code", { className: "quiet item" }, mistake.item),
    ),
    make(
      "span",
      { className: "price" },
      price && make("b", {}, `costs ${price.value} `),
      own > 0 && make("b", {}, price ? `but ${own} priced apart ` : `${own} priced `),
      !price && !own && mistake.charge > 0 && quiet(`costs ${mistake.charge} by the rubric `),
      desk &&
        takesAPrice(mistake) &&
        link(price || own || mistake.charge ? "Change" : "Price it", { ...noDialog, price: mistake.item }),
    ),
  );
}

export function showMistakes() {
  const few = 10;
  const showsAll = asked("mistakes") === "all";
  const shown = showsAll ? group.mistakes : group.mistakes.slice(0, few);
  fill("mistakes", shown.length ? shown.map(mistakeLine) : make("li", {}, "None."));
  const toggle = link(
    showsAll ? "Show fewer" : `Show all ${group.mistakes.length}`,
    { mistakes: showsAll ? null : "all" },
    amend,
  );
  toggle.dataset.key = "toggle";
  fill("more-mistakes", group.mistakes.length > few && toggle);
}

export function showWarnings() {
  const suspects = group.suspects
    .slice(0, 8)
    .map((suspect, index) => [
      index ? ", " : "",
      filterLink(suspect.case, { fails: suspect.case }),
      ` (${suspect.failing} of ${suspect.of})`,
    ]);
  const others = group.suspects.length - suspects.length;
  fill(
    "warnings",
    (desk ? desk.notices : []).map((notice) => make("p", { className: "flag" }, notice)),
    suspects.length > 0 &&
      make(
        "p",
        { className: "flag" },
        "Possible fault of the suite: nearly everyone fails ",
        suspects.flat(),
        others ? ` and ${others} more.` : ".",
      ),
  );
}

export function showProblems() {
  const wasOpen = new Map(
    [...byId("problems").querySelectorAll("details")].map((each) => [each.dataset.kind, each.open]),
  );
  /** @param {Student} student @param {Prose[]} text */
  const about = (student, ...text) => make("li", {}, studentLink(student), ": ", text.flatMap(prose));
  const problems = group.problems.map((problem) => {
    const student = studentsById.get(problem.student);
    const isOfAFile = problem.entry !== problem.student;
    const text = [isOfAFile ? `${problem.entry}: ` : "", problem.reason];
    return student ? about(student, ...text) : make("li", {}, text.flatMap(prose));
  });
  const unbuilt = group.students.filter((student) => !student.built && student.hasProgram);
  /** @type {[string, HTMLElement[]][]} */
  const all = [
    ["Submissions", problems],
    ["The roster", group.rosterRemarks.map((remark) => make("li", {}, remark))],
    ["Programs that do not build", unbuilt.map((student) => about(student, student.note))],
    [
      "Programs with a part that does not build, or is missing",
      group.students.filter((student) => student.unbuilt).map((student) => about(student, student.unbuilt)),
    ],
  ];
  const kinds = all.filter(([, lines]) => lines.length);
  byId("problems-section").hidden = byId("to-problems").hidden = kinds.length === 0;
  fill(
    "problems",
    kinds.map(([kind, lines]) =>
      make(
        "details",
        { "data-kind": kind, open: wasOpen.has(kind) ? wasOpen.get(kind) : lines.length <= 8 },
        make("summary", { "data-key": kind }, `${kind} (${lines.length})`),
        make("ul", {}, lines),
      ),
    ),
  );
}
