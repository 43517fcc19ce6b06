// A student's files, coloured and numbered.

import { byId, make } from "./common.js";
/** @import { Source, SourceFile } from "./types" */

const keywords = new Set(
  (
    "abstract and as assert auto bool boolean break byte case catch char class const constexpr " +
    "continue def default del delete do double elif else enum except extends extern False false final finally float for from " +
    "global goto if implements import in int interface is lambda long namespace new None not null NULL nullptr operator or " +
    "package pass private protected public raise return short signed sizeof static struct super switch template this throw " +
    "throws True true try typedef typename union unsigned using virtual void while with yield"
  ).split(" "),
);

/** @param {string} commentStart */
function tokenPattern(commentStart) {
  const comment = commentStart === "#" ? /#.*/ : /\/\/.*|\/\*[^]*?(?:\*\/|$)/;
  const string = /"""[^]*?"""|'''[^]*?'''|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'/;
  return new RegExp(`(${comment.source})|(${string.source})|(\\b\\d[\\w.]*)|#?\\w+|[^]`, "g");
}

// An array of nodes for each line.
/** @param {string} text @param {string} commentStart */
function colouredLines(text, commentStart) {
  /** @type {(Node | string)[][]} */
  const lines = [[]];
  for (const [token, comment, string, number] of text.matchAll(tokenPattern(commentStart))) {
    const className = comment
      ? "comment"
      : string
        ? "string"
        : number
          ? "number"
          : keywords.has(token) || token.startsWith("#")
            ? "keyword"
            : "";
    token.split("\n").forEach((piece, index) => {
      if (index > 0) lines.push([]);
      const line = lines[lines.length - 1];
      if (className) line.push(make("span", { className }, piece));
      else if (typeof line[line.length - 1] === "string") line[line.length - 1] += piece;
      else line.push(piece);
    });
  }
  return lines;
}

// A notebook's lines go by their cells.
/** @param {SourceFile} file @param {number} line */
export function lineNames(file, line) {
  const start = file.cells?.filter((each) => each.line <= line).pop();
  if (!start) return { number: `${line}`, place: `${file.name}:${line}` };
  const within = line - start.line + 1;
  return { number: `${start.cell}:${within}`, place: `${file.name}, cell ${start.cell}, line ${within}` };
}

/** @param {Source} details @param {(file: SourceFile, line: number) => boolean} isMarked */
export function listings(details, isMarked) {
  return details.files.map((file) =>
    make(
      "figure",
      {},
      make("figcaption", {}, file.name),
      make(
        "pre",
        { className: "listing" },
        colouredLines(file.text, details.comment).map((nodes, index) =>
          make(
            "span",
            {
              className: isMarked(file, index + 1) ? "line here" : "line",
              "data-line": lineNames(file, index + 1).number,
              "data-item": `line:${file.name}:${index + 1}`,
              "data-place": lineNames(file, index + 1).place,
            },
            nodes,
          ),
        ),
      ),
    ),
  );
}

/** @param {string} place */
export function sourceButton(place) {
  const onclick = () => {
    const line = [...byId("student-source").querySelectorAll("span")].find((each) => each.dataset.place === place);
    if (!line) return;
    line.tabIndex = -1;
    line.scrollIntoView({ block: "center" });
    line.focus({ preventScroll: true });
  };
  return make("button", { className: "link", onclick }, place);
}
