// One student's cases, each with its dialogue.

// A row's text is what was printed, and on a second line what was typed.
function rowNodes(text) {
  const [printed, ...typed] = text.split("\n");
  return [printed, typed.length > 0 && make("kbd", {}, typed.join(" "))];
}

const panel = (caption, ...nodes) => make("figure", {}, make("figcaption", {}, caption), make("pre", {}, ...nodes));

function dialogue(caption, rows, texts) {
  return panel(caption, rows.flatMap((row) => (Array.isArray(row)
    ? make("span", { className: "here" }, texts[row[0]], make("mark", {}, texts[row[1]]), rowNodes(texts[row[2]]))
    : [...rowNodes(texts[row]), "\n"])));
}

function caseBody(index, { failures, texts }) {
  const failure = failures[index] || {};
  const whole = panel("The whole case", suite.cases[index].rows.flatMap((row) => [...rowNodes(row), "\n"]));
  return present([
    "behind" in failure && make("pre", {}, texts[failure.behind]),
    "sides" in failure && make("div", { className: "pair" }, ["Expected", "Actual"].slice(-failure.sides.length).map((caption, side) => dialogue(caption, failure.sides[side], texts))),
    "stderr" in failure && panel("stderr", texts[failure.stderr]),
    "source" in failure && make("p", {}, "See ", sourceButton(texts[failure.source])),
    suite.cases[index].rows.length > 0 && ("sides" in failure ? make("details", {}, make("summary", {}, "What the case types and expects"), whole) : whole),
  ]);
}

function caseLine(student, index, details) {
  const { name, hidden } = suite.cases[index];
  const code = student.verdicts[index] || "7";
  const failure = details.failures[index];
  const why = failure ? details.texts[failure.summary] : code === "0" ? "" : `${verdicts[code][1]}. ${student.built ? "" : student.note}`;
  const summary = make("summary", { "data-key": `case ${name}` },
    make("b", { className: code === "0" ? "good" : code === "7" ? "quiet" : "bad" }, code === "0" ? "✓" : code === "7" ? "–" : "✗"),
    ` ${name} `, quiet(`${hidden ? "(hidden) " : ""}${why}`));
  const box = make("details", { "data-case": name }, summary);
  box.unfold = () => box.childElementCount === 1 && box.append(...caseBody(index, details));
  summary.onclick = (event) => {
    event.preventDefault();
    box.unfold();
    box.open = !box.open;
    // The address follows, and nothing is drawn again.
    history.replaceState(null, "", addressWith({ case: box.open ? name : null }, address()));
    opened.case = asked("case");
  };
  return make("li", {}, box);
}

function showCases(student, details) {
  const indices = suite.cases.map((each, index) => index);
  const list = (some) => make("ul", { className: "plain" }, some.map((index) => caseLine(student, index, details)));
  const folded = (some, words) => some.length > 0 && make("details", {}, make("summary", {}, `${count(some.length, "case")} ${words}`), list(some));
  const others = indices.filter((index) => student.verdicts[index] !== "0");
  fill("student-cases", make("h3", {}, "Cases"), student.built ? list(others) : folded(others, "not run"),
    folded(indices.filter((index) => student.verdicts[index] === "0"), "passed"));
}

function revealCase(name) {
  const box = [...byId("student-cases").querySelectorAll("details[data-case]")].find((each) => each.dataset.case === name);
  if (!box) return;
  box.unfold();
  for (let outer = box; outer; outer = outer.parentNode.closest("details")) outer.open = true;
  box.scrollIntoView();
  box.firstChild.focus({ preventScroll: true });
}
