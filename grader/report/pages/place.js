// How far the page and its list are scrolled is kept with each address, for Back and reload to return to.

import { byId } from "./common.js";

const settlesIn = 150;
let pendingSave = 0;

export function savePlace() {
  clearTimeout(pendingSave);
  const { scrollTop, scrollLeft } = byId("list");
  history.replaceState({ page: scrollY, scrollTop, scrollLeft }, "");
}

// Whether this address has been seen before, and so has a place.
export function returnToPlace() {
  clearTimeout(pendingSave);
  if (!history.state) return false;
  const { page, scrollTop, scrollLeft } = history.state;
  byId("list").scrollTo(scrollLeft, scrollTop);
  scrollTo(0, page);
  return true;
}

export function startKeepingPlace() {
  history.scrollRestoration = "manual";
  // Browsers limit how often the history may be written.
  const saveSoon = () => {
    clearTimeout(pendingSave);
    pendingSave = setTimeout(savePlace, settlesIn);
  };
  addEventListener("scroll", saveSoon);
  byId("list").addEventListener("scroll", saveSoon);
  addEventListener("beforeunload", savePlace);
}
