// What can be seen of some cells: their outer faces, or their balls.

import { TOLERANCE, add, between, cross, dot, keyOf, mean, normalised, scaled } from "./vector.js";

/** @import { Cell } from "./target.js" */
/** @import { Vector } from "./vector.js" */
/** @typedef {{from: Vector, inward: Vector, kind: number}} Edge */
/** @typedef {{centre: Vector, normal: Vector, edges: Edge[], mark?: number[]}} Face `mark` is its cell's colour */
/** @typedef {{centre: Vector, radius: number, mark?: number[]}} Ball */
/** @typedef {{faces: Face[], balls: Ball[]}} Surface */

/** The kinds of edge: how the surface goes on beyond it. */
export const FLAT = 0;
export const CONVEX = 1;
export const CONCAVE = 2;

/** The radius of the neck that shows which balls are joined. */
const NECK = 0.27;

/**
 * @param {Map<Cell, number[] | undefined>} marks the cells, each with its colour if it has one
 * @param {boolean} round
 * @returns {Surface}
 */
export const surfaceOf = (marks, round) => (round ? { faces: [], balls: ballsOf(marks) } : { faces: facesOf(marks), balls: [] });

/**
 * @param {Map<Cell, number[] | undefined>} marks
 * @returns {Ball[]}
 */
function ballsOf(marks) {
  return [...marks].flatMap(([{ centre, beside }, mark]) => {
    const joined = beside.flatMap((cell) => (cell && marks.has(cell) && keyOf(cell.centre) < keyOf(centre) ? [cell] : []));
    return [{ centre, radius: 0.5, mark }, ...joined.map((cell) => ({ centre: between(centre, cell.centre, 0.5), radius: NECK }))];
  });
}

/**
 * @param {Map<Cell, number[] | undefined>} marks
 * @returns {Face[]}
 */
function facesOf(marks) {
  /** @type {Face[]} */
  const faces = [];
  /** The faces that meet at the middle of each edge. @type {Map<string, {face: Face, edge: Edge}[]>} */
  const meetings = new Map();
  for (const [cell, mark] of marks) {
    for (const [side, { corners: about, normal }] of cell.faces.entries()) {
      const behind = cell.beside[side];
      if (behind && marks.has(behind)) continue;
      const corners = about.map((corner) => add(corner, cell.centre));
      /** @type {Face} */
      const face = { centre: mean(corners), normal, edges: [], mark };
      for (const [index, from] of corners.entries()) {
        const to = corners[(index + 1) % corners.length];
        const edge = { from, inward: normalised(cross(normal, add(to, from, -1))), kind: CONVEX };
        const key = keyOf(between(from, to, 0.5));
        meetings.set(key, [...(meetings.get(key) ?? []), { face, edge }]);
        face.edges.push(edge);
      }
      faces.push(face);
    }
  }
  for (const pair of meetings.values()) {
    if (pair.length !== 2) continue;
    const rise = dot(pair[0].face.normal, pair[1].edge.inward);
    for (const { edge } of pair) edge.kind = Math.abs(rise) < TOLERANCE ? FLAT : rise > 0 ? CONCAVE : CONVEX;
  }
  return faces;
}

/**
 * The same faces as seen from within, which show a target as an open tray.
 * @param {Surface} surface
 * @returns {Surface}
 */
export const insideOf = ({ faces }) => ({ faces: faces.map((face) => ({ ...face, normal: scaled(face.normal, -1) })), balls: [] });
