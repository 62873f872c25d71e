// The puzzle of this page. A kind of block is colour × order + number, and a board lists the kinds
// in its squares in reading order. Boards are never changed, only replaced.

/**
 * @typedef {number[]} Board
 * @typedef {"row" | "column"} Direction
 * @typedef {{description: string, isMirror: boolean, images: number[]}} Symmetry
 * @typedef {object} Puzzle
 * @property {number} order
 * @property {string} box as the solver reads it
 * @property {{name: string, label: string, fill: string, ink: string}[]} colours
 * @property {number[]} counts how many the box has of each kind
 * @property {Symmetry[]} symmetries those that leave the given blocks as they are
 * @property {Board} start the given blocks
 * @property {Board | null} finished a way to finish them, if one was found
 * @property {boolean} isDead whether there is proved to be none
 */

export const EMPTY = -1;

/** @type {Puzzle} */
export const puzzle = JSON.parse(document.getElementById("puzzle")?.textContent ?? "");
export const { order } = puzzle;

/** @param {number} length */
export const range = (length) => Array.from({ length }, (_, index) => index);
/** The row of a square, or the colour of a kind. @param {number} index */
export const major = (index) => Math.floor(index / order);
/** The column of a square, or the number of a kind. @param {number} index */
export const minor = (index) => index % order;
/** @type {(direction: Direction, square: number) => number} */
export const lineOf = (direction, square) => (direction === "row" ? major(square) : minor(square));

/** @param {number} kind */
export const kindName = (kind) => `${puzzle.colours[major(kind)].name} ${minor(kind) + 1}`;
/** @param {number} square */
export const squareName = (square) => `row ${major(square) + 1}, column ${minor(square) + 1}`;
/** @param {number} square */
export const isGiven = (square) => puzzle.start[square] !== EMPTY;
/** @param {Board} board */
export const vacancies = (board) => board.filter((kind) => kind === EMPTY).length;
/** Whether `whole` has every block of `part`, in the same place. @type {(whole: Board, part: Board) => boolean} */
export const holds = (whole, part) => part.every((kind, square) => kind === EMPTY || kind === whole[square]);

/**
 * How many of each kind are not on the board.
 * @param {Board} board
 */
export function stockOf(board) {
  const stock = [...puzzle.counts];
  for (const kind of board) if (kind !== EMPTY) stock[kind] -= 1;
  return stock;
}

/**
 * The board with two rows, or two columns, exchanged.
 * @param {Board} board
 * @param {Direction} direction
 * @param {number} a
 * @param {number} b
 */
export function swapped(board, direction, a, b) {
  const distance = (b - a) * (direction === "row" ? order : 1);
  return board.map((_, square) => {
    const line = lineOf(direction, square);
    return board[square + (line === a ? distance : line === b ? -distance : 0)];
  });
}

/**
 * A board as the solver reads it.
 * @param {Board} board
 */
export function written(board) {
  const words = board.map((kind) => (kind === EMPTY ? "." : `${puzzle.colours[major(kind)].label}${minor(kind) + 1}`));
  return words.map((word, square) => word + (minor(square) === order - 1 ? "\n" : " ")).join("");
}
