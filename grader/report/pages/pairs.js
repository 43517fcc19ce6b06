// Programs that are alike.

import { amend, asked, studentLink } from "./address.js";
import { byId, fill, focusOn, group, make } from "./common.js";
import { listings } from "./source.js";
import { detailsOf } from "./student.js";
/** @import { Pair, Side } from "./types" */

/** @param {Side} side */
function titleOf(side) {
  return "older" in side ? side.older : studentLink(group.students[side.student]);
}

/** @param {Side} side */
async function sideOf(side) {
  const shared = new Set(side.lines);
  const source = "older" in side ? side.source : await detailsOf(group.students[side.student]);
  const files = listings(source, (file, line) => shared.has(file.first + line - 1));
  return make("div", { className: "side", tabIndex: 0 }, make("p", {}, titleOf(side)), files);
}

/** @type {Map<string | null, () => Promise<void>>} By the pair's name in the address, what draws its programs. */
const pairFillers = new Map();

/** @param {Pair} pair */
function pairLine(pair) {
  const key = JSON.stringify(
    pair.sides.map((side) => ("older" in side ? side.older : group.students[side.student].student)),
  );
  const box = make("div", { className: "pair" });
  const drawSides = async () => {
    if (!box.hasChildNodes()) box.replaceChildren(...(await Promise.all(pair.sides.map(sideOf))));
  };
  pairFillers.set(key, drawSides);
  const ontoggle = async () => {
    if (line.open !== (asked("pair") === key)) amend({ pair: line.open ? key : null });
    if (line.open) await drawSides();
  };
  const line = make(
    "details",
    { ontoggle, open: asked("pair") === key },
    make(
      "summary",
      { "data-key": key },
      `${Math.round(100 * pair.score)}% · `,
      titleOf(pair.sides[0]),
      " and ",
      titleOf(pair.sides[1]),
      pair.evidence.map((sentence) => make("span", { className: "evidence" }, sentence)),
    ),
    box,
  );
  return line;
}

// A cluster stands where its closest pair would.
/** @param {Pair} pair @param {number} _ @param {Pair[]} all */
function pairOrCluster(pair, _, all) {
  if (pair.cluster === null) return pairLine(pair);
  const within = all.filter((each) => each.cluster === pair.cluster);
  const members = group.pairs.clusters[pair.cluster];
  return (
    pair === within[0] &&
    make(
      "div",
      { className: "cluster" },
      make("p", {}, make("strong", {}, `A cluster of ${members.length}: `), members.join(", ")),
      within.map(pairLine),
    )
  );
}

// The page is not long enough to scroll to a pair until its programs are drawn.
export async function revealPair() {
  const key = asked("pair");
  const line = key && pairFillers.has(key) && focusOn(key, byId("pairs"))?.closest("details");
  if (!line) return null;
  line.open = true;
  await pairFillers.get(key)?.();
  return line;
}

export function showPairs() {
  pairFillers.clear();
  const { listed, others, ordinary } = group.pairs;
  const unusual = listed.filter((pair) => !pair.isOrdinary);
  fill(
    "pairs",
    unusual.map(pairOrCluster),
    make("p", { className: "ordinary" }, unusual.length === 0 && "No pair stands out. ", ordinary),
    listed.filter((pair) => pair.isOrdinary).map(pairLine),
    others > 0 && make("p", { className: "quiet" }, "The other pairs are in results.json."),
  );
}
