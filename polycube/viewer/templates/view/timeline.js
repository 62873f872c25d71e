// The steps of building an assembly or taking it apart, each with its words and its picture.

import { HOME, axisOf, boxAt, slid, turned } from "./motion.js";
import { ORIGIN, TOLERANCE, around, cornersOf, dot, normalised, scaled } from "./vector.js";

/** @import { Place, Turn } from "./motion.js" */
/** @import { Scene, Slide } from "./scene.js" */
/** @import { Box, Vector } from "./vector.js" */
/** @typedef {Map<number, Place>} Pose the pieces in the picture, and where each is */
/** @typedef {{pivot: Vector, axis: Vector}} Hinge a turn is anticlockwise, seen from where its axis points */
/** @typedef {{shift: Vector, hinge?: Hinge, words: string, undoing: string, motion: (place: Place, share: number) => Place}} Gesture */
/**
 * `pieces` go by `shift`, or turn about `hinge`. `pose` is the picture when this share of the step is done.
 * @typedef {{pieces: number[], shift: Vector, hinge?: Hinge, words: string, undoing: string, pose: (share: number) => Pose}} Step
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
const inPlace = (pieces) => new Map(pieces.map((piece) => [piece, HOME]));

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
 * @param {Slide} slide
 * @param {string} moving
 * @param {string} rest
 * @param {Box[]} boxes around those two
 * @returns {Gesture}
 */
function sliding({ direction, ways: [out, back], distance }, moving, rest, boxes) {
  const shift = distance === null ? clearing(boxes[0], boxes[1], normalised(direction)) : scaled(direction, distance);
  const [words, undoing] = distance === null
    ? [`remove ${moving} along ${out}`, `join ${moving} to ${rest} along ${back}`]
    : [out, back].map((way) => `slide ${moving} by ${distance} along ${way}`);
  return { shift, words, undoing, motion: (place, share) => slid(place, shift, share) };
}

/**
 * @param {{turn: Turn, easing: string}} move
 * @param {string} moving
 * @returns {Gesture}
 */
function turning({ turn, easing }, moving) {
  const [words, undoing] = [turn.quarters > 0, turn.quarters < 0].map(
    (isLeft) => `turn ${moving} a quarter about the dashed line, ${isLeft ? "anticlockwise" : "clockwise"} as seen from +${turn.axis}${easing}`,
  );
  const hinge = { pivot: turn.pivot, axis: scaled(axisOf(turn), turn.quarters) };
  return { shift: ORIGIN, hinge, words, undoing, motion: (place, share) => turned(place, turn, share) };
}

/**
 * The moves that `disassemble` lists. Each shows only the part that it splits: the others are put aside.
 * @param {Scene} scene
 * @returns {Timeline}
 */
export function takingApart({ pieces: all, moves }) {
  const names = (/** @type {number[]} */ pieces) => pieces.map((piece) => all[piece].name).join(", ");
  let places = all.map(() => HOME);
  const steps = moves.map((move) => {
    const { pieces, part } = move;
    const before = places;
    const rest = part.filter((piece) => !pieces.includes(piece));
    const boxes = [pieces, rest].map((side) => around(side.map((piece) => boxAt(before[piece], all[piece].box))));
    const { motion, ...step } = "turn" in move ? turning(move, names(pieces)) : sliding(move, names(pieces), rest.length > MOST_NAMED ? "the rest" : names(rest), boxes);
    /** @type {(piece: number, share: number) => Place} */
    const place = (piece, share) => (pieces.includes(piece) ? motion(before[piece], share) : before[piece]);
    if ("turn" in move || move.distance !== null) places = before.map((_, piece) => place(piece, 1));
    return { ...step, pieces, pose: (/** @type {number} */ share) => new Map(part.map((piece) => [piece, place(piece, share)])) };
  });
  return { steps, opening: "Assembled. Press Next for the first move.", start: inPlace([...all.keys()]), laid: false };
}

/**
 * The moves backwards. Parts that are built apart can come in any order, so those with given pieces come first.
 * @param {Scene} scene
 * @returns {Timeline}
 */
function puttingTogether(scene) {
  const given = [...scene.pieces.keys()].filter((piece) => scene.pieces[piece].given);
  const parts = scene.moves.map(({ part }) => part);
  const goals = parts.filter((part) => part.some((piece) => given.includes(piece))).sort((a, b) => a.length - b.length);
  const ranks = parts.map((part) => goals.findIndex((goal) => part.every((piece) => goal.includes(piece))));
  const order = [...parts.keys()].sort((a, b) => ranks[a] - ranks[b] || b - a);
  const apart = takingApart(scene).steps;
  const steps = order.map((move) => apart[move]).map(({ pieces, shift, hinge, words, undoing, pose }) => ({
    pieces,
    shift: scaled(shift, -1),
    hinge: hinge && { ...hinge, axis: scaled(hinge.axis, -1) },
    words: undoing,
    undoing: words,
    pose: (/** @type {number} */ share) => pose(1 - share),
  }));
  const late = given.filter((piece) => !parts[order[0]].includes(piece)).map((piece) => scene.pieces[piece].name);
  const remark = late.length > 0 ? ` In these moves ${late.join(", ")} cannot come first.` : "";
  return { steps, opening: `Build this one in your hands. Start with these pieces.${remark}`, start: steps[0].pose(0), laid: false };
}

/**
 * @param {Scene} scene
 * @returns {Timeline}
 */
function layingDown({ pieces, target, order: { down, ready, layings, slides } }) {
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
      pose: (/** @type {number} */ share) => inPlace([...ready, ...layings.slice(0, index).map((earlier) => earlier.piece)]).set(piece, slid(HOME, away, 1 - share)),
    };
  });
  const isWaiting = layings.some(({ piece }) => pieces[piece].given);
  const first = ready.length > 0 ? "Start with the given pieces." : "The empty target. Press Next.";
  const opening = isWaiting ? `${first} Given pieces that would not rest come later.` : first;
  return { steps, opening: slides ? opening : "No order was found that slides in piece by piece. This one goes from the bottom up.", start: inPlace(ready), laid: true };
}

/**
 * Piece by piece if that is known to work, and else by the moves, backwards.
 * @param {Scene} scene
 * @returns {Timeline}
 */
export function building(scene) {
  if (scene.isStuck) return { steps: [], opening: "No moves put these pieces together, so there are no steps.", start: inPlace([...scene.pieces.keys()]), laid: false };
  return (scene.order.slides && scene.target.cubic) || scene.moves.length === 0 ? layingDown(scene) : puttingTogether(scene);
}
