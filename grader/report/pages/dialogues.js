// A case's dialogues, side by side. Rows far from a fault are folded, as report/dialogues.cpp folds them.

import { make, wordsOf } from "./common.js";
/** @import { Child, Dialogue, Failure, Prose } from "./types" */

const rowsBefore = 14;
const rowsAfter = 4;

// A row's text is what was printed, and on a second line what was typed.
/** @param {string} text */
export function rowNodes(text) {
  const [printed, ...typed] = text.split("\n");
  return [printed, typed.length > 0 && make("kbd", {}, typed.join(" "))];
}

/** @param {string} caption @param {Child[]} nodes */
export const panel = (caption, ...nodes) =>
  make("figure", {}, make("figcaption", {}, caption), make("pre", {}, ...nodes));

/** @param {Dialogue} dialogue @param {string[]} outline @param {Prose[]} texts @returns {(string | string[])[]} */
const rowsOf = (dialogue, outline, texts) =>
  dialogue.flatMap((item) => {
    if (typeof item === "number") return /** @type {(string | string[])[]} */ ([wordsOf(texts[item])]);
    if (Array.isArray(item)) return [item.map((part) => wordsOf(texts[part]))];
    return outline.slice(item.from, item.from + item.count);
  });

/** @param {string} caption @param {(string | string[])[]} rows */
function foldedPanel(caption, rows) {
  const marks = rows.flatMap((row, index) => (Array.isArray(row) ? [index] : []));
  const anchors = marks.length ? marks : [rows.length - 1];
  const figure = panel(caption);
  const screen = /** @type {Element} */ (figure.lastChild);
  let box = screen;
  rows.forEach((row, index) => {
    if (anchors.some((anchor) => index >= anchor - rowsBefore && index <= anchor + rowsAfter)) {
      box = screen;
    } else if (box === screen) {
      box = make("span", { className: "far" });
      screen.append(make("span", { className: "gap" }, "…\n"), box);
    }
    box.append(
      Array.isArray(row)
        ? make("span", { className: "here" }, row[0], make("mark", {}, row[1]), rowNodes(row[2]))
        : make("span", {}, rowNodes(row), "\n"),
    );
  });
  return figure;
}

/** @param {Failure} failure @param {string[]} outline @param {Prose[]} texts */
export function dialoguesOf({ sides, isAside }, outline, texts) {
  if (!sides) return [];
  const pair = make(
    "div",
    { className: isAside ? "pair aside" : "pair" },
    ["Expected", "Actual"]
      .slice(-sides.length)
      .map((caption, side) => foldedPanel(caption, rowsOf(sides[side], outline, texts))),
  );
  const whole = make("details", { className: "whole" }, make("summary", {}, "The whole dialogue"));
  return isAside || pair.querySelector(".far") ? [whole, pair] : [pair];
}
