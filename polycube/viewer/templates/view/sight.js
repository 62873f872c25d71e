// Which pieces hide the ones that move, and where those can be seen.

import { add, dot, mean } from "./vector.js";

/** @import { Camera } from "./raster.js" */
/** @import { Vector } from "./vector.js" */
/** @typedef {{piece: number, centres: Vector[]}} Body a piece, and where its cells are */

/** A cell hides the middle of one behind it that is no further to the side than this. */
const COVER = 0.6;
/** More of the moving cells than this share must be in sight. */
const LEAST_SEEN = 0.5;
/** Only this many of them are looked at, so that large pieces cost little. */
const MOST_SAMPLES = 60;

/**
 * @param {Vector[]} centres of the moving cells
 * @param {Body[]} others
 * @param {Pick<Camera, "right" | "up" | "out">} camera
 * @returns {{screens: number[], spot: Vector}} the pieces to see through, and a moving cell that is then in sight
 */
export function sightOf(centres, others, { right, up, out }) {
  const samples = centres.filter((_, index) => index % Math.ceil(centres.length / MOST_SAMPLES) === 0);
  /** @type {(way: Vector) => boolean} */
  const covers = (way) => dot(way, out) > 0 && Math.hypot(dot(way, right), dot(way, up)) < COVER;
  const hiders = samples.map((cell) => others.filter((other) => other.centres.some((at) => covers(add(at, cell, -1)))));
  const open = samples.filter((_, index) => hiders[index].length === 0);
  const isHidden = open.length <= LEAST_SEEN * samples.length;
  const middle = mean(centres);
  const offCentre = (/** @type {Vector} */ cell) => Math.hypot(...add(cell, middle, -1));
  const [spot] = (isHidden ? samples : open).toSorted((a, b) => offCentre(a) - offCentre(b));
  return { screens: isHidden ? [...new Set(hiders.flat())].map(({ piece }) => piece) : [], spot };
}
