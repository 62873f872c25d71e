// An order in which to lay the pieces one at a time: each slides in past those before it, and stays
// where it is put. Laying a piece holds some up and shuts others out, so this takes a search.

import { TABLE, contactsOf, depthOf, directionsOf, isBalanced, tableFrame, waysDown } from "./table.js";
import { TOLERANCE, dot, keyOf } from "./vector.js";

/** @import { Scene } from "./scene.js" */
/** @import { Contact } from "./table.js" */
/** @import { Vector } from "./vector.js" */
/** @typedef {{piece: number, from?: Vector, held: boolean}} Laying it comes `from` that side, and must be `held` if it would tip */
/** @typedef {{down: Vector, ready: number[], layings: Laying[], slides: boolean}} Order it starts from the `ready` pieces; unless it `slides`, it only goes from the bottom up */
/** @typedef {{down: Vector, ready: number[], queue: number[], contacts: Contact[][]}} Side the pieces that are there and those to lay, and what they lie on */
/** @typedef {{from: Vector, blockers: number[][]}} Approach a side, and the pieces that shut each piece out from it */

/** How many times one search may look at a piece: some tens of milliseconds, and all that 12 pieces need. */
const MOST_LOOKS = 50_000;

/**
 * @param {Scene} scene
 * @param {Vector} from
 * @returns {Approach}
 */
function approach({ pieces, owners }, from) {
  const [east, south] = tableFrame(from);
  const blockers = pieces.map(() => new Set());
  /** The pieces met so far in each line of cells, coming from that side. @type {Map<string, Set<number>>} */
  const lines = new Map();
  for (const [cell, piece] of [...owners].sort(([a], [b]) => dot(b.centre, from) - dot(a.centre, from))) {
    const key = keyOf([dot(cell.centre, east), dot(cell.centre, south)]);
    const met = lines.get(key) ?? new Set();
    lines.set(key, met.add(piece));
    for (const other of met) blockers[piece].add(other);
    for (const [side, next] of cell.beside.entries()) {
      if (next && owners.has(next) && dot(cell.faces[side].normal, from) > TOLERANCE) blockers[piece].add(owners.get(next));
    }
  }
  return { from, blockers: blockers.map((set) => [...set]) };
}

/**
 * The given pieces that lie still on the table or on each other. The rest must wait for what holds them up.
 * @param {Scene} scene
 * @param {Contact[][]} contacts
 * @returns {number[]}
 */
function resting({ pieces, target }, contacts) {
  const still = new Set([TABLE]);
  for (let before = 0; before < still.size; ) {
    before = still.size;
    for (const [piece, { given }] of pieces.entries()) {
      if (given && isBalanced(contacts[piece].filter(({ on }) => still.has(on)), target.round)) still.add(piece);
    }
  }
  return [...still].slice(1);
}

/**
 * All the pieces: the box first, then the given ones, then from the bottom up, and from the back to the front.
 * @param {Scene} scene
 * @param {Vector} down
 * @returns {number[]}
 */
function bottomUp({ pieces, container, target }, down) {
  const [east, south] = tableFrame(down);
  const lowest = pieces.map(({ cells }) => cells.reduce((most, cell) => Math.max(most, Math.round(depthOf(cell, down, target.round) * 100)), -Infinity));
  const furthest = pieces.map(({ cells }) => cells.reduce((least, { centre }) => Math.min(least, dot(centre, east) + dot(centre, south)), Infinity));
  const rank = (/** @type {number} */ piece) => (piece === container ? 2 : Number(pieces[piece].given));
  return [...pieces.keys()].sort((a, b) => rank(b) - rank(a) || lowest[b] - lowest[a] || furthest[a] - furthest[b]);
}

/**
 * @param {Scene} scene
 * @param {Side} side
 * @param {Approach[]} approaches
 * @param {boolean} mayHold whether a piece may be laid where it would tip
 * @returns {Laying[] | undefined}
 */
function searchOrder({ pieces, container, target }, { ready, queue, contacts }, approaches, mayHold) {
  const laid = pieces.map((_, piece) => ready.includes(piece));
  const tried = new Set();
  let looks = 0;
  /** @type {(left: number[]) => Laying[] | undefined} */
  const finish = (left) => {
    if (left.length === 0) return [];
    looks += left.length;
    if (looks > MOST_LOOKS || tried.has(left.join())) return undefined;
    tried.add(left.join());
    const ways = left.map((piece) => approaches.find(({ blockers }) => !blockers[piece].some((other) => laid[other])));
    if (ways.includes(undefined)) return undefined;
    const choices = left.slice(0, left[0] === container ? 1 : undefined).flatMap((piece, index) => {
      const below = contacts[piece].filter(({ on }) => on === TABLE || laid[on]);
      const held = !isBalanced(below, target.round);
      return below.length > 0 && (mayHold || !held) ? [{ piece, from: ways[index]?.from, held }] : [];
    });
    for (const choice of choices.sort((a, b) => Number(a.held) - Number(b.held))) {
      laid[choice.piece] = true;
      const rest = finish(left.filter((piece) => piece !== choice.piece));
      laid[choice.piece] = false;
      if (rest) return [choice, ...rest];
    }
    return undefined;
  };
  return finish(queue);
}

/**
 * Prefers the side on which most given pieces rest, then an order in which nothing must be held, then the
 * better side to lie on, then pieces that come from above.
 * @param {Scene} scene
 * @returns {Order}
 */
export function buildingOrder(scene) {
  const all = directionsOf(scene.target).map((from) => approach(scene, from));
  const sides = waysDown(scene).map((down) => {
    const contacts = contactsOf(scene, down);
    const ready = resting(scene, contacts);
    return { down, ready, queue: bottomUp(scene, down).filter((piece) => !ready.includes(piece)), contacts };
  });
  sides.sort((a, b) => b.ready.length - a.ready.length);
  for (const count of new Set(sides.map(({ ready }) => ready.length))) {
    for (const mayHold of [false, true]) {
      for (const side of sides.filter(({ ready }) => ready.length === count)) {
        const { down, ready } = side;
        const open = all.filter(({ from }) => dot(from, down) < TOLERANCE).sort((a, b) => dot(a.from, down) - dot(b.from, down));
        const layings = searchOrder(scene, side, open.slice(0, 1), mayHold) ?? searchOrder(scene, side, open, mayHold);
        if (layings) return { down, ready, layings, slides: true };
      }
    }
  }
  const [{ down, ready, queue }] = sides;
  return { down, ready, layings: queue.map((piece) => ({ piece, held: false })), slides: scene.target.flat };
}
