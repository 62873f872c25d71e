// Where a piece is: turned about the origin, and then shifted. And a turn, exactly as it was checked.

import { AXES, ORIGIN, add, around, between, cornersOf, cross, dot, scaled } from "./vector.js";

/** @import { Surface } from "./surface.js" */
/** @import { Box, Vector } from "./vector.js" */
/** @typedef {{axes: Vector[], offset: Vector}} Place `axes` are where the piece's own x, y and z point */
/** @typedef {{axis: string, quarters: number, pivot: Vector, path?: {degrees: number, shift: Vector}[]}} Turn */

/** @type {Place} */
export const HOME = { axes: AXES, offset: ORIGIN };

/** @type {(place: Place, way: Vector) => Vector} */
const pointed = ({ axes }, way) => axes.reduce((sum, axis, index) => add(sum, axis, way[index]), ORIGIN);

/** @type {(place: Place, point: Vector) => Vector} */
export const carried = (place, point) => add(pointed(place, point), place.offset);

/** @type {(place: Place, box: Box) => Box} */
export const boxAt = (place, box) => around(cornersOf(box).map((corner) => carried(place, corner)).map((at) => ({ low: at, high: at })));

/** @type {(place: Place, by: Vector, times?: number) => Place} */
export const slid = ({ axes, offset }, by, times = 1) => ({ axes, offset: add(offset, by, times) });

/** @type {(turn: Turn) => Vector} */
export const axisOf = ({ axis }) => AXES["xyz".indexOf(axis)];

/**
 * @param {Vector} way
 * @param {Vector} axis
 * @param {number} degrees anticlockwise, seen from where the axis points
 * @returns {Vector}
 */
export function spun(way, axis, degrees) {
  const along = scaled(axis, dot(way, axis));
  const angle = (degrees * Math.PI) / 180;
  return add(add(along, add(way, along, -1), Math.cos(angle)), cross(axis, way), Math.sin(angle));
}

/**
 * The angle and the shift when a share of a turn is done. Both change evenly from one point of its path to the next.
 * @param {Turn} turn
 * @param {number} share
 * @returns {{degrees: number, shift: Vector}}
 */
export function momentOf({ path = [] }, share) {
  const points = [{ degrees: 0, shift: ORIGIN }, ...path, { degrees: 90, shift: ORIGIN }];
  const lengths = points.slice(1).map((to, from) => (to.degrees - points[from].degrees) / 90 + Math.hypot(...add(to.shift, points[from].shift, -1)));
  let left = share * lengths.reduce((sum, length) => sum + length);
  for (const [from, length] of lengths.entries()) {
    const [a, b] = points.slice(from);
    if (left < length) return { degrees: a.degrees + ((b.degrees - a.degrees) * left) / length, shift: between(a.shift, b.shift, left / length) };
    left -= length;
  }
  return points[points.length - 1];
}

/** @type {(place: Place, turn: Turn, share: number) => Place} */
export function turned({ axes, offset }, turn, share) {
  const { degrees, shift } = momentOf(turn, share);
  const spin = (/** @type {Vector} */ way) => spun(way, axisOf(turn), degrees * turn.quarters);
  return { axes: axes.map(spin), offset: add(add(turn.pivot, shift), spin(add(offset, turn.pivot, -1))) };
}

/**
 * @param {Surface} surface
 * @param {Place} place
 * @returns {Surface} as it faces there, not yet shifted
 */
export function facing(surface, place) {
  if (place.axes === AXES) return surface;
  const point = (/** @type {Vector} */ way) => pointed(place, way);
  const faces = surface.faces.map(({ centre, normal, edges, mark }) => ({
    centre: point(centre),
    normal: point(normal),
    edges: edges.map(({ from, inward, kind }) => ({ from: point(from), inward: point(inward), kind })),
    mark,
  }));
  return { ...surface, faces };
}
