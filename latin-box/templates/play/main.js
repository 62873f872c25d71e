// The one state, and all that ties it to the world: the player's input, the worker and the clocks.

import { askFor, calm, chooseColour, chooseKind, chooseSquare, chooseSwap, granted, hintOrFollow } from "./game.js";
import { redo, rename, startAgain, stepped, stop, takeBack, undo, withSolution } from "./game.js";
import { boardOf, isBusy, soughtIn } from "./outlook.js";
import { order, puzzle } from "./puzzle.js";
import { searcher, seek } from "./questions.js";
import { caughtUp, followLink, load, save } from "./saved.js";
import { draw, element, kinds, renamings, squares, swatches } from "./view.js";

/** @import { Game } from "./game.js" */
/** @import { Board } from "./puzzle.js" */
/** @typedef {(game: Game) => Game} Action */

/** In milliseconds. After this long a hint makes do with what is known, so that it comes within a second. */
const PATIENCE = 700;
/** A search that has run this long seldom ends soon, and would drain a battery. */
const LONGEST_SEARCH = 30_000;
/** Slow enough for the eye to follow. */
const STEP = 250;

let state = load();
/** What the worker has. @type {{sought?: string, board?: Board}} */
let searched = {};
/** @type {number[]} */
let searchTimers = [];
/** @type {number | undefined} */
let stepTimer;
/** @type {HTMLElement | undefined} */
let lastClicked;

/** @param {Action} action */
function act(action) {
  const before = state;
  state = granted(action(caughtUp(state)));
  if (state.boards !== before.boards || state.solutions !== before.solutions) save(state);
  draw(state);
  search(soughtIn(state), boardOf(state));
  window.clearTimeout(stepTimer);
  if (state.replay) stepTimer = window.setTimeout(act, STEP, stepped);
}

/** Has the worker seek this, or nothing. @type {(sought: ReturnType<typeof soughtIn>, board: Board) => void} */
function search(sought, board) {
  if (sought === searched.sought && board === searched.board) return;
  searched = { sought, board };
  searchTimers.forEach(window.clearTimeout);
  if (!sought) return searcher.drop();
  /** @type {(delay: number, phase: Game["search"]) => number} */
  const enter = (delay, phase) => window.setTimeout(() => act((game) => ({ ...game, search: phase })), delay);
  searchTimers = [enter(PATIENCE, "long"), enter(LONGEST_SEARCH, "over")];
  seek(sought, board, ({ solution, failure }) =>
    act((game) => {
      if (failure) return { ...game, search: "over", remark: `The reason: ${failure}` };
      const next = solution ? withSolution(game, solution) : { ...game, deadEnds: [...game.deadEnds, board] };
      return { ...next, search: "new", mended: sought === "nearest" ? board : undefined };
    }),
  );
}

/** @type {Record<string, Action>} */
const BUTTONS = {
  undo,
  redo,
  stop,
  again: startAgain,
  hint: hintOrFollow,
  lay: (game) => askFor(game, "colour"),
  quickly: (game) => askFor(game, "quickly"),
  slowly: (game) => askFor(game, "slowly"),
  "swap-rows": (game) => chooseSwap(game, "row"),
  "swap-columns": (game) => chooseSwap(game, "column"),
};
/** @type {Record<string, Action | undefined>} */
const KEYS = {
  escape: (game) => (isBusy(game) && !game.hand ? stop(game) : calm(game)),
  u: undo,
  "ctrl+z": undo,
  r: redo,
  "ctrl+y": redo,
  "ctrl+shift+z": redo,
  h: hintOrFollow,
};
/** @type {Record<string, number | undefined>} */
const ARROWS = { ArrowUp: -order, ArrowDown: order, ArrowLeft: -1, ArrowRight: 1 };

/**
 * Makes a group of blocks answer to clicks and arrows.
 * @param {HTMLElement[]} group
 * @param {(game: Game, index: number) => Game} choose
 */
function listen(group, choose) {
  group.forEach((button, index) => {
    button.addEventListener("click", ({ detail }) => {
      // The second click of a double click would take back the first.
      if (detail !== 2 || button !== lastClicked) act((game) => choose(game, index));
      lastClicked = button;
    });
    button.addEventListener("keydown", (event) => {
      const distance = ARROWS[event.key];
      if (!distance || event.altKey) return;
      event.preventDefault();
      group[index + distance]?.focus();
      draw(state);
    });
  });
}

listen(squares, chooseSquare);
listen(kinds, chooseKind);
listen(swatches, chooseColour);
for (const [id, action] of Object.entries(BUTTONS)) element(id).addEventListener("click", () => act(action));
renamings.forEach((button, index) => button.addEventListener("click", () => act((game) => rename(game, puzzle.symmetries[index]))));
document.addEventListener("keydown", (event) => {
  const control = event.ctrlKey || event.metaKey ? `ctrl+${event.shiftKey ? "shift+" : ""}` : "";
  const key = `${control}${event.altKey ? "alt+" : ""}${event.key.toLowerCase()}`;
  const square = squares.findIndex((button) => button === event.target);
  const action = square >= 0 && ["delete", "backspace"].includes(key) ? (/** @type {Game} */ game) => takeBack(game, square) : KEYS[key];
  if (action) act(action);
});
window.addEventListener("hashchange", () => act(followLink));
for (const type of ["focus", "pageshow"]) window.addEventListener(type, () => act((game) => game));

save(state);
act((game) => game);
