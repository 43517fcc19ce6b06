// One price for everyone who made a mistake, with its effect shown first.

let priced = null;

function effectOf(mistake, after) {
  const before = scoresOf();
  const moved = (sign) => after.filter((score, index) => score !== null && sign * (score - before[index]) > 0.004).length;
  const same = mistake.students.filter((index) => after[index] === before[index]).length;
  const mean = (scores) => rounded(meanOf(known(scores)));
  return [histogram(after, before),
    make("p", {}, `Up: ${count(moved(1), "mark")}. Down: ${moved(-1)}. The mean goes from ${mean(before)} to ${mean(after)}.`),
    same > 0 && make("p", { className: "quiet" }, `No change for ${same} of the ${mistake.students.length} who made it. ` +
      "A case comes back only once each of its mistakes has a price, and a student's own decision wins.")];
}

function priceForm(mistake) {
  const value = make("input", { id: "price-value", size: 6, inputMode: "decimal", required: true });
  const comment = make("textarea", { rows: 2 });
  const editor = rowEditor(EVERYONE, () => mistake.item, value, comment);
  value.oninput = async () => {
    const typed = value.value;
    const effect = !typed.trim() ? [histogram(scoresOf(), scoresOf())]
      : await request("api/preview", { rows: [editor.row()] }).then(({ scores }) => effectOf(mistake, scores),
        (error) => [histogram(scoresOf(), scoresOf()), make("p", { className: "bad" }, error.message)]);
    if (typed === value.value && value.isConnected) fill("effect", effect);
  };
  const save = async () => {
    await saveEdits([editor]);
    go(noDialog);
  };
  return savingForm(save,
    make("label", {}, "It costs ", value, ` of ${group.maxScore}`, mistake.item.startsWith("rule:") ? "; 0 waives it" : ", in place of the cases that it fails"),
    make("div", { id: "effect", "aria-live": "polite" }, histogram(scoresOf(), scoresOf())),
    make("label", {}, "Comment, which these students see ", comment), make("button", {}, "Confirm"));
}

function showPrice() {
  const mistake = desk && mistakeOf(asked("price"));
  const isOther = mistake && priced !== mistake.item;
  priced = mistake && mistake.item;
  if (isOther) {
    const examples = mistake.students.slice(0, 3).flatMap((index, at) => [at ? ", " : "", studentLink(group.students[index])]);
    fill("price-body", make("p", {}, make("b", {}, mistake.message)),
      make("p", {}, `Made by ${count(mistake.students.length, "student")}, such as `, examples, "."), priceForm(mistake));
  }
  setOpen(byId("price"), Boolean(mistake));
  if (isOther) byId("price-value").select();
  if (mistake) byId("price-value").oninput();
}
