// Sharing a class: who has which student, and how each marker marks.

import { byId, fill, group, make, meanOf, rounded, studentsById, suite, table } from "./common.js";
import { decisionOn, decisionsInForce } from "./decisions.js";
import { asSeen, Conflict, decide, decider, inTurn } from "./server.js";
import { known } from "./summary.js";
/** @import { Student } from "./types" */

/** @param {Student} student */
export const markerOf = (student) => decisionOn(student.student, "marker")?.value;

/** @param {Student} student */
export const isAnothers = (student) => (markerOf(student) ?? decider()).toLowerCase() !== decider().toLowerCase();

/** @type {Set<string>} By this page. */
const claimed = new Set();

// One who is left unmarked is free for the others. If that fails, they still show as this marker's.
/** @param {string | null} kept */
export function releaseAllBut(kept) {
  for (const id of [...claimed].filter((each) => each !== kept)) {
    claimed.delete(id);
    const release = async () => {
      const student = studentsById.get(id);
      if (student && student.unmarked.length > 0 && !isAnothers(student))
        await decide([{ ...asSeen(id, "marker"), value: "none", comment: "" }]);
    };
    inTurn(release).catch(() => null);
  }
}

// The first who is still to be marked and whom no other marker has. The server settles who asked first.
/** @param {Student[]} students */
export async function claimFirstOf(students) {
  for (const { student: id } of students) {
    const isOpen = () => {
      const student = studentsById.get(id);
      return student !== undefined && student.unmarked.length > 0 && !isAnothers(student);
    };
    const claim = async () => {
      if (!isOpen() || decisionOn(id, "marker")) return;
      await decide([{ ...asSeen(id, "marker"), value: decider(), comment: "" }]);
      claimed.add(id);
    };
    if (!isOpen()) continue;
    await inTurn(claim).catch((error) => {
      if (!(error instanceof Conflict)) throw error;
    });
    if (isOpen()) return id;
  }
  return null;
}

export function showMarkers() {
  const rows = decisionsInForce("manual:").filter((row) => studentsById.has(row.student));
  const names = [...new Set(rows.map((row) => row.heldBy))].sort();
  /** @param {number[]} numbers */
  const mean = (numbers) => (numbers.length > 0 ? String(rounded(meanOf(numbers))) : "–");
  const lines = names.map((name) => {
    const own = rows.filter((row) => row.heldBy === name);
    const ids = new Set(own.map((row) => row.student));
    const students = group.students.filter((student) => ids.has(student.student));
    const cells = [
      name || "No name",
      String(students.length),
      ...suite.manual.map((item) =>
        mean(own.filter((row) => row.item === `manual:${item.name}`).map((row) => row.number)),
      ),
      mean(students.map((student) => student.itemPoints)),
      mean(known(students.map((student) => student.score))),
    ];
    return make(
      "tr",
      {},
      cells.map((cell) => make("td", {}, cell)),
    );
  });
  const titles = [
    "Marker",
    "Students",
    ...suite.manual.map(({ name }) => `Mean ${name}`),
    "Mean of items",
    "Mean mark",
  ];
  byId("markers-section").hidden = lines.length === 0;
  fill("markers", table(titles, lines));
}
