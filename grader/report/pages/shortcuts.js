// Quick ways to the parts of the overview, past the many links before them.

import { byId, targetOf } from "./common.js";

/** @param {string} id */
function jumpTo(id) {
  byId(id).closest("section")?.scrollIntoView();
  byId(id).focus({ preventScroll: true });
}

export function startShortcuts() {
  for (const button of byId("shortcuts").querySelectorAll("button")) button.onclick = () => jumpTo(button.value);
  addEventListener("keydown", (event) => {
    const isElsewhere = targetOf(event).closest("input, textarea, select, dialog");
    if (event.key !== "/" || event.ctrlKey || event.metaKey || isElsewhere) return;
    event.preventDefault();
    jumpTo("search");
  });
}
