// A Sudoku grid to type into. The library reads the text, and draws any marks that it has.

import { Searcher } from "../../../../latin-box/templates/solver.js";
import { fill, made, pictureAddress, range, say } from "../dom.js";
import { solverOf } from "../solvers.js";
import { placed, redrawCells, withArrows } from "./cells.js";

/** @import { Shown } from "../../../../latin-box/templates/solver.js" */
/** @import { Edit, Editor, Values } from "../fields.js" */
/** @typedef {{box: number[], cells: string[], rest: string}} Reading `rest` states the rules */

const SYMBOLS = "123456789ABCDEFGHIJKLMNOP";
const gridReader = new Searcher();

/** @type {(box: string) => number[]} */
const sidesOf = (box) => box.split("x").map(Number);

/** Nothing, unless it is one puzzle that can be written back whole. @type {(entries: Shown[]) => Reading | undefined} */
function readingOf(entries) {
  const { converted, cells, box } = entries[0]?.json ?? {};
  const line = converted?.slice(0, cells.length);
  return entries.length === 1 && line && !/\s/.test(line) ? { box: sidesOf(box), cells: [...line], rest: converted.slice(cells.length) } : undefined;
}

/** @type {(reading: Reading) => string} */
function textOf({ box: [rows, columns], cells, rest }) {
  const side = rows * columns;
  return rest ? cells.join("") + rest : range(side).map((row) => cells.slice(row * side, (row + 1) * side).join("")).join("\n");
}

/** @type {(edit: Edit, requestFor: (values: Values) => object) => Editor} */
export function gridEditor(edit, requestFor) {
  const grid = withArrows(made("div", { className: "grid", role: "group", ariaLabel: "Grid" }));
  const [marks, rules] = [made("img", { alt: "The puzzle with its marks", hidden: true }), made("p", {})];
  /** @type {{values: Values, request: string, written?: string, reading?: Reading}} */
  const known = { values: {}, request: "" };

  /** @type {(cell: number, typed: string) => void} */
  function enter(cell, typed) {
    const { reading, values } = known;
    if (!reading) return;
    const symbol = typed.toUpperCase();
    const isSymbol = symbol !== "" && SYMBOLS.slice(0, reading.box[0] * reading.box[1]).includes(symbol);
    if (!isSymbol && !". 0".includes(symbol)) return show();
    known.reading = { ...reading, cells: reading.cells.with(cell, isSymbol ? symbol : ".") };
    known.written = textOf(known.reading);
    // A link or a text in another form stays among the puzzles that were typed before.
    if (values.text !== textOf(reading)) edit({ ...values, box: reading.box.join("x").replace("3x3", ""), text: known.written }, true);
    edit({ text: known.written });
    show();
    if (typed) /** @type {HTMLElement | undefined} */ (grid.children[cell + 1])?.focus();
  }

  /** @type {(cell: number, box: number[]) => HTMLElement} */
  function cellInput(cell, [rows, columns]) {
    const [row, column] = [Math.floor(cell / (rows * columns)), cell % (rows * columns)];
    const className = `${row % rows === 0 && rows > 1 ? "top" : ""} ${column % columns === 0 ? "left" : ""}`;
    const input = made("input", { className, name: `r${row + 1}c${column + 1}`, ariaLabel: `Row ${row + 1}, column ${column + 1}`, inputMode: rows * columns > 9 ? "text" : "numeric" });
    input.addEventListener("input", (event) => enter(cell, (/** @type {InputEvent} */ (event).data ?? input.value).slice(-1)));
    input.addEventListener("focus", () => input.select());
    return placed(input, row, column);
  }

  function show() {
    const { box, cells } = known.reading ?? {};
    grid.hidden = !cells;
    if (!box || !cells) return;
    if (grid.dataset.box !== box.join()) {
      grid.dataset.box = box.join();
      grid.style.setProperty("--side", `${box[0] * box[1]}`);
      redrawCells(grid, cells.map((_, cell) => cellInput(cell, box)));
    }
    grid.querySelectorAll("input").forEach((input, cell) => fill(input, cells[cell].replace(".", "")));
  }

  /** @param {Shown[]} entries */
  function take(entries) {
    const box = sidesOf(known.values.box || "3x3");
    const blank = () => ({ box, cells: Array((box[0] * box[1]) ** 2).fill("."), rest: "" });
    const [{ json, picture = "" } = { json: {} }] = entries;
    known.reading = known.values.text.trim() ? readingOf(entries) : blank();
    marks.hidden = !picture || Boolean(known.reading && !known.reading.rest);
    if (!marks.hidden) marks.src = pictureAddress(picture);
    say(rules, marks.hidden ? "" : json.rules.join(" "));
    grid.inert = false;
    show();
  }

  /** @param {string} request */
  async function read(request) {
    const module = await solverOf("sudoku").catch(() => undefined);
    /** @type {Shown[]} */
    const entries = [];
    if (!module || request !== known.request) return;
    gridReader.ask(module, JSON.parse(request), {
      isForReading: true,
      hear({ entry, report, error }) {
        if (entry) entries.push(entry);
        if (entries.length > 1) gridReader.drop();
        if ((report || error || entries.length > 1) && request === known.request) take(entries);
      },
    });
  }

  return {
    node: made("div", { className: "sudoku" }, grid, marks, rules),
    draw(values, shown) {
      const request = JSON.stringify(requestFor(values));
      known.values = values;
      if (request !== known.request) {
        // Until another text is read, the cells are those of the old one.
        grid.inert = values.text !== known.written;
        known.request = request;
        read(request);
      }
      const named = shown.flatMap(({ json }) => json.hint?.cells ?? []);
      for (const input of grid.querySelectorAll("input")) input.classList.toggle("named", named.includes(input.name));
    },
  };
}
