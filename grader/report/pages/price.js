// One price for everyone who made a mistake, with its effect shown first.

import { asked, go, noDialog, setOpen, studentLink } from "./address.js";
import { byId, count, desk, EVERYONE, fill, group, make, meanOf, mistakeOf, prose, rounded, suite } from "./common.js";
import { rowEditor, savingForm } from "./editor.js";
import { asSeen, decide, inTurn, request } from "./server.js";
import { histogram, known, scoresOf } from "./summary.js";
/** @import { Mistake, Score, Seen, Student, Variant } from "./types" */

/** @type {{ item: string, preview: () => void, forget: () => void } | null} What the dialog holds. */
let priced = null;

/** @param {number[]} numbers */
const range = (numbers) => [...new Set([Math.min(...numbers), Math.max(...numbers)].map(rounded))].join("–");

/** @param {Student[]} chosen @param {Score[]} after */
function effectOf(chosen, after) {
  const before = scoresOf();
  /** @param {number} sign */
  const moved = (sign) =>
    after.filter((score, index) => score !== null && sign * (score - (before[index] ?? 0)) > 0.004).length;
  const same = chosen.filter((student) => after[student.index] === student.score).length;
  /** @param {Score[]} scores */
  const mean = (scores) => rounded(meanOf(known(scores)));
  return [
    histogram(after, before),
    make(
      "p",
      {},
      `Up: ${count(moved(1), "mark")}. Down: ${moved(-1)}. The mean goes from ${mean(before)} to ${mean(after)}.`,
    ),
    same > 0 &&
      make(
        "p",
        { className: "quiet" },
        `No change for ${same} of these ${chosen.length}. ` +
          "A case comes back only once each of its mistakes has a price, and a student's own decision wins.",
      ),
  ];
}

// Students in whom the mistake shows in just the same way.
/** @param {Variant} variant */
function variantOf({ message, students: indices }) {
  const students = indices.map((index) => group.students[index]);
  const tick = make("input", { type: "checkbox", checked: true });
  const moves = make("b", {});
  const fixed = students.filter((student) => student.fix);
  const passed = [...students[0].verdicts].filter((code) => code === "0").length;
  const line = make(
    "li",
    {},
    make("label", {}, tick, ` ${count(students.length, "student")}: `, prose(message)),
    make(
      "div",
      { className: "quiet" },
      `${passed} of ${count(suite.cases.length, "case")} pass. See `,
      studentLink(students[0]),
      ". ",
      moves,
    ),
    fixed.length > 0 &&
      make(
        "div",
        { className: "source" },
        `One edit from right: ${fixed.length} of ${students.length}. For `,
        studentLink(fixed[0]),
        make("code", {}, fixed[0].fix),
      ),
  );
  /** @param {Score[] | undefined} after */
  const show = (after) => {
    /** @param {Score[]} all */
    const scores = (all) => range(known(students.map((student) => all[student.index])));
    moves.textContent =
      after && tick.checked && students.some((student) => student.score !== null)
        ? `${scores(scoresOf())} → ${scores(after)}`
        : "";
  };
  return { students, tick, line, show };
}

/** @param {Mistake} mistake */
function priceForm(mistake) {
  const value = make("input", { id: "price-value", size: 6, inputMode: "decimal", required: true });
  const comment = make("textarea", { rows: 2 });
  const editor = rowEditor(() => [EVERYONE, mistake.item], value, comment);
  const variants = mistake.variants.map(variantOf);
  const chosen = () => variants.filter(({ tick }) => tick.checked).flatMap(({ students }) => students);
  const isForAll = () => variants.every(({ tick }) => tick.checked);
  const replaces = make("input", { type: "checkbox", id: "replaces" });
  /** @type {Seen[]} Those of the chosen who have a price of their own, as the dialog shows them. */
  let own = [];
  const showOwn = () => {
    const now = chosen()
      .map((student) => asSeen(student.student, mistake.item))
      .filter(({ seen }) => seen.length > 0);
    if (JSON.stringify(now) === JSON.stringify(own)) return;
    [own, replaces.checked] = [now, false];
    const names = own.map(({ student, seen }) => `${student} (${seen[0]})`).join(", ");
    fill(
      "own-prices",
      own.length > 0 &&
        make(
          "label",
          { className: "flag" },
          replaces,
          ` These have a price of their own, which stays unless you tick this: ${names}.`,
        ),
    );
  };
  const rows = () => {
    const { value: price, comment: said } = editor.row();
    const replaced = replaces.checked ? own : [];
    if (isForAll()) return [editor.row(), ...replaced.map((each) => ({ ...each, value: "none", comment: "" }))];
    const others = chosen()
      .filter((student) => own.every((each) => each.student !== student.student))
      .map((student) => ({ student: student.student, item: mistake.item, seen: [], program: student.program }));
    return [...others, ...replaced].map((each) => ({ ...each, value: price, comment: said }));
  };
  /** @type {object} */
  let latest;
  const preview = async () => {
    showOwn();
    editor.follow();
    const asking = (latest = {});
    const { scores, refusal } = !value.value.trim()
      ? {}
      : await request("api/preview", { rows: rows() }).catch((error) => ({ refusal: error.message }));
    if (asking !== latest || !value.isConnected) return;
    fill(
      "effect",
      scores
        ? effectOf(chosen(), scores)
        : [histogram(scoresOf(), scoresOf()), make("p", { className: "bad" }, refusal)],
    );
    for (const variant of variants) variant.show(scores);
  };
  for (const input of [value, replaces, ...variants.map(({ tick }) => tick)]) input.addEventListener("input", preview);
  const save = async () => {
    if (chosen().length === 0) throw new Error("Tick the students whom the price is for.");
    if (rows().length === 0) throw new Error("Each of these has a price of their own. Tick the box to replace those.");
    await inTurn(() => decide(rows()));
    go(noDialog);
  };
  priced = { item: mistake.item, preview, forget: editor.forget };
  return savingForm(
    save,
    make(
      "label",
      {},
      "It costs ",
      value,
      ` of ${group.maxScore}`,
      mistake.item.startsWith("rule:") ? "; 0 waives it" : ", in place of the cases that it fails",
    ),
    make("div", { id: "effect", "aria-live": "polite" }, histogram(scoresOf(), scoresOf())),
    variants.length > 1 &&
      make(
        "p",
        { className: "flag" },
        `It shows in ${variants.length} ways, which may have different causes. Untick those that deserve another price.`,
      ),
    make(
      "ul",
      { id: "variants", className: "plain" },
      variants.map(({ line }) => line),
    ),
    make("label", {}, "Comment, which these students see ", comment),
    make("div", { id: "own-prices" }),
    editor.clash,
    make("button", {}, "Confirm"),
  );
}

export function showPrice() {
  const mistake = desk && mistakeOf(asked("price"));
  const isOther = mistake && priced?.item !== mistake.item;
  // Closing the dialog is how one turns a price down.
  if (!mistake || isOther) priced?.forget();
  if (!mistake) priced = null;
  if (isOther) fill("price-body", make("p", {}, make("b", {}, prose(mistake.message))), priceForm(mistake));
  setOpen(byId("price"), Boolean(mistake));
  if (isOther) byId("price-value").select();
  priced?.preview();
}
