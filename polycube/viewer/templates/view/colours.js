// A colour for each piece, so that pieces that touch can be told apart.

import { add } from "./vector.js";

/** @import { Piece } from "./scene.js" */
/** @import { Cell } from "./target.js" */

/** Colours this far apart in red, green and blue differ at a glance, in light and in shade. */
const CLEARLY = 80;

/**
 * While there are enough colours, they are those of the terminal and the SVG. Past that, each piece
 * takes the least used of those that differ clearly from its neighbours', or else the most different.
 * @param {Piece[]} pieces
 * @param {Map<Cell, number>} owners
 * @param {number[][]} paints
 * @returns {number[][]}
 */
export function paintsFor(pieces, owners, paints) {
  if (pieces.length <= paints.length) return paints.slice(0, pieces.length);
  const touching = pieces.map(({ cells }) => new Set(cells.flatMap(({ beside }) => beside.flatMap((cell) => (cell && owners.get(cell)) ?? []))));
  const uses = paints.map(() => 0);
  /** @type {number[][]} */
  const colours = [];
  for (const piece of [...pieces.keys()].sort((a, b) => touching[b].size - touching[a].size)) {
    const near = [...touching[piece]].map((other) => colours[other]).filter(Boolean);
    const contrast = paints.map((paint) => near.reduce((least, other) => Math.min(least, Math.hypot(...add(paint, other, -1))), CLEARLY));
    const [best] = [...paints.keys()].sort((a, b) => contrast[b] - contrast[a] || uses[a] - uses[b]);
    colours[piece] = paints[best];
    uses[best] += 1;
  }
  return colours;
}
