// Gravity: which side of a puzzle can lie on the table, and what holds each piece up.

import { AXES, TOLERANCE, add, cross, dot, keyOf, mean, normalised, scaled } from "./vector.js";

/** @import { Scene } from "./scene.js" */
/** @import { Cell, Target } from "./target.js" */
/** @import { Vector } from "./vector.js" */
/**
 * Where a piece lies on another, or on the `TABLE`. Seen from above, `bearings` are the angles of the
 * points of contact about the piece's centre of mass.
 * @typedef {{on: number, bearings: number[]}} Contact
 */

export const TABLE = -1;
/** As puzzles are drawn: the first layer on top. */
const AS_DRAWN = AXES[2];

/**
 * Two level directions and `down`. They are right-handed, so no piece is shown as its mirror image.
 * @param {Vector} down
 * @returns {Vector[]}
 */
export function tableFrame(down) {
  const axis = Math.abs(down[0]) > 0.9 ? AXES[1] : AXES[0];
  const east = normalised(add(axis, down, -dot(axis, down)));
  return [east, cross(down, east), down];
}

/**
 * The directions in which the grid has flat sides. Those of balls are at the corners of the solid around one.
 * @param {Target} target
 * @returns {Vector[]}
 */
export function directionsOf({ solids, round }) {
  const own = solids.flat().flatMap(({ corners, normal }) => (round ? corners.map(normalised) : [normal]));
  const all = [AS_DRAWN, ...own].flatMap((way) => [way, scaled(way, -1)]);
  return [...new Map(all.map((way) => [keyOf(way), way])).values()];
}

/**
 * How far a cell reaches along `down`.
 * @param {Cell} cell
 * @param {Vector} down
 * @param {boolean} round
 * @returns {number}
 */
export const depthOf = ({ centre, faces }, down, round) =>
  dot(centre, down) + (round ? 0.5 : Math.max(...faces.flatMap(({ corners }) => corners.map((corner) => dot(corner, down)))));

/**
 * The cells that lie flat on the table, each with its points of contact.
 * @param {Cell[]} cells
 * @param {Vector} down
 * @param {boolean} round
 * @returns {Map<Cell, Vector[]>}
 */
function baseOf(cells, down, round) {
  const depths = cells.map((cell) => depthOf(cell, down, round));
  const floor = depths.reduce((a, b) => Math.max(a, b), -Infinity);
  const base = new Map();
  for (const cell of cells.filter((_, index) => depths[index] > floor - TOLERANCE)) {
    const points = round ? [down] : cell.faces.find(({ normal }) => dot(normal, down) > 1 - TOLERANCE)?.corners;
    if (points) base.set(cell, points.map((point) => add(point, cell.centre)));
  }
  return base;
}

/**
 * The ways down that are worth trying, the best first. A box lies on its most closed side. Anything
 * else stays as it was drawn, unless another side is more than twice as broad.
 * @param {Scene} scene
 * @returns {Vector[]}
 */
export function waysDown({ target, pieces, container }) {
  if (target.flat) return [AS_DRAWN];
  const cells = pieces[container]?.cells ?? target.cells;
  const sides = directionsOf(target).map((down) => ({ down, size: baseOf(cells, down, target.round).size }));
  const broadest = Math.max(...sides.map(({ size }) => size));
  const broad = sides.filter(({ size }) => size >= (pieces[container] ? broadest : broadest / 2));
  const rank = (/** @type {typeof sides[0]} */ side) => (side === sides[0] ? broadest + 1 : side.size);
  return broad.sort((a, b) => rank(b) - rank(a)).map(({ down }) => down);
}

/**
 * @param {Scene} scene
 * @param {Vector} down
 * @returns {Contact[][]} those of each piece
 */
export function contactsOf({ target: { round }, pieces, owners }, down) {
  const [east, south] = tableFrame(down);
  const base = baseOf([...owners.keys()], down, round);
  return pieces.map(({ cells }, piece) => {
    const mass = mean(cells.map(({ centre }) => centre));
    /** @type {(point: Vector) => number[]} */
    const bearing = (point) => {
      const [x, y] = [east, south].map((way) => dot(add(point, mass, -1), way));
      if (Math.hypot(x, y) > TOLERANCE) return [Math.atan2(y, x)];
      return round ? [0, Math.PI] : [];
    };
    return cells.flatMap((cell) => {
      const contacts = base.has(cell) ? [{ on: TABLE, points: base.get(cell) ?? [] }] : [];
      for (const [side, { corners, normal }] of cell.faces.entries()) {
        const below = cell.beside[side];
        const on = below && owners.get(below);
        if (on === undefined || on === piece || dot(normal, down) < TOLERANCE) continue;
        contacts.push({ on, points: (round ? [scaled(normal, 0.5)] : corners).map((point) => add(point, cell.centre)) });
      }
      return contacts.map(({ on, points }) => ({ on, bearings: points.flatMap(bearing) }));
    });
  });
}

/**
 * Whether these contacts lie all around the centre of mass. On the very edge a block would tip, but
 * a row of balls lies still.
 * @param {Contact[]} contacts
 * @param {boolean} round
 * @returns {boolean}
 */
export function isBalanced(contacts, round) {
  const bearings = contacts.flatMap((contact) => contact.bearings).sort((a, b) => a - b);
  const widest = Math.PI + (round ? TOLERANCE : -TOLERANCE);
  return bearings.length > 0 && bearings.every((bearing, index) => (bearings[index + 1] ?? bearings[0] + 2 * Math.PI) - bearing < widest);
}
