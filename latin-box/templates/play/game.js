// The state of the game, and what each action makes of it. Nothing here touches the page.

import { boardOf, hintOf, solutionOf, standingOf } from "./outlook.js";
import { EMPTY, holds, isGiven, kindName, lineOf, major, puzzle, stockOf, swapped } from "./puzzle.js";
import { replayOf } from "./questions.js";

/** @import { Board, Direction, Symmetry } from "./puzzle.js" */
/**
 * @typedef {"hint" | "colour" | "quickly" | "slowly"} Wish
 * @typedef {object} Game
 * @property {Board[]} boards the position after each move; the last is the present one
 * @property {Board[]} undone the positions that Redo goes to, the next one last
 * @property {Board[]} solutions that hold the given blocks, the latest first
 * @property {Board[]} deadEnds positions that are proved to have none
 * @property {Board} [mended] a dead end whose nearest solution is among those known
 * @property {"new" | "long" | "over"} search how the search goes, while this position needs one
 * @property {number} [colour] the one whose blocks the player has chosen to see, on a narrow screen
 * @property {{kind?: number, from?: number, swap?: Direction, line?: number}} [hand] the first half
 *   of a move: a block of the box, the square of a block, or a line to swap
 * @property {Wish} [wish] what was asked of the solver
 * @property {{steps: Board[], at: number, solution: Board}} [replay] the slow solver on show
 * @property {string} [remark] about the last action
 */

/** With these, a saved game of order 12 stays under 400 kB, which a browser stores in a moment. */
const MOST_MOVES = 1000;
const MOST_SOLUTIONS = 100;

/** @type {Game} */
export const NEW_GAME = {
  boards: [puzzle.start],
  undone: [],
  solutions: puzzle.finished ? [puzzle.finished] : [],
  deadEnds: puzzle.isDead ? [puzzle.start] : [],
  search: "new",
};

/** With nothing in the hand and nothing asked. @type {(game: Game, remark?: string) => Game} */
export const calm = (game, remark) => ({ ...game, hand: undefined, wish: undefined, replay: undefined, remark });

/** @type {(game: Game, solution: Board) => Game} */
export const withSolution = (game, solution) => ({ ...game, solutions: [solution, ...game.solutions].slice(0, MOST_SOLUTIONS) });

/** One action, and so one undo. @type {(game: Game, board: Board, remark?: string) => Game} */
export function move(game, board, remark) {
  if (board.every((kind, square) => kind === boardOf(game)[square])) return calm(game, remark);
  return { ...calm(game, remark), boards: [...game.boards.slice(-MOST_MOVES), board], undone: [], search: "new" };
}

/** @type {(game: Game) => Game} */
export function undo(game) {
  if (game.boards.length === 1) return calm(game);
  return { ...calm(game), boards: game.boards.slice(0, -1), undone: [...game.undone, boardOf(game)], search: "new" };
}

/** @type {(game: Game) => Game} */
export function redo(game) {
  const board = game.undone.at(-1);
  return board ? { ...move(game, board), undone: game.undone.slice(0, -1) } : calm(game);
}

/** @type {(game: Game) => Game} */
export const startAgain = (game) => move(game, puzzle.start);

/** @param {Game} game */
const refuseGiven = (game) => calm(game, "Given blocks stay where they are.");

/** @type {(game: Game, square: number) => Game} */
export const takeBack = (game, square) => (isGiven(square) ? refuseGiven(game) : move(game, boardOf(game).with(square, EMPTY)));

/**
 * Changes the board by a symmetry of the puzzle, which takes its solution along.
 * @type {(game: Game, change: (board: Board) => Board) => Game}
 */
function transform(game, change) {
  const [board, solution] = [change(boardOf(game)), solutionOf(game)];
  if (!holds(board, puzzle.start)) return refuseGiven(game);
  return move(solution ? withSolution(game, change(solution)) : game, board);
}

/** @type {(game: Game, symmetry: Symmetry) => Game} */
export const rename = (game, { images }) => transform(game, (board) => board.map((kind) => images[kind] ?? EMPTY));

/** @type {(game: Game, swap: Direction) => Game} */
export const chooseSwap = (game, swap) => ({ ...calm(game), hand: game.hand?.swap === swap ? undefined : { swap } });

/** @type {(game: Game, square: number) => Game} */
export function chooseSquare(game, square) {
  const [board, { kind, from, swap, line }] = [boardOf(game), game.hand ?? {}];
  if (swap && line === undefined) return { ...calm(game), hand: { swap, line: lineOf(swap, square) } };
  if (swap && line !== undefined) return transform(game, (each) => swapped(each, swap, line, lineOf(swap, square)));
  if (isGiven(square)) return refuseGiven(game);
  if (from !== undefined) return move(game, board.with(from, board[square]).with(square, board[from]));
  if (kind !== undefined) {
    return move(game, board.with(square, kind), board[square] === EMPTY ? "" : `Put ${kindName(board[square])} back in the box.`);
  }
  if (board[square] === EMPTY) return { ...calm(game, "Choose a block first."), wish: game.wish };
  // A block that is picked up stays on the board until it has somewhere to go.
  return { ...calm(game), wish: hintOf(game)?.kind === EMPTY ? game.wish : undefined, hand: { from: square } };
}

/** The box takes back a block that was picked up from the board. @type {(game: Game, otherwise: Game) => Game} */
function touchBox(game, otherwise) {
  if (game.hand?.from === undefined) return otherwise;
  const next = takeBack(game, game.hand.from);
  // A hint to take back several blocks lasts until the last of them has gone.
  return game.wish && !solutionOf(next) ? { ...next, wish: "hint" } : next;
}

/** @type {(game: Game, colour: number) => Game} */
export const chooseColour = (game, colour) => ({ ...calm(game), wish: game.wish, colour });

/** @type {(game: Game, kind: number) => Game} */
export function chooseKind(game, kind) {
  const isTaken = stockOf(boardOf(game))[kind] > 0 && game.hand?.kind !== kind;
  return touchBox(game, { ...chooseColour(game, major(kind)), hand: isTaken ? { kind } : undefined });
}

/** @type {(game: Game, wish: Wish) => Game} */
export const askFor = (game, wish) => ({
  ...calm(game),
  wish,
  colour: undefined,
  search: standingOf(game) === "searching" ? game.search : "new",
});

/** Asks for a hint, or follows the one on show. @type {(game: Game) => Game} */
export function hintOrFollow(game) {
  const hint = hintOf(game);
  return hint ? move(game, hint.board) : askFor(game, "hint");
}

/** The slow solver's guesses were never moves, so the position that it leaves can be finished. @type {(game: Game) => Game} */
export const stop = (game) => ({ ...calm(game, game.replay && "Stopped."), search: "over" });

/** Does what was asked of the solver, once a solution is known. @type {(game: Game) => Game} */
export function granted(game) {
  if (!game.wish) return game;
  if (standingOf(game) === "won") return calm(game);
  const [board, solution] = [boardOf(game), solutionOf(game)];
  if (!solution) return game;
  switch (game.wish) {
    case "hint":
      return game;
    case "quickly":
      return move(game, solution);
    case "colour": {
      const colour = major(stockOf(board).findIndex((left) => left > 0));
      const laid = board.map((kind, square) => (major(solution[square]) === colour ? solution[square] : kind));
      return move(game, laid, `Laid the rest of ${puzzle.colours[colour].name}.`);
    }
    case "slowly":
      return { ...calm(game), replay: { steps: [board, ...replayOf(board, solution)], at: 0, solution } };
  }
}

/** The slow solver's next step. Only a block of its solution counts as a move. @type {(game: Game) => Game} */
export function stepped(game) {
  if (!game.replay) return game;
  const { steps, at, solution } = game.replay;
  const next = holds(solution, steps[at + 1]) ? move(game, steps[at + 1]) : game;
  return at + 2 < steps.length ? { ...next, replay: { steps, at: at + 1, solution } } : next;
}
