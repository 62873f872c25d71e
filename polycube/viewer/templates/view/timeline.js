// The steps of building an assembly or taking it apart, each with its words and its picture.

import { ORIGIN, TOLERANCE, add, around, cornersOf, dot, scaled, shifted } from "./vector.js";

/** @import { Scene } from "./scene.js" */
/** @import { Box, Vector } from "./vector.js" */
/** @typedef {Map<number, Vector>} Pose the pieces in the picture, and how far each is from its place */
/**
 * `pieces` go by `shift`. `pose` is the picture when this share of the step is done.
 * @typedef {{pieces: number[], shift: Vector, words: string, undoing: string, pose: (share: number) => Pose}} Step
 */
/**
 * `opening` and `start` are the words and the picture before any step. Pieces that are `laid` go into a target that stands still.
 * @typedef {{steps: Step[], opening: string, start: Pose, laid: boolean}} Timeline
 */

/** The space between two parts that have come apart, in cells. */
const GAP = 1;
/** A caption names this many pieces that stand still, and calls more "the rest". */
const MOST_NAMED = 3;

/** @type {(pieces: number[]) => Pose} */
const inPlace = (pieces) => new Map(pieces.map((piece) => [piece, ORIGIN]));

/** @type {(way: Vector) => string} */
function axisName(way) {
  const axis = way.findIndex((along) => Math.abs(along) > TOLERANCE);
  return `${way[axis] > 0 ? "+" : "-"}${"xyz"[axis]}`;
}

/**
 * The shift along `way` that takes one box clear of another.
 * @param {Box} moving
 * @param {Box} still
 * @param {Vector} way
 * @returns {Vector}
 */
function clearing(moving, still, way) {
  const [own, other] = [moving, still].map((box) => cornersOf(box).map((corner) => dot(corner, way)));
  return scaled(way, Math.max(0, Math.max(...other) - Math.min(...own)) + GAP);
}

/**
 * The moves that `disassemble` lists. Each shows only the part that it splits: the others are put aside.
 * @param {Scene} scene
 * @returns {Timeline}
 */
export function takingApart({ pieces: all, moves }) {
  const names = (/** @type {number[]} */ pieces) => pieces.map((piece) => all[piece].name).join(", ");
  let offsets = all.map(() => ORIGIN);
  const steps = moves.map(({ pieces, part, direction, distance }) => {
    const before = offsets;
    const rest = part.filter((piece) => !pieces.includes(piece));
    const [moving, still] = [pieces, rest].map((side) => around(side.map((piece) => shifted(all[piece].box, before[piece]))));
    const shift = distance === null ? clearing(moving, still, direction) : scaled(direction, distance);
    /** @type {(piece: number, share: number) => Vector} */
    const offset = (piece, share) => add(before[piece], shift, pieces.includes(piece) ? share : 0);
    if (distance !== null) offsets = before.map((_, piece) => offset(piece, 1));
    const [out, back] = [direction, scaled(direction, -1)].map(axisName);
    const [words, undoing] = distance === null
      ? [`remove ${names(pieces)} along ${out}`, `join ${names(pieces)} to ${rest.length > MOST_NAMED ? "the rest" : names(rest)} along ${back}`]
      : [out, back].map((way) => `slide ${names(pieces)} by ${distance} along ${way}`);
    return { pieces, shift, words, undoing, pose: (/** @type {number} */ share) => new Map(part.map((piece) => [piece, offset(piece, share)])) };
  });
  return { steps, opening: "Assembled. Press Next for the first move.", start: inPlace([...all.keys()]), laid: false };
}

/**
 * @param {Scene} scene
 * @returns {Timeline}
 */
function puttingTogether(scene) {
  const steps = takingApart(scene).steps.reverse().map(({ pieces, shift, words, undoing, pose }) => ({
    pieces,
    shift: scaled(shift, -1),
    words: undoing,
    undoing: words,
    pose: (/** @type {number} */ share) => pose(1 - share),
  }));
  return { steps, opening: "Build this one in your hands. Start with these pieces.", start: steps[0].pose(0), laid: false };
}

/**
 * @param {Scene} scene
 * @returns {Timeline}
 */
function layingDown({ pieces, target, order: { down, layings, slides } }) {
  const given = [...pieces.keys()].filter((piece) => pieces[piece].given);
  const steps = layings.map(({ piece, from, held }, index) => {
    const { name, box } = pieces[piece];
    const away = from ? clearing(box, target.box, from) : ORIGIN;
    // Only among cubes is the whole path of a piece tested.
    const side = from && target.cubic && !target.flat ? (dot(from, down) < -TOLERANCE ? " from above" : ` from the side, along ${axisName(scaled(from, -1))}`) : "";
    return {
      pieces: [piece],
      shift: scaled(away, -1),
      words: `add ${name}${side}${held ? ", and hold it" : ""}`,
      undoing: `take ${name} away`,
      pose: (/** @type {number} */ share) => inPlace([...given, ...layings.slice(0, index).map((earlier) => earlier.piece)]).set(piece, scaled(away, 1 - share)),
    };
  });
  const ready = given.length > 0 ? "Start with the given pieces." : "The empty target. Press Next.";
  return { steps, opening: slides ? ready : "No order was found that slides in piece by piece. This one goes from the bottom up.", start: inPlace(given), laid: true };
}

/**
 * Piece by piece if that can be done, and else by the moves, backwards.
 * @param {Scene} scene
 * @returns {Timeline}
 */
export const building = (scene) => (scene.order.slides || scene.moves.length === 0 ? layingDown(scene) : puttingTogether(scene));
