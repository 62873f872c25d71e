// The page as a picture of the game. Names reach it only as text and attributes.

import { boardOf, hintOf, isBusy, standingOf, statusOf } from "./outlook.js";
import { EMPTY, isGiven, kindName, lineOf, major, minor, order, puzzle, range, squareName, stockOf } from "./puzzle.js";
import { faultsOf } from "./questions.js";

/** @import { Game } from "./game.js" */

/** @param {string} id */
export const element = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @type {(parent: HTMLElement, tag: string, properties: Partial<HTMLElement>) => HTMLElement} */
const add = (parent, tag, properties) => parent.appendChild(Object.assign(document.createElement(tag), properties));

/** @type {(parent: HTMLElement, id: string) => HTMLElement} */
const addBlock = (parent, id) => add(parent, "button", { id, className: "block", tabIndex: -1 });

/** @type {(target: HTMLElement, colour: number, text: string) => HTMLElement} */
function paint(target, colour, text) {
  target.textContent = text;
  target.style.setProperty("--fill", puzzle.colours[colour]?.fill ?? "");
  target.style.setProperty("--ink", puzzle.colours[colour]?.ink ?? "");
  return target;
}

/** @type {(button: HTMLElement, kind: number) => void} */
function paintBlock(button, kind) {
  paint(button, major(kind), kind === EMPTY ? "" : String(minor(kind) + 1));
  button.dataset.label = puzzle.colours[major(kind)]?.label ?? "";
}

/** A colour's label on its paint, and its whole name. @type {(parent: HTMLElement, tag: string, colour: number) => void} */
function addName(parent, tag, colour) {
  const entry = add(parent, tag, { className: "name" });
  paint(add(entry, "span", { className: "chip" }), colour, puzzle.colours[colour].label);
  add(entry, "span", { textContent: puzzle.colours[colour].name });
}

document.body.style.setProperty("--order", String(order));
document.body.style.setProperty("--letters", String(Math.max(...puzzle.colours.map(({ label }) => [...label].length))));
export const squares = range(order * order).map((square) => addBlock(element("board"), `square-${square}`));
export const swatches = puzzle.colours.map(({ name, label }, colour) => {
  addName(element("key"), "li", colour);
  return paint(Object.assign(addBlock(element("colours"), `colour-${colour}`), { ariaLabel: name }), colour, label);
});
const rows = range(order).map((colour) => {
  const row = add(element("box"), "div", {});
  addName(row, "span", colour);
  return row;
});
export const kinds = range(order * order).map((kind) => addBlock(rows[major(kind)], `kind-${kind}`));
export const renamings = puzzle.symmetries.map(({ description, isMirror }) =>
  add(element("symmetries"), "button", { textContent: `${isMirror ? "Mirror" : "Rename"}: ${description}` }),
);
element("renaming").hidden = renamings.length === 0;

/** @type {(target: HTMLElement, classes: Record<string, boolean>) => void} */
const mark = (target, classes) => Object.entries(classes).forEach(([name, isOn]) => target.classList.toggle(name, isOn));

/** A group is one stop for the Tab key: its focused button, or else `usual`. @type {(group: HTMLElement[], usual: number) => void} */
function keepTabStop(group, usual) {
  const stop = group.find((button) => button === document.activeElement) ?? group[usual];
  for (const button of group) button.tabIndex = button === stop ? 0 : -1;
}

/** @param {Game} game */
export function draw(game) {
  const { hand, replay } = game;
  const [position, hint] = [boardOf(game), hintOf(game)];
  const board = replay?.steps[replay.at] ?? position;
  const atFault = faultsOf(board).flatMap((fault) => fault.squares);
  const stock = stockOf(board);
  const hinted = hint?.kind ?? EMPTY;
  const focused = kinds.findIndex((button) => button === document.activeElement);
  const colour = game.colour ?? Math.max(0, major(hinted === EMPTY ? focused : hinted));

  squares.forEach((button, square) => {
    const kind = board[square];
    const marks = {
      given: isGiven(square),
      fault: atFault.includes(square),
      hinted: hint?.squares.includes(square) ?? false,
      guess: kind !== position[square],
    };
    paintBlock(button, kind);
    mark(button, marks);
    const notes = Object.entries(marks).flatMap(([name, isOn]) => (isOn ? name : []));
    button.ariaLabel = `${squareName(square)}: ${[kind === EMPTY ? "empty" : kindName(kind), ...notes].join(", ")}`;
    button.ariaPressed = String(hand?.swap ? lineOf(hand.swap, square) === hand.line : square === hand?.from);
  });
  kinds.forEach((button, kind) => {
    paintBlock(button, puzzle.counts[kind] > 0 ? kind : EMPTY);
    mark(button, { hinted: kind === hinted, spent: stock[kind] <= 0 });
    button.dataset.left = stock[kind] > 1 ? `×${stock[kind]}` : "";
    button.ariaLabel = `${kindName(kind)}: ${Math.max(stock[kind], 0)} left`;
    button.ariaDisabled = String(stock[kind] <= 0 && hand?.from === undefined);
    button.ariaPressed = String(kind === hand?.kind);
  });
  swatches.forEach((button, each) => {
    button.ariaPressed = String(each === colour);
    mark(rows[each], { chosen: each === colour });
  });
  // A narrow screen shows one colour, so the focus goes along with it.
  if (focused >= 0 && kinds[focused].offsetParent === null) kinds[major(hinted) === colour ? hinted : colour * order].focus();
  keepTabStop(squares, hint?.squares[0] ?? Math.max(0, board.indexOf(EMPTY)));
  keepTabStop(swatches, colour);
  keepTabStop(kinds, major(hinted) === colour ? hinted : colour * order);

  const [standing, status] = [standingOf(game), statusOf(game)];
  element("status").dataset.state = replay ? "solving" : standing;
  // A screen reader reads the text each time that it is set.
  if (element("status").textContent !== status) element("status").textContent = status;
  element("hint").textContent = hint ? "Do it" : "Hint";
  element("undo").ariaDisabled = String(game.boards.length === 1);
  element("redo").ariaDisabled = String(game.undone.length === 0);
  element("stop").ariaDisabled = String(!isBusy(game));
  for (const direction of ["row", "column"]) element(`swap-${direction}s`).ariaPressed = String(hand?.swap === direction);
}
