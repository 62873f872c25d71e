// Keeping the game. The address holds the position. The moves before it are kept in local storage,
// where all tabs share one game, and with the tab's entry in the history in case storage is refused.

import { NEW_GAME, calm, move } from "./game.js";
import { boardOf } from "./outlook.js";
import { EMPTY, holds, order, puzzle, vacancies } from "./puzzle.js";
import { faultsOf } from "./questions.js";

/** @import { Game } from "./game.js" */
/** @import { Board } from "./puzzle.js" */

/** A block is a letter for its colour and a digit for its number, such as `a1`; an empty square is `-`. */
const BLOCKS = puzzle.counts.map((_, kind) => (10 + Math.floor(kind / order)).toString(36) + ((kind % order) + 1).toString(36));

/** @param {Board} board */
const encoded = (board) => board.map((kind) => BLOCKS[kind] ?? "-").join("");

/**
 * @param {string} text
 * @returns {Board[]} the board, or nothing if this is no position of the page's puzzle
 */
function decoded(text) {
  const board = (text.match(/-|../g) ?? []).map((word) => BLOCKS.indexOf(word));
  const isOurs = board.every((kind) => kind === EMPTY || puzzle.counts[kind] > 0) && holds(board, puzzle.start);
  return isOurs && board.length === order * order && encoded(board) === text ? [board] : [];
}

/** All files may share one storage, so the key is the puzzle itself. */
const KEY = `latin-box 1 ${puzzle.box} ${encoded(puzzle.start)}`;

/**
 * A browser may refuse storage, or too many changes of address. The game then goes on without.
 * @template T
 * @param {() => T} action
 */
function attempt(action) {
  try {
    return action();
  } catch {
    return undefined;
  }
}

const stored = () => attempt(() => localStorage.getItem(KEY)) ?? "";
/** What storage held when this tab last looked. */
let lastStored = stored();

/** The given blocks alone need no link, so a bookmark of the fresh page opens the game. @param {Board} board */
const linkTo = (board) => (encoded(board) === encoded(puzzle.start) ? "" : `#${encoded(board)}`);

/** @param {Game} game */
export function save(game) {
  const text = [game.boards, game.solutions].map((boards) => boards.map(encoded).join(" ")).join("\n");
  attempt(() => history.replaceState({ [KEY]: text }, "", location.href.split("#")[0] + linkTo(boardOf(game))));
  attempt(() => localStorage.setItem(KEY, text));
  lastStored = stored();
}

/** The game with the moves and solutions of a saved one, if the text holds one. @type {(game: Game, text: string) => Game} */
function restored(game, text) {
  const [boards, found = []] = text.split("\n").map((line) => line.split(" ").flatMap(decoded));
  if (boards.length === 0) return game;
  const solutions = found.filter((board) => vacancies(board) === 0 && faultsOf(board).length === 0);
  return { ...calm(game), boards, undone: [], search: "new", ...(solutions.length > 0 && { solutions }) };
}

/** Takes over what another tab has played, so that this one never writes over it. @type {(game: Game) => Game} */
export function caughtUp(game) {
  const text = stored();
  if (text === lastStored) return game;
  lastStored = text;
  return restored(game, text);
}

/** Goes to the position in the address, as a move that can be undone. @type {(game: Game) => Game} */
export function followLink(game) {
  if (!location.hash) return game;
  const [board] = decoded(location.hash.slice(1));
  if (!board) return { ...game, remark: "The link holds no position of this puzzle." };
  return linkTo(board) ? move(game, board) : game;
}

/** @returns {Game} */
export function load() {
  const ownText = history.state?.[KEY];
  if (typeof ownText !== "string") return followLink(restored(NEW_GAME, lastStored));
  // The tab has been here before, so its address is no link to follow. Undo leads back to its moves.
  const own = restored(NEW_GAME, ownText);
  const shared = restored(own, lastStored);
  const isContinued = shared.boards.some((board) => encoded(board) === encoded(boardOf(own)));
  return isContinued ? shared : { ...shared, boards: [...own.boards, ...shared.boards] };
}
