// Each part is drawn again only when what it depends on has changed, which keeps its scroll and its focus.

const drawn = new Map();

function draw(part, ...names) {
  const state = JSON.stringify([desk && desk.version, ...names.map(asked)]);
  if (drawn.get(part) !== state) part();
  drawn.set(part, state);
}

function show() {
  if (desk) draw(showDesk);
  for (const part of [showWarnings, showScores, showHardest, showProblems, showStatuses, showPairs]) draw(part);
  draw(showMistakes, "mistakes");
  draw(showDecisions, "decisions");
  draw(showGrid, "sort", ...Object.keys(noFilter));
  showPrice();
  // A failure is on the page already.
  showStudent().catch((error) => { if (error.message !== unreachable) throw error; });
}

indexClass();
startGrid();
if (desk) startDesk();
for (const dialog of document.querySelectorAll("dialog")) closeByAddress(dialog);
addEventListener("hashchange", show);
addEventListener("keydown", holdKey, true);
addEventListener("beforeprint", () => {
  if (byId("student").open) return;
  showGrid(true);
  for (const box of byId("problems").children) box.open = true;
});
addEventListener("afterprint", () => showGrid());
show();
