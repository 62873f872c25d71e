// What follows from the state of the game: whether the board can be finished, the hint, and the
// words for both. A board can be finished if a solution that the solver has found holds it.

import { EMPTY, holds, kindName, order, puzzle, range, squareName, vacancies } from "./puzzle.js";
import { faultsOf } from "./questions.js";

/** @import { Game } from "./game.js" */
/** @import { Board } from "./puzzle.js" */
/** @typedef {"fault" | "won" | "alive" | "dead" | "searching" | "unknown"} Standing */
/** @typedef {{squares: number[], kind: number, board: Board}} Hint `kind` goes in `squares`, which gives `board` */

/** More broken rules than this would not fit a phone's screen, and their blocks are marked anyway. */
const MOST_FAULTS_NAMED = 2;

/** @param {Game} game */
export const boardOf = (game) => game.boards[game.boards.length - 1];
/** @param {Game} game */
export const solutionOf = (game) => game.solutions.find((solution) => holds(solution, boardOf(game)));

/**
 * @param {Game} game
 * @returns {Standing}
 */
export function standingOf(game) {
  const board = boardOf(game);
  if (faultsOf(board).length > 0) return "fault";
  if (vacancies(board) === 0) return "won";
  if (solutionOf(game)) return "alive";
  if (game.deadEnds.some((dead) => holds(board, dead))) return "dead";
  return game.search === "over" ? "unknown" : "searching";
}

/**
 * What the solver should be seeking: a way to finish, or for a hint the fewest blocks to take back.
 * @param {Game} game
 * @returns {"finish" | "nearest" | undefined}
 */
export function soughtIn(game) {
  const standing = standingOf(game);
  if (standing === "searching") return "finish";
  const isLost = standing === "dead" || standing === "fault";
  return isLost && game.wish && game.search !== "over" && game.mended !== boardOf(game) ? "nearest" : undefined;
}

/** Whether there is something to stop. @param {Game} game */
export const isBusy = (game) => Boolean(game.replay ?? soughtIn(game));

/**
 * The next block of a solution, or else the blocks that stand in the way of the nearest one known.
 * @param {Game} game
 * @returns {Hint | undefined}
 */
export function hintOf(game) {
  const [board, solution, standing] = [boardOf(game), solutionOf(game), standingOf(game)];
  if (!game.wish || standing === "won" || (soughtIn(game) && game.search === "new")) return undefined;
  if (solution) {
    const square = board.indexOf(EMPTY);
    return { squares: [square], kind: solution[square], board: board.with(square, solution[square]) };
  }
  const inTheWay = game.solutions.map((known) => range(order * order).filter((at) => ![EMPTY, known[at]].includes(board[at])));
  const [squares] = inTheWay.sort((a, b) => a.length - b.length);
  return squares && { squares, kind: EMPTY, board: board.map((kind, at) => (squares.includes(at) ? EMPTY : kind)) };
}

/** @param {Game} game */
function standingInWords(game) {
  const board = boardOf(game);
  switch (standingOf(game)) {
    case "fault": {
      const messages = faultsOf(board).map(({ message }) => message);
      const more = messages.splice(MOST_FAULTS_NAMED).length;
      return `Against the rules: ${messages.join("; ")}${more > 0 ? `; and ${more} more` : ""}.`;
    }
    case "won":
      return "Solved! Every row and column has each colour and each number.";
    case "alive":
      return `${vacancies(board)} to place. The board can be finished.`;
    case "dead":
      if (!game.deadEnds.some((dead) => holds(puzzle.start, dead))) return "Dead end: this board cannot be finished.";
      return vacancies(puzzle.start) === board.length ? "This box has no solution." : "The given blocks cannot be finished.";
    case "searching":
      return game.search === "new" ? `${vacancies(board)} to place.` : "No way to finish is known yet; still searching.";
    case "unknown":
      return "The search ended before it knew whether this board can be finished.";
  }
}

/** @type {(hint: Hint, isFewest: boolean) => string} */
function hintInWords({ squares, kind }, isFewest) {
  if (kind !== EMPTY) return `Hint: choose ${kindName(kind)}, then ${squareName(squares[0])}.`;
  const blocks = squares.length === 1 ? "block" : `${squares.length} blocks`;
  return `Hint: take back the dashed ${blocks}, and it can be finished.${isFewest || squares.length === 1 ? "" : " Fewer may do."}`;
}

/** @param {Game} game */
function handInWords({ hand, ...game }) {
  if (hand?.swap) return `Choose a square in ${hand.line === undefined ? "the first" : "the other"} ${hand.swap}.`;
  if (hand?.from === undefined) return "";
  return `Choose a square for ${kindName(boardOf(game)[hand.from])}, or the box to put it back.`;
}

/** @param {Game} game */
export function statusOf(game) {
  if (game.replay) {
    const { steps, at } = game.replay;
    const lifted = range(at).filter((step) => vacancies(steps[step + 1]) > vacancies(steps[step])).length;
    return `Solving: ${at - lifted} laid, ${lifted} taken back.`;
  }
  const hint = hintOf(game);
  return [standingInWords(game), hint ? hintInWords(hint, game.mended === boardOf(game)) : handInWords(game), game.remark].filter(Boolean).join(" ");
}
