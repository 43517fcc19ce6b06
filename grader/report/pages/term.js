import { byId, targetOf } from "./common.js";
import { showAccount, startAccount } from "./term-account.js";
import { viewed } from "./term-common.js";
import { showTermGrid, startTermGrid } from "./term-grid.js";
import { showTermSummary } from "./term-summary.js";

let drawnView = "";

// The table is left alone while it stays the same, which keeps its scroll and its focus.
function showTerm() {
  const view = JSON.stringify([viewed("search"), viewed("kind"), viewed("sort")]);
  if (view !== drawnView) showTermGrid();
  drawnView = view;
  showAccount();
}

/** @param {string} id */
function jumpInTerm(id) {
  byId(id).scrollIntoView();
  byId(id).focus();
}

showTermSummary();
startTermGrid();
startAccount();
for (const button of byId("jumps").querySelectorAll("button")) button.onclick = () => jumpInTerm(button.value);
addEventListener("keydown", (event) => {
  const isTaken = event.ctrlKey || event.metaKey || targetOf(event).matches("input") || viewed("student");
  if (event.key !== "/" || isTaken) return;
  event.preventDefault();
  jumpInTerm("search");
});
addEventListener("hashchange", showTerm);
showTerm();
