// Laying a figure of matches by clicking. Places are the columns and lines of its text, in which a
// level match spans four columns, and any other two lines.

import { made, range } from "../dom.js";
import { placed, redrawCells, withArrows } from "./cells.js";

/** @import { Edit, Editor } from "../fields.js" */
/** @typedef {{x: number, y: number, across: number, down: number, mark: string}} Stick it goes from its first point so far across and down */

/** In matches: the least and the most that the table has each way. */
const [SMALLEST_TABLE, LARGEST_TABLE] = [5, 15];
const LEVEL = { across: 4, down: 0, mark: "-" };
const STICK_WAYS = {
  squares: [LEVEL, { across: 0, down: 2, mark: "|" }],
  triangles: [LEVEL, { across: -2, down: 2, mark: "/" }, { across: 2, down: 2, mark: "\\" }],
};
/** @type {Record<string, string>} */
const STICK_WORDS = { "-": "right", "|": "down", "/": "down left", "\\": "down right" };
/** In rem: a column of the text, and a line on each grid. */
const COLUMN = 0.875;
const LINE = { squares: 2 * COLUMN, triangles: Math.sqrt(3) * COLUMN };

/** @type {(sticks: Stick[]) => string} */
function drawingOf(sticks) {
  /** @type {string[][]} */
  const page = [];
  for (const { x, y, across, down, mark } of sticks) {
    const steps = down || across;
    for (const step of range(steps + 1)) (page[y + (down * step) / steps] ??= [])[x + (across * step) / steps] = step % steps ? mark : "*";
  }
  return Array.from(page, (line = []) => Array.from(line, (letter = " ") => letter).join("")).join("\n");
}

/**
 * Every place for a match on a table with room around the drawing.
 * @param {string[]} lines
 * @param {keyof typeof STICK_WAYS} grid
 */
function tableOf(lines, grid) {
  const side = (/** @type {number} */ matches) => Math.min(LARGEST_TABLE, Math.max(SMALLEST_TABLE, Math.ceil(matches) + 1));
  const [width, height] = [4 * side((lines.reduce((most, line) => Math.max(most, line.length), 0) - 1) / 4), 2 * side((lines.length - 1) / 2)];
  const top = Math.max(0, lines.findIndex((line) => line.includes("*")));
  const stagger = Math.max(0, lines[top].indexOf("*")) + top;
  /** @type {(x: number, y: number) => boolean} */
  const isPoint = (x, y) => x >= 0 && x <= width && y <= height && y % 2 === 0 && (grid === "squares" ? x : x + y + 4 - (stagger % 4)) % 4 === 0;
  const points = range(height + 1).flatMap((y) => range(width + 1).flatMap((x) => (isPoint(x, y) ? [{ x, y }] : [])));
  const sticks = points.flatMap((point) => STICK_WAYS[grid].map((way) => ({ ...point, ...way })));
  return { width, height, sticks: sticks.filter(({ x, y, across, down }) => isPoint(x + across, y + down)) };
}

/** @type {(edit: Edit) => Editor} */
export function figureEditor(edit) {
  const grids = made("select", { id: "figure-grid", onchange: () => edit({ text: "" }, true) }, ...Object.keys(STICK_WAYS).map((name) => made("option", {}, name)));
  const table = withArrows(made("div", { className: "table", role: "group", ariaLabel: "Matches" }));
  const excuse = made("p", {}, "This drawing can be changed only in the text.");
  return {
    node: made("div", { className: "figure" }, made("label", {}, "A new figure on a grid of", grids), made("div", { className: "scroll" }, table), excuse),
    draw({ text }) {
      const all = text.trimEnd().split("\n");
      const remarks = all.filter((line) => line.startsWith("#"));
      const lines = all.filter((line) => !line.startsWith("#")).map((line) => line.trimEnd().replace(/[+oO.•·]/g, "*"));
      if (lines.length === 0) lines.push("");
      if (lines.some((line) => /[|/\\]/.test(line))) grids.value = lines.some((line) => line.includes("|")) ? "squares" : "triangles";
      const grid = /** @type {keyof typeof STICK_WAYS} */ (grids.value);
      const { width, height, sticks } = tableOf(lines, grid);
      const laid = sticks.filter(({ x, y, across, down, mark }) => lines[y + down / 2]?.[x + across / 2] === mark);
      // A click writes the whole drawing anew, which must lose nothing.
      excuse.hidden = drawingOf(laid) === lines.join("\n");
      table.hidden = !excuse.hidden;
      Object.assign(table.style, { width: `${width * COLUMN}rem`, height: `${height * LINE[grid]}rem` });
      redrawCells(table, sticks.map((stick) => {
        const { x, y, across, down, mark } = stick;
        const isLaid = laid.includes(stick);
        const onclick = () => edit({ text: [...remarks, drawingOf(isLaid ? laid.filter((other) => other !== stick) : [...laid, stick])].join("\n") });
        const ariaLabel = `Row ${y / 2 + 1}, point ${Math.floor(x / 4) + 1}, ${STICK_WORDS[mark]}`;
        const button = made("button", { type: "button", ariaLabel, ariaPressed: String(isLaid), onclick });
        const [left, top] = [(x + across / 2) * COLUMN, (y + down / 2) * LINE[grid]];
        Object.assign(button.style, { left: `${left}rem`, top: `${top}rem`, rotate: `${Math.atan2(down * LINE[grid], across * COLUMN)}rad` });
        return placed(button, x + across / 2, y + down / 2);
      }));
    },
  };
}
