// What the board asks of the library: the requests of `latin-box check`, `solve`, `hint` and `replay`.

import { Searcher, compile, connect } from "../solver.js";
import { EMPTY, order, puzzle, written } from "./puzzle.js";

/** @import { Board } from "./puzzle.js" */
/** @typedef {{message: string, squares: number[]}} Fault */

const module = await compile(document.getElementById("module")?.textContent ?? "");
const askHere = await connect(module);
export const searcher = new Searcher();

/** @param {Board} board */
const posed = (board) => ({ file: puzzle.box, board: written(board) });

/** @type {(rows: ({colour: string, number: number} | null)[][]) => Board} */
const readBoard = (rows) =>
  rows.flat().map((block) => (block ? puzzle.colours.findIndex(({ name }) => name === block.colour) * order + block.number - 1 : EMPTY));

/**
 * @param {object} request one that needs no search
 * @returns {any} its report
 */
function reportOf(request) {
  let json;
  askHere(request, { hear: ({ report }) => (json ??= report?.json) });
  return json;
}

/** @type {WeakMap<Board, Fault[]>} */
const knownFaults = new WeakMap();

/**
 * The rules that a board breaks.
 * @param {Board} board
 * @returns {Fault[]}
 */
export function faultsOf(board) {
  if (!knownFaults.has(board)) {
    /** A board from a link may be refused outright. @type {{message: string, squares: number[][]}[]} */
    const faults = reportOf({ check: posed(board) })?.faults ?? [{ message: "the box lacks these blocks", squares: [] }];
    const square = (/** @type {number[]} */ [row, column]) => (row - 1) * order + column - 1;
    knownFaults.set(board, faults.map(({ message, squares }) => ({ message, squares: squares.map(square) })));
  }
  return knownFaults.get(board) ?? [];
}

/** The boards on the way to a solution. @type {(board: Board, solution: Board) => Board[]} */
export const replayOf = (board, solution) => reportOf({ replay: { ...posed(board), solution: written(solution) } }).steps.map(readBoard);

/**
 * Seeks a solution that holds the board, or the one that is nearest to it. There may be proved to be none.
 * @param {"finish" | "nearest"} sought
 * @param {Board} board
 * @param {(found: {solution?: Board, failure?: string}) => void} receive
 */
export function seek(sought, board, receive) {
  const request = sought === "finish" ? { solve: posed(board) } : { hint: { ...posed(board), given: written(puzzle.start) } };
  searcher.ask(module, request, {
    hear({ report, error }) {
      const rows = report?.json.board ?? report?.json.solution;
      if (rows) receive({ solution: readBoard(rows) });
      else if (report || error) receive({ failure: report?.caveat ?? error?.message });
    },
  });
}
