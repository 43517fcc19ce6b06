// Programs that are alike.

async function sideOf({ student: index, lines }) {
  const student = group.students[index];
  const shared = new Set(lines);
  const files = listings(await detailsOf(student), (file, line) => shared.has(file.first + line - 1));
  return make("div", { className: "side", tabIndex: 0 }, make("p", {}, studentLink(student)), files);
}

function pairLine(pair) {
  const students = pair.sides.map((side) => group.students[side.student]);
  const key = JSON.stringify(students.map((student) => student.student));
  const box = make("div", { className: "pair" });
  const ontoggle = async (event) => {
    const isOpen = event.target.open;
    if (isOpen !== (asked("pair") === key) && (isOpen || box.hasChildNodes())) amend({ pair: isOpen ? key : null });
    if (isOpen && !box.hasChildNodes()) box.replaceChildren(...await Promise.all(pair.sides.map(sideOf)));
  };
  return make("details", { ontoggle, open: asked("pair") === key },
    make("summary", { "data-key": key }, `${Math.round(100 * pair.score)}% · `, studentLink(students[0]), " and ", studentLink(students[1])), box);
}

function showPairs() {
  const { listed, others } = group.pairs;
  fill("pairs", listed.map(pairLine), make("p", { className: "quiet" },
    listed.length === 0 && "No two programs are notably alike. ", others > 0 && "Pairs that are less alike are in results.json."));
}
