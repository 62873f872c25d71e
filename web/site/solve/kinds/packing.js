// Packing: the requests of `polycube view`, `count`, `disassemble` and `export`.

import { shapeEditor } from "../editors/shapes.js";
import { limitField, settingsOf } from "../fields.js";

/** @import { Field, Kind, Values } from "../fields.js" */

/** @type {Record<string, Field>} */
const PACKING_FIELDS = {
  turns: { name: "turns", label: "Pieces may also turn to come out", isFlag: true },
  untested: { name: "no_moves", label: "Solve without taking apart", isFlag: true },
  raw: { name: "raw", label: "Count without regard to symmetry", isFlag: true },
  limit: limitField(250),
  problem: { name: "problem", label: "Problem of an .xmpuzzle to open", within: [1, 9999], hint: "1" },
};

/** @type {(values: Values, ...names: string[]) => object} */
const packingPuzzle = (values, ...names) => ({ puzzle: values.text, ...settingsOf(names.map((name) => PACKING_FIELDS[name]), values) });

/** @type {(drawings: Record<string, string>) => string} */
const drawnPieces = (drawings) => Object.entries(drawings).map(([name, rows]) => `\npiece ${name}\n${rows.replaceAll("/", "\n")}\n`).join("");
const SOMA = { V: "##/#.", L: "###/#..", T: "###/.#.", Z: "##./.##", A: "## | #./.. | #.", B: "## | #./.# | ..", P: "## | #./#. | .." };

/** @type {Kind} */
export const PACKING = {
  name: "packing",
  title: "Packing",
  help: [
    "Fill a target with pieces. Choose the target or a piece, and click its cells, layer by layer. Or open a text file, or an .xmpuzzle of BurrTools.",
    "The text is the same puzzle: # is a cell, a dot a gap, + a cell of the target that may stay empty, and | stands between layers. “pieces pentominoes” gives a whole set.",
    "Solve shows the solutions in 3-D, step by step. Take apart tests every assembly, and lists the moves of the hardest.",
  ],
  examples: {
    "Soma cube": { text: `puzzle Soma cube\n\ntarget 3x3x3\n${drawnPieces(SOMA)}` },
    "A new puzzle": { text: "target 3x3x3\n\npiece A\n#.. | ...\n... | ...\n... | ...\n" },
    "Pentominoes in 3×20": { text: "puzzle Pentominoes\n\ntarget 20x3\n\npieces pentominoes\n" },
    "Dominoes on a chessboard": { text: "puzzle Dominoes\n\ntarget 8x8\n\npiece domino copies any\n##\n" },
    "A box with three holes": { text: "puzzle Slothouber-Graatsma\n\ntarget 3x3x3 optional\n\npiece block copies 6\n##\n##\n" },
  },
  fields: Object.values(PACKING_FIELDS),
  editor: shapeEditor,
  convert: (puzzle, values) => ({ export: { ...packingPuzzle(values, "problem"), puzzle, format: "text" } }),
  asks: {
    solve: { label: "Solve", request: (values) => ({ view: { limit: 250, ...packingPuzzle(values, "turns", "untested", "limit"), output: "puzzle.html" } }) },
    count: { label: "Count", request: (values) => ({ count: packingPuzzle(values, "raw") }) },
    apart: { label: "Take apart", request: (values) => ({ disassemble: { ...packingPuzzle(values, "turns"), moves: true, keep: 3 } }) },
    "save-text": { label: "Save text", request: (values) => ({ export: { ...packingPuzzle(values), output: "puzzle.txt" } }) },
    "save-xmpuzzle": { label: "Save .xmpuzzle", request: (values) => ({ export: { ...packingPuzzle(values), output: "puzzle.xmpuzzle" } }) },
  },
};
