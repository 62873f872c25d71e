// Points and boxes in three dimensions.

/** @typedef {number[]} Vector x, y and z */
/** @typedef {{low: Vector, high: Vector}} Box */

/** @type {(a: Vector, b: Vector, times?: number) => Vector} */
export const add = (a, b, times = 1) => [a[0] + b[0] * times, a[1] + b[1] * times, a[2] + b[2] * times];

/** @type {(a: Vector, b: Vector) => number} */
export const dot = (a, b) => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];

/** @type {(a: Vector, b: Vector) => Vector} */
export const cross = (a, b) => [a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]];

/** @type {(a: Vector, times: number) => Vector} */
export const scaled = (a, times) => add(ORIGIN, a, times);

/** @type {(a: Vector) => Vector} */
export const normalised = (a) => scaled(a, 1 / Math.hypot(...a));

/** @type {(points: Vector[]) => Vector} */
export const mean = (points) => scaled(points.reduce((sum, point) => add(sum, point)), 1 / points.length);

/**
 * The same text for points that differ only by rounding. No grid has a point where this one rounds.
 * @type {(point: number[]) => string}
 */
export const keyOf = (point) => point.map((along) => Math.round(along * 100 + 0.123)).join();

/** @type {(a: Vector, b: Vector, share: number) => Vector} */
export const between = (a, b, share) => add(a, add(b, a, -1), share);

/** @type {(value: number, low: number, high: number) => number} */
export const clamp = (value, low, high) => Math.min(Math.max(value, low), high);

/** @type {(box: Box) => Vector} */
export const middle = (box) => between(box.low, box.high, 0.5);

/** @type {(box: Box, by: Vector) => Box} */
export const shifted = (box, by) => ({ low: add(box.low, by), high: add(box.high, by) });

/** @type {(boxes: Box[]) => Box} */
export const around = (boxes) =>
  boxes.reduce(
    (a, b) => ({
      low: a.low.map((low, axis) => Math.min(low, b.low[axis])),
      high: a.high.map((high, axis) => Math.max(high, b.high[axis])),
    }),
    boxes[0] ?? { low: [0, 0, 0], high: [1, 1, 1] },
  );

/** @type {(box: Box) => Vector[]} */
export const cornersOf = ({ low, high }) =>
  [low, high].flatMap(([x]) => [low, high].flatMap(([, y]) => [low, high].map(([, , z]) => [x, y, z])));

/** Lengths that differ by less than this are equal. */
export const TOLERANCE = 1e-3;
export const ORIGIN = [0, 0, 0];
export const AXES = [[1, 0, 0], [0, 1, 0], [0, 0, 1]];
