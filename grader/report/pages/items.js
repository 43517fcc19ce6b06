// Reusable items that carry points: given with one key, and changed once for all who have them.

import { asked, filterLink } from "./address.js";
import { byId, count, desk, EVERYONE, fill, group, make, quiet, studentsById, targetOf } from "./common.js";
import { decisionOn, decisionsInForce } from "./decisions.js";
import { commentBox, listAsUnsaved, rowEditor, saveEdits, savingForm } from "./editor.js";
import { asSeen, decide, inTurn } from "./server.js";
/** @import { Decision, Student } from "./types" */

// None of them is in a number, or in "none".
const itemKeys = "asdfghjklqwrtyuip";

/** @param {Decision} definition */
const itemName = (definition) => definition.item.slice("define:".length);
/** @param {number} points */
const signed = (points) => (points > 0 ? `+${points}` : String(points).replace("-", "−"));

// One that is taken back keeps its key, so that the others keep theirs.
const everDefined = () => [
  ...new Set(group.decisions.map(({ item }) => item).filter((item) => item.startsWith("define:"))),
];
/** @param {Decision} definition */
const keyOfItem = (definition) => itemKeys[everDefined().indexOf(definition.item)];

/** @param {Student} student @param {string} name */
export const timesGiven = (student, name) =>
  (decisionOn(student.student, `item:${name}`) ?? (student.hasProgram ? decisionOn(EVERYONE, `item:${name}`) : null))
    ?.number ?? 0;

/** @type {Map<string, string>} The value of the last toggle that is still on its way, by student and item. */
const togglesSent = new Map();

// It goes by what the marker had before them at the key, whatever a colleague has done by the time it is sent.
/** @param {Student} student @param {string} name */
function toggleItem(student, name) {
  const item = `item:${name}`;
  const key = JSON.stringify([student.student, item]);
  const sent = togglesSent.get(key);
  const off = decisionOn(EVERYONE, item) ? "0" : "none";
  const value = (sent ? sent === "1" : timesGiven(student, name) > 0) ? off : "1";
  const row = { ...asSeen(student.student, item), value, comment: "" };
  if (sent) row.seen = sent === "none" ? [] : [sent, ""];
  togglesSent.set(key, value);
  /** @param {string | null} refusal */
  const settle = (refusal) => {
    if (togglesSent.get(key) === value) togglesSent.delete(key);
    listAsUnsaved(student.student, item, refusal);
  };
  inTurn(() => decide([row])).then(
    () => settle(null),
    (error) => settle(error.message),
  );
}

/** @type {Student | null} Whose items are on the page. */
let itemsOf = null;

/** @param {KeyboardEvent} event */
function toggleByKey(event) {
  const definition = decisionsInForce("define:").find((row) => keyOfItem(row) === event.key);
  const isPlain = !event.ctrlKey && !event.metaKey && !event.altKey && !event.repeat;
  if (!desk || !definition || !isPlain || !itemsOf?.hasProgram || itemsOf.student !== asked("student")) return false;
  toggleItem(itemsOf, itemName(definition));
  return true;
}

/** @param {KeyboardEvent} event */
export function onItemKey(event) {
  const takesWords = targetOf(event).matches("textarea, select, input:not([inputmode], [type=checkbox])");
  if (!takesWords && !targetOf(event).closest("#new-item") && toggleByKey(event)) event.preventDefault();
}

function newItemForm() {
  const name = make("input", { name: "item", size: 18, maxLength: 100, required: true });
  const points = make("input", { name: "points", size: 5, placeholder: "-1", required: true });
  const comment = commentBox("the item");
  const save = async () => {
    const wanted = name.value.trim();
    const student = studentsById.get(asked("student"));
    // Those who had an item that was ended would have this one.
    if (everDefined().some((item) => item.toLowerCase() === `define:${wanted}`.toLowerCase()))
      throw new Error(
        "That name is taken. In the overview, change that item under Items, or undo its end under Decisions.",
      );
    const rows = [{ ...asSeen(EVERYONE, `define:${wanted}`), value: points.value, comment: comment.value }];
    if (student) rows.push({ ...asSeen(student.student, `item:${wanted}`), value: "1", comment: "" });
    await inTurn(() => decide(rows));
    form.reset();
    box.open = false;
    (byId("marking").querySelector("input") ?? byId("student-title")).focus();
  };
  const form = savingForm(
    save,
    make("p", { className: "controls" }, make("label", {}, "Name ", name), make("label", {}, "Points to add ", points)),
    comment,
    make("button", {}, "Make it, and give it to this student"),
  );
  const box = make("details", { id: "new-item" }, make("summary", {}, "New item"), form);
  return box;
}

/** @param {Student} student */
export function showItemsOf(student) {
  itemsOf = student;
  byId("student-items").hidden = !desk || !student.hasProgram;
  if (!desk) return;
  if (!byId("new-item")) byId("student-items").append(newItemForm());
  fill(
    "item-choices",
    decisionsInForce("define:").map((row) => {
      const name = itemName(row);
      const times = timesGiven(student, name);
      const onclick = () => toggleItem(student, name);
      return make(
        "button",
        { type: "button", onclick, title: row.comment, "data-key": row.item, "aria-pressed": String(times > 0) },
        keyOfItem(row) && make("kbd", {}, keyOfItem(row)),
        ` ${name}, ${signed(row.number)}${times > 1 ? `, ${times} times` : ""}`,
      );
    }),
  );
}

/** @param {Decision} definition */
function itemLine({ item }) {
  const [given, words] = [make("span", {}), make("span", {})];
  const value = make("input", { size: 5, required: true });
  const comment = commentBox("the item");
  const editor = rowEditor(() => [EVERYONE, item], value, comment);
  const form = savingForm(
    () => saveEdits([editor]),
    make("label", {}, "Points to add, or none to end the item ", value),
    comment,
    editor.clash,
    make("button", {}, "Change it for everyone"),
  );
  const change = desk && make("details", {}, make("summary", {}, "Change"), form);
  const line = make("li", {}, given, make("div", {}, words, change));
  const update = () => {
    const row = decisionOn(EVERYONE, item);
    line.hidden = !row;
    if (!row) return;
    const students = group.students.filter((student) => timesGiven(student, itemName(row)) > 0);
    given.replaceChildren(filterLink(count(students.length, "student"), { item: itemName(row) }));
    words.replaceChildren(make("b", {}, `${itemName(row)}, ${signed(row.number)} `), quiet(row.comment));
    editor.follow();
  };
  byId("items").append(line);
  return update;
}

/** @type {Map<string, () => void>} The lines stay, so that what is being typed into one does. */
const itemLines = new Map();

export function showItems() {
  const definitions = decisionsInForce("define:");
  byId("items-section").hidden = definitions.length === 0;
  for (const row of definitions) itemLines.set(row.item, itemLines.get(row.item) ?? itemLine(row));
  for (const update of itemLines.values()) update();
}
