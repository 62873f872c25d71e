// The target's cells in space, each with its faces and its neighbours.

import { TOLERANCE, add, around, scaled, shifted } from "./vector.js";

/** @import { Box, Vector } from "./vector.js" */
/** @typedef {{corners: Vector[], normal: Vector, step: Vector | null}} CellFace its corners are about the cell's centre */
/**
 * `beside` has the cell behind each face, if the target has one there.
 * @typedef {{centre: Vector, box: Box, faces: CellFace[], beside: (Cell | undefined)[], colour?: number[], optional: boolean}} Cell
 */
/** @typedef {{unit: number, round: boolean, cubic: boolean, solids: CellFace[][], cells: [Vector, Vector, number, number, boolean][]}} TargetData */

const BALL_BOX = { low: [-0.5, -0.5, -0.5], high: [0.5, 0.5, 0.5] };

export class Target {
  /** @type {Map<string, Cell>} */
  #byPlace = new Map();

  /**
   * @param {TargetData} data
   * @param {number[][]} palette the puzzle's colours 1, 2, ...
   */
  constructor({ unit, round, cubic, solids, cells }, palette) {
    const real = (/** @type {Vector} */ point) => scaled(point, 1 / unit);
    this.round = round;
    this.cubic = cubic;
    this.palette = palette;
    this.solids = solids.map((faces) => faces.map(({ corners, normal, step }) => ({ corners: corners.map(real), normal: real(normal), step })));
    const boxes = this.solids.map((faces) => (round ? BALL_BOX : around(faces.flatMap(({ corners }) => corners.map((at) => ({ low: at, high: at }))))));
    for (const [place, at, solid, colour, optional] of cells) {
      const [centre, faces] = [real(at), this.solids[solid]];
      this.#byPlace.set(place.join(), { centre, box: shifted(boxes[solid], centre), faces, beside: [], colour: palette[colour - 1], optional });
    }
    for (const [place] of cells) {
      const cell = this.at(place);
      cell.beside = cell.faces.map(({ step }) => (step ? this.#byPlace.get(add(place, step).join()) : undefined));
    }
    this.cells = [...this.#byPlace.values()];
    this.box = around(this.cells.map(({ box }) => box));
    /** Whether it is one layer, as in a tray. */
    this.flat = this.cells.every(({ centre }) => Math.abs(centre[2] - this.cells[0].centre[2]) < TOLERANCE);
  }

  /**
   * @param {number[]} place the grid's x, y and z of one of the target's cells
   * @returns {Cell}
   */
  at([x, y, z]) {
    return /** @type {Cell} */ (this.#byPlace.get(`${x},${y},${z}`));
  }
}
