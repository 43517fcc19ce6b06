// The cases that are not checked here, in colours that say nothing of passing or failing.

import type { Checked } from "../messages";
import { make } from "./elements";

const NAMES_SHOWN = 8;

export function uncheckedCases({ unchecked, unsureHtml }: Checked): HTMLElement[] {
  if (unchecked.length === 0) return [];
  const section = make("section", "", "unchecked");
  section.append(make("h3", "Not checked here"));
  for (const { reason, cases, passed } of unchecked) {
    const names = cases.slice(0, NAMES_SHOWN).join(", ") + (cases.length > NAMES_SHOWN ? ", …" : "");
    const outcome = `In this browser ${String(passed)} of ${String(cases.length)} passed, which proves nothing.`;
    section.append(
      make("p", reason),
      make("p", `${cases.length === 1 ? "Case" : "Cases"} ${names}. ${outcome}`, "quiet"),
    );
  }
  if (unsureHtml !== "") {
    const details = make("details", "");
    details.innerHTML = unsureHtml;
    details.prepend(make("summary", "What happened in this browser, which may not happen where your work is marked"));
    section.append(details);
  }
  return [section];
}
