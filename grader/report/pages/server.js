// Talking to `grader review`.

import {
  byId,
  count,
  desk,
  EVERYONE,
  fill,
  group,
  indexClass,
  make,
  quiet,
  studentsById,
  takeState,
} from "./common.js";
import { decisionOn, indexDecisions } from "./decisions.js";
import { showMarkingLink } from "./marking.js";
import { show } from "./start.js";
import { showWarnings } from "./summary.js";
/** @import { NewRow, State } from "./types" */

const pollEvery = 2000;
const secondsInAYear = 31536000;
export const unreachable =
  "grader review does not answer, so nothing more can be saved. What was saved is safe. Start it again, and open its new address.";

export class Conflict extends Error {}

/** @param {string} path @param {object} [body] */
export async function request(path, body) {
  const post = body && { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(body) };
  const response = await fetch(path, post).catch(() => null);
  if (!response || response.status === 403) {
    if (desk) Object.assign(desk, { notices: [unreachable], version: 0 });
    showWarnings();
    throw new Error(unreachable);
  }
  if (!response.ok) throw new (response.status === 409 ? Conflict : Error)(await response.text());
  return response.status === 204 ? null : response.json();
}

/** @param {State | null} state */
function adopt(state) {
  // Answers can overtake each other.
  if (!state || !desk || state.desk.version <= desk.version) return;
  takeState(state);
  indexClass();
  indexDecisions();
  show();
}

const catchUp = async () => adopt(await request(`api/class?known=${desk?.version}`));

async function poll() {
  // A failure is on the page already.
  if (!document.hidden) await catchUp().catch(() => null);
  setTimeout(poll, pollEvery);
}

// What the person had before them when they decided, so that nobody replaces what they have not seen.
/** @param {string} student @param {string} item */
export function asSeen(student, item) {
  const row = decisionOn(student, item);
  return {
    student,
    item,
    seen: row ? [row.value, row.comment] : [],
    program: student === EVERYONE ? "" : (studentsById.get(student)?.program ?? ""),
  };
}

/** @param {NewRow[]} rows */
export async function decide(rows) {
  try {
    adopt(await request("api/decide", { rows, by: decider() }));
  } catch (error) {
    if (error instanceof Conflict) await catchUp();
    throw error;
  }
}

let lastJob = Promise.resolve();
let jobsLeft = 0;

export const isSaving = () => jobsLeft > 0;

// Each save waits for the one before, so that it is made on what that left.
/** @param {() => Promise<void>} job */
export function inTurn(job) {
  jobsLeft++;
  const afterTheLast = lastJob.catch(() => undefined).then(job);
  return (lastJob = afterTheLast.finally(() => jobsLeft--));
}

export const decider = () => byId("by").value.trim() || desk?.by || "someone";

export function showDesk() {
  if (!desk) return;
  byId("toolbar").hidden = false;
  const unfinished = group.students.filter((student) => student.provisional || student.score === null).length;
  fill(
    "sheets",
    quiet("Download:"),
    desk.sheets.map((name) => make("a", { href: `sheets/${encodeURIComponent(name)}`, "data-key": name }, name)),
    unfinished > 0 &&
      make("b", { className: "flag" }, `Not ready to upload: ${count(unfinished, "student")} with no final mark.`),
  );
  showMarkingLink();
}

export function startDesk() {
  if (!desk) return;
  // Unlike a page's storage, a cookie is kept when the port changes.
  const kept = /(?:^|; )grader-marker=([^;]*)/.exec(document.cookie)?.[1];
  byId("by").value = new URLSearchParams(`name=${kept ?? ""}`).get("name") || desk.by;
  byId("by").oninput = () => {
    const name = encodeURIComponent(byId("by").value);
    document.cookie = `grader-marker=${name}; path=/; max-age=${secondsInAYear}; samesite=strict`;
  };
  setTimeout(poll, pollEvery);
}
