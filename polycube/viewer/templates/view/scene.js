// One assembly: its pieces with their surfaces and colours, and how it stands on the table.

import { paintsFor } from "./colours.js";
import { buildingOrder } from "./order.js";
import { surfaceOf } from "./surface.js";
import { tableFrame } from "./table.js";
import { add, around, between, keyOf, middle } from "./vector.js";

/** @import { Turn } from "./motion.js" */
/** @import { Cell, Target } from "./target.js" */
/** @import { Box, Vector } from "./vector.js" */
/** @typedef {{direction: Vector, ways: string[], distance: number | null}} Slide `direction` is one step, and `ways` name it and its opposite */
/** @typedef {{pieces: number[], part: number[]} & (Slide | {turn: Turn, easing: string})} Move */
/** @typedef {{verdict: string, stuck?: boolean, pieces: {name: string, given?: boolean, cells: number[][]}[], moves: Move[]}} Entry */
/** @typedef {{name: string, given: boolean, cells: Cell[], box: Box}} Piece */

/** A piece around all the others is their box if it has this many times the cells of any of them. */
const BOX_RATIO = 3;
/** The cells between pieces that are pulled apart: enough to see past one to the next. */
const PULLED_GAP = 1.3;

/**
 * Where each piece goes when all are pulled apart: outwards from the middle, and then away from
 * any whose box it still meets, since interlocking pieces can share one middle.
 * @param {Box[]} boxes
 * @returns {Vector[]}
 */
function spread(boxes) {
  const centre = middle(around(boxes));
  const middles = boxes.map(middle);
  const sizes = boxes.map((box) => add(box.high, box.low, -1));
  const places = middles.map((place) => between(centre, place, 1.8));
  const rounds = Math.min(400, 2e6 / boxes.length ** 2);
  for (let round = 1, crowded = true; crowded && round <= rounds; round++) {
    crowded = false;
    for (let a = 0; a < boxes.length; a++) {
      for (let b = 0; b < a; b++) {
        const apart = add(places[a], places[b], -1);
        const depth = Math.min(...apart.map((along, axis) => (sizes[a][axis] + sizes[b][axis]) / 2 + PULLED_GAP - Math.abs(along)));
        if (depth <= 0) continue;
        const way = Math.hypot(...apart) > 0.01 ? apart : [Math.cos(a), Math.sin(a), 0];
        const step = (0.02 + depth / 8) / Math.hypot(...way);
        [places[a], places[b], crowded] = [add(places[a], way, step), add(places[b], way, -step), true];
      }
    }
  }
  return places.map((place, piece) => add(place, middles[piece], -1));
}

/**
 * @param {Piece[]} pieces
 * @returns {number} the piece that the others are packed into, or -1
 */
function containerOf(pieces) {
  const [largest, second] = pieces.toSorted((a, b) => b.cells.length - a.cells.length);
  if (!second || largest.cells.length < BOX_RATIO * second.cells.length) return -1;
  const [own, all] = [largest.box, around(pieces.map(({ box }) => box))].map(({ low, high }) => keyOf([...low, ...high]));
  return own === all ? pieces.indexOf(largest) : -1;
}

export class Scene {
  /**
   * @param {Entry} entry
   * @param {Target} target
   * @param {number[][]} paints the colours that pieces can have
   */
  constructor(entry, target, paints) {
    this.target = target;
    this.verdict = entry.verdict;
    this.isStuck = entry.stuck ?? false;
    this.moves = entry.moves;
    /** @type {Piece[]} */
    this.pieces = entry.pieces.map(({ name, given = false, cells: places }) => {
      const cells = places.map((place) => target.at(place));
      return { name, given, cells, box: around(cells.map(({ box }) => box)) };
    });
    /** The piece in each cell. */
    this.owners = new Map(this.pieces.flatMap(({ cells }, piece) => cells.map((cell) => [cell, piece])));
    this.surfaces = entry.pieces.map(({ cells }) =>
      surfaceOf(new Map(cells.map((place) => [target.at(place), target.palette[place[3] - 1]])), target.round),
    );
    this.colours = paintsFor(this.pieces, this.owners, paints);
    this.pulled = spread(this.pieces.map(({ box }) => box));
    this.container = containerOf(this.pieces);
    this.order = buildingOrder(this);
    this.table = tableFrame(this.order.down);
  }
}
