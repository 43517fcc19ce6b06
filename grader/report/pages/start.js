// Each part is drawn again only when what it depends on has changed, which keeps its scroll and its focus.

import { asked, closeByAddress, noFilter } from "./address.js";
import { byId, desk, indexClass } from "./common.js";
import { indexDecisions, showDecisions } from "./decisions.js";
import { warnOfDrafts } from "./editor.js";
import { showGrid, showStatuses, startGrid } from "./grid.js";
import { onItemKey, showItems } from "./items.js";
import { showMarkers } from "./markers.js";
import { holdKey } from "./marking.js";
import { revealPair, showPairs } from "./pairs.js";
import { returnToPlace, startKeepingPlace } from "./place.js";
import { showPrice } from "./price.js";
import { showDesk, startDesk, unreachable } from "./server.js";
import { startShortcuts } from "./shortcuts.js";
import { showStudent } from "./student.js";
import { showHardest, showMistakes, showProblems, showScores, showWarnings } from "./summary.js";

const drawn = new Map();

/** @param {() => void} part @param {string[]} names */
function draw(part, ...names) {
  const state = JSON.stringify([desk && desk.version, ...names.map(asked)]);
  if (drawn.get(part) !== state) part();
  drawn.set(part, state);
}

export function show() {
  for (const part of [
    showDesk,
    showWarnings,
    showScores,
    showHardest,
    showProblems,
    showStatuses,
    showItems,
    showMarkers,
    showPairs,
  ])
    draw(part);
  draw(showMistakes, "mistakes");
  draw(showDecisions, "decisions");
  draw(showGrid, "sort", ...Object.keys(noFilter));
  showPrice();
  // A failure is on the page already.
  showStudent().catch((error) => {
    if (error.message !== unreachable) throw error;
  });
}

// At an address that was typed or followed, or that Back or a reload returned to.
async function arrive() {
  show();
  const pair = await revealPair();
  if (!returnToPlace()) pair?.scrollIntoView();
}

indexClass();
indexDecisions();
startKeepingPlace();
startShortcuts();
startGrid();
startDesk();
for (const dialog of document.querySelectorAll("dialog")) closeByAddress(dialog);
addEventListener("hashchange", arrive);
addEventListener("keydown", holdKey, true);
byId("student").addEventListener("keydown", onItemKey);
addEventListener("beforeunload", warnOfDrafts);
addEventListener("beforeprint", () => {
  if (byId("student").open) return;
  showGrid(true);
  for (const box of byId("problems").querySelectorAll("details")) box.open = true;
});
addEventListener("afterprint", () => showGrid());
arrive();
