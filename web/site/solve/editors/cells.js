// A group of things to click, as one stop for the Tab key. The arrows move within it.

/** @type {Record<string, number[] | undefined>} */
const WAYS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/** @param {Element} cell */
function middleOf(cell) {
  const { left, top, width, height } = cell.getBoundingClientRect();
  return [left + width / 2, top + height / 2];
}

/** @type {(group: HTMLElement) => HTMLElement[]} */
const cellsOf = (group) => [.../** @type {NodeListOf<HTMLElement>} */ (group.querySelectorAll("[data-place]"))];

/** @type {(group: HTMLElement) => HTMLElement} */
export function withArrows(group) {
  group.addEventListener("keydown", (event) => {
    const [way, from] = [WAYS[event.key], middleOf(/** @type {Element} */ (event.target))];
    if (!way || event.altKey) return;
    event.preventDefault();
    const ahead = cellsOf(group).flatMap((cell) => {
      const [x, y] = middleOf(cell).map((along, axis) => along - from[axis]);
      const [forward, aside] = [x * way[0] + y * way[1], Math.abs(x * way[1] + y * way[0])];
      return forward > 1 ? [{ cell, distance: forward + 0.9 * aside + aside ** 2 / 1000 }] : [];
    });
    ahead.sort((a, b) => a.distance - b.distance)[0]?.cell.focus();
  });
  group.addEventListener("focusin", ({ target }) => cellsOf(group).forEach((cell) => (cell.tabIndex = cell === target ? 0 : -1)));
  return group;
}

/**
 * Gives the group other children. The focus goes to the cell that has the same `data-place`.
 * @param {HTMLElement} group
 * @param {Node[]} children
 */
export function redrawCells(group, children) {
  const hadFocus = group.contains(document.activeElement);
  const place = cellsOf(group).find((cell) => cell.tabIndex === 0)?.dataset.place;
  group.replaceChildren(...children);
  const cells = cellsOf(group);
  const stop = cells.find((cell) => cell.dataset.place === place) ?? cells[0];
  for (const cell of cells) cell.tabIndex = cell === stop ? 0 : -1;
  if (hadFocus) stop?.focus({ preventScroll: true });
}

/** @type {<Cell extends HTMLElement>(cell: Cell, ...place: number[]) => Cell} */
export function placed(cell, ...place) {
  cell.dataset.place = place.join();
  return cell;
}
