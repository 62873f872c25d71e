// Sudoku: the requests of `sudoku-gen solve`, `count`, `candidates`, `hint`, `rate` and `convert`.

import { gridEditor } from "../editors/grid.js";
import { limitField, settingsOf } from "../fields.js";
import { sentence } from "../wording.js";

/** @import { Shown } from "../../../../latin-box/templates/solver.js" */
/** @import { Ask, Field, Kind, Values } from "../fields.js" */

const BOXES = ["2x2", "1x5", "2x3", "3x2", "1x7", "2x4", "4x2", "2x5", "3x4", "4x4", "5x5"];
/** @type {Field[]} */
const GRID_RULES = [
  { name: "box", label: "Boxes", choices: { "": "3x3", ...Object.fromEntries(BOXES.map((box) => [box, box])) } },
  { name: "variant", label: "Further rules", hint: "diagonal, anti-knight" },
  { name: "ignore_notes", label: "Pass over notes that could be rules", isFlag: true },
];
const GRID_LIMIT = limitField(10);

/** @type {(values: Values) => object} */
function gridPuzzle(values) {
  const { variant, ...settings } = settingsOf(GRID_RULES, values);
  return { file: values.text, variant: variant?.toLowerCase().match(/[^\s,]+/g) ?? [], ...settings };
}

/**
 * These commands answer each puzzle of a file in one terse line, even one that they cannot read.
 * @param {string} label
 * @param {(values: Values) => object} request
 * @param {(entry: Shown & {text: string}) => Partial<Shown>} reworded
 * @returns {Ask}
 */
function gridAsk(label, request, reworded) {
  /** @type {Ask["relay"]} */
  const relay = (told, { entries }, values) => {
    const { entry, report } = told;
    if (entry?.json.status === "malformed") return { error: { source: "<text>", line: entry.json.line, message: entry.json.error.replace(/^line \d+: /, "") } };
    if (entry) return { entry: { ...entry, ...(entry.json.hint ? hinted(entry) : reworded({ text: "", ...entry })) } };
    const isWrong = report && entries.length === 1 && entries[0].json.status === "no_solution" && !("hint" in entries[0].json);
    return isWrong ? { request: { hint: gridPuzzle(values) } } : told;
  };
  return { label, request, relay };
}

/** The picture has the candidates that the text would list. @type {(entry: Shown) => Partial<Shown>} */
const hinted = ({ json: { hint }, picture }) => ({ text: hint.text, picture: hint.candidates ? picture : undefined });

/** @type {(entry: Shown & {text: string}) => Partial<Shown>} */
function solved({ json: { status, solutions }, text }) {
  if (solutions.length === 0) return { text: sentence(text.trim()), picture: undefined };
  return { text: [status === "unique" ? "This is the only solution." : "There are several solutions. The picture has one.", ...solutions].join("\n") };
}

/** @type {Kind} */
export const SUDOKU = {
  name: "sudoku",
  title: "Sudoku",
  help: [
    "Type into the grid, or paste a puzzle as text: rows or one line, with a dot or 0 for a blank. A link of f-puzzles brings its cages, thermometers and other marks along.",
    "Candidates are the digits that some solution has in each cell. Hint gives the easiest way to the next digit. If there is no solution, the clues that could be wrong are marked.",
  ],
  examples: {
    "A classic": { text: "..27.....\n.....85.3\n9........\n8........\n624..5.7.\n.7......8\n..1.2..6.\n..74..9..\n..83..45." },
    Thermometers: {
      text: "..................3.................\nthermo r6c6 r5c5 r5c6 r4c6 r4c5\nthermo r1c2 r2c1 r3c2\nthermo r1c3 r1c4 r1c5 r2c6 r1c6\nthermo r2c4 r3c5 r3c4 r2c3\nthermo r4c3 r5c4 r6c5",
      box: "2x3",
    },
    "An empty grid": { text: "" },
  },
  fields: [...GRID_RULES, GRID_LIMIT],
  entries: "both",
  editor: (edit) => gridEditor(edit, (values) => ({ convert: gridPuzzle(values) })),
  asks: {
    solve: gridAsk("Solve", (values) => ({ solve: { limit: 10, ...gridPuzzle(values), ...settingsOf([GRID_LIMIT], values) } }), solved),
    count: gridAsk("Count", (values) => ({ count: gridPuzzle(values) }), ({ text }) => ({ text: `Solutions: ${text}`, picture: undefined })),
    candidates: gridAsk("Candidates", (values) => ({ candidates: gridPuzzle(values) }), () => ({})),
    hint: gridAsk("Hint", (values) => ({ hint: gridPuzzle(values) }), ({ text }) => ({ text: sentence(text.trim()), picture: undefined })),
    rate: gridAsk("Rate", (values) => ({ rate: gridPuzzle(values) }), ({ json, text }) => ({ text: json.rating ? `Rating: ${text}` : sentence(text.trim()), picture: undefined })),
  },
};
