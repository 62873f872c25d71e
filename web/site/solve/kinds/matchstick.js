// Matchsticks: the requests of `matchstick leave` and `solve`.

import { figureEditor } from "../editors/figure.js";
import { limitField, settingsOf } from "../fields.js";

/** @import { Field, Kind, Values } from "../fields.js" */

const CLASSES = ["squares", "rectangles", "triangles", "rhombi", "parallelograms", "trapezia", "quadrilaterals"];

/** @type {Field[]} */
const MATCH_TASK = [
  { name: "change", label: "Change", choices: { "": "Remove", move: "Move", add: "Add" } },
  { name: "matches", label: "Matches to change", within: [0, 999], hint: "2" },
  { name: "number", label: "Shapes to leave", within: [0, 9999], hint: "2" },
  { name: "shapes", label: "Shapes", choices: { "": "The grid's own", ...Object.fromEntries(CLASSES.map((name) => [name, name])) } },
];
/** @type {Field[]} */
const MATCH_RULES = [
  { name: "equal", label: "The shapes left are equal", isFlag: true },
  { name: "loose", label: "Loose matches may be left", isFlag: true },
  { name: "distinct", label: "Show no turned or mirrored copies", isFlag: true },
  limitField(10),
];

/** @param {Values} values */
function leaveRequest(values) {
  const { change = "remove", matches = 2, number = 2, shapes } = settingsOf(MATCH_TASK, values);
  return { leave: { figure: values.text, number, [change]: matches, shapes: shapes && [shapes], limit: 10, ...settingsOf(MATCH_RULES, values) } };
}

/** @param {Values} values */
function spoilRequest(values) {
  const { shapes = /[/\\]/.test(values.text) ? "triangles" : "squares" } = settingsOf(MATCH_TASK, values);
  return { solve: { figure: values.text, spoil: [shapes] } };
}

/** @type {(side: number) => string} */
const squareOf = (side) => Array(side + 1).fill(`*${"---*".repeat(side)}`).join(`\n|${"   |".repeat(side)}\n`);

/** @type {Kind} */
export const MATCHSTICK = {
  name: "matchstick",
  title: "Matchsticks",
  help: [
    "Click between two points to lay a match, and again to take it away. The text is the same figure.",
    "Leave shapes finds the ways to remove, move or add so many matches that just so many shapes are left, of all sizes together.",
    "Spoil all finds the fewest matches to remove so that none of the shapes is left, and proves it.",
  ],
  examples: {
    "Remove 4, leave 5 squares": { text: squareOf(3), matches: "4", number: "5", shapes: "squares" },
    "Move 3, leave 3 squares": { text: squareOf(2), change: "move", matches: "3", number: "3", shapes: "squares", equal: "1" },
    "A triangle": { text: "    *\n   / \\\n  *---*\n / \\ / \\\n*---*---*", matches: "2", number: "2", shapes: "triangles" },
    "An empty table": { text: "" },
  },
  fields: [...MATCH_TASK, ...MATCH_RULES],
  needsFields: true,
  editor: figureEditor,
  asks: {
    leave: { label: "Leave shapes", request: leaveRequest },
    spoil: { label: "Spoil all", request: spoilRequest },
  },
};
