// The picture of a state: its camera, the pieces, the target, the arrow of a move and the axes.

import { boxAt, carried, facing, slid, spun } from "./motion.js";
import { Raster } from "./raster.js";
import { sightOf } from "./sight.js";
import { insideOf, surfaceOf } from "./surface.js";
import { AXES, ORIGIN, TOLERANCE, add, around, between, clamp, cornersOf, dot, middle, normalised, scaled } from "./vector.js";

/** @import { Camera, Solid } from "./raster.js" */
/** @import { Model, State } from "./state.js" */
/** @import { Hinge } from "./timeline.js" */
/** @import { Box, Vector } from "./vector.js" */

/** The most pixels in a frame of a movement, and in a still picture. */
const MOVING_PIXELS = 5e5;
const STILL_PIXELS = 4e6;
/** The share of the picture's width or height that the pieces may take. */
const FILL = 0.92;
const TARGET_GREY = [150, 160, 176];
/** The radius of the bead that stands for an empty place of a ball. */
const BEAD = 0.13;
/** In cells: how far the axis of a turn reaches past the pieces, and the radius of the arrow around it. */
const HINGE_END = 1.5;
const HINGE_RADIUS = 0.7;
/** In the units of the axes' own picture: the length of one, and the room that its letter needs. */
const AXIS_LENGTH = 26;
const LETTER_ROOM = 17;

/** @type {(box: Box) => number} */
const diagonal = (box) => Math.hypot(...add(box.high, box.low, -1));

export class Stage {
  /** @type {Raster | undefined} */
  raster;
  /** How many of the page's pixels a cell took in the last frame. */
  cellPixels = 1;

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {HTMLCanvasElement} inset for the moving pieces alone
   * @param {Element} axes three groups, each a line and a label
   * @param {Model} model
   */
  constructor(canvas, inset, axes, model) {
    const { cells, round, box } = model.target;
    this.canvas = canvas;
    this.inset = inset;
    this.insetRaster = new Raster(inset.width, inset.height);
    this.axes = axes;
    this.model = model;
    this.tray = insideOf(surfaceOf(new Map(cells.map((cell) => [cell, undefined])), round));
    /** What the camera took in, and what it follows when zoomed in: at the last frame, and when the move began. */
    this.framed = { now: [box, box], before: [box, box] };
  }

  /** The camera glides on from where it is now. */
  beginMove() {
    this.framed.before = this.framed.now;
  }

  /**
   * @param {State} state
   * @param {number} progress of the move that it shows, from 0 to 1
   * @param {boolean} still whether there is time to draw finely
   */
  draw(state, progress, still) {
    const { scene, timeline, move, mayPull, pose } = this.model.shown(state);
    const { target, pieces } = scene;
    const pull = mayPull ? state.pull / 100 : 0;
    const placed = (/** @type {number} */ share) =>
      [...pose(share)].map(([piece, place]) => ({ piece, ...slid(place, scene.pulled[piece], pull) }));
    const eased = progress * progress * (3 - 2 * progress);
    const seen = placed(eased).filter(({ piece }) => !state.hidden.includes(piece));
    const moves = (/** @type {{piece: number}} */ { piece }) => move?.pieces.includes(piece) ?? false;
    /** @type {(one: typeof seen[0]) => Vector[]} */
    const centresOf = ({ piece, ...place }) => pieces[piece].cells.map((cell) => carried(place, cell.centre));
    /** @type {(some: typeof seen) => Box[]} */
    const boxesOf = (some) => some.map(({ piece, ...place }) => boxAt(place, pieces[piece].box));

    const whole = around([...boxesOf(placed(1)), ...(timeline.laid ? [target.box] : [])]);
    const goals = [whole, move ? around(boxesOf(placed(1).filter(moves))) : whole];
    const { before } = this.framed;
    const now = goals.map(({ low, high }, at) => ({ low: between(before[at].low, low, eased), high: between(before[at].high, high, eased) }));
    this.framed = { before, now };
    const raster = this.sized(still);
    const camera = this.camera(state, scene.table);

    const centres = seen.filter(moves).flatMap(centresOf);
    const others = seen.filter((one) => !moves(one) && !state.glass.includes(one.piece));
    const sight = centres.length > 0 ? sightOf(centres, others.map((one) => ({ piece: one.piece, centres: centresOf(one) })), camera) : undefined;
    const solids = seen.map(({ piece, axes, offset }) => ({
      surface: facing(scene.surfaces[piece], { axes, offset }),
      colour: scene.colours[piece],
      offset,
      glass: [...state.glass, ...(sight?.screens ?? [])].includes(piece),
      bold: move?.pieces.includes(piece),
    }));

    const showsTarget = pull === 0 && (timeline.laid || (state.way === 0 && pose(1).size === pieces.length));
    const filled = new Set(seen.flatMap(({ piece, offset }) => (Math.hypot(...offset) < TOLERANCE ? pieces[piece].cells : [])));
    const empty = showsTarget ? target.cells.filter((cell) => !filled.has(cell)) : [];
    const markers = empty.flatMap(({ centre, colour, optional }) => (colour || optional ? [{ centre, colour: colour ?? TARGET_GREY, hollow: optional }] : []));
    const beads = empty.filter(({ colour, optional }) => target.round && !colour && !optional).map(({ centre }) => ({ centre, radius: BEAD }));
    const tray = showsTarget && timeline.laid ? [{ surface: this.tray, colour: TARGET_GREY, offset: ORIGIN, glass: true }] : [];

    raster.draw(camera, tray, [...solids, { surface: { faces: [], balls: beads }, colour: TARGET_GREY, offset: ORIGIN }], markers);
    const context = /** @type {CanvasRenderingContext2D} */ (this.canvas.getContext("2d"));
    context.putImageData(raster.image, 0, 0);

    if (move?.hinge && sight) {
      drawHinge(context, raster, { ...move.hinge, axis: scaled(move.hinge.axis, state.way) }, centres, camera.out);
    } else if (move && sight && Math.hypot(...move.shift) > 0) {
      const way = scaled(normalised(move.shift), state.way * Math.min(1, diagonal(target.box) / 10));
      // In a tray, all comes from above, and an arrow would point at the eye.
      if (!(target.flat && timeline.laid)) drawArrow(context, [add(sight.spot, way, -1.6), sight.spot].map(raster.project));
    }
    this.drawAlone(camera, solids.filter(({ bold }) => bold), around(boxesOf(seen.filter(moves))));
    this.drawAxes(camera);
  }

  /**
   * @param {Camera} camera
   * @param {Solid[]} solids the pieces that move, which are shown as they face in the picture
   * @param {Box} box around them
   */
  drawAlone(camera, solids, box) {
    const { inset, insetRaster } = this;
    inset.hidden = solids.length === 0;
    if (inset.hidden) return;
    const fitted = { ...camera, centre: middle(box), scale: (FILL * inset.width) / diagonal(box) };
    insetRaster.draw(fitted, [], solids.map((solid) => ({ ...solid, glass: false, bold: false })), []);
    inset.getContext("2d")?.putImageData(insetRaster.image, 0, 0);
  }

  /**
   * @param {boolean} still
   * @returns {Raster} one that fits the canvas
   */
  sized(still) {
    const { canvas } = this;
    const fineness = Math.min(
      still ? Math.max(2, devicePixelRatio) : devicePixelRatio,
      Math.sqrt((still ? STILL_PIXELS : MOVING_PIXELS) / (canvas.clientWidth * canvas.clientHeight + 1)),
    );
    const [width, height] = [canvas.clientWidth, canvas.clientHeight].map((side) => Math.ceil(side * fineness) || 1);
    if (this.raster?.image.width !== width || this.raster.image.height !== height) {
      [canvas.width, canvas.height, this.raster] = [width, height, new Raster(width, height)];
    }
    return this.raster;
  }

  /**
   * @param {State} state
   * @param {Vector[]} table
   * @returns {Camera} one that has all that is framed in the picture, and no small part too large. Zoomed in, it follows the move.
   */
  camera({ yaw, pitch, zoom, x, y }, [east, south, down]) {
    const [turn, tilt] = [yaw, pitch].map((degrees) => (degrees * Math.PI) / 180);
    const right = add(scaled(east, Math.cos(turn)), south, -Math.sin(turn));
    const near = add(scaled(east, Math.sin(turn)), south, Math.cos(turn));
    const up = add(scaled(near, -Math.sin(tilt)), down, -Math.cos(tilt));
    const out = add(scaled(near, Math.cos(tilt)), down, -Math.sin(tilt));
    const { canvas: { width, height, clientWidth }, framed: { now: [now, followed] } } = this;
    const centre = middle(now);
    const span = (/** @type {Vector} */ way) => 2 * Math.max(...cornersOf(now).map((corner) => dot(add(corner, centre, -1), way)));
    const scale = zoom * Math.min((FILL * width) / span(right), (FILL * height) / span(up), Math.max(width, height) / diagonal(this.model.target.box));
    this.cellPixels = (scale * clientWidth) / width || 1;
    const aim = between(centre, middle(followed), clamp(zoom - 1, 0, 1));
    return { right, up, out, centre: add(add(aim, right, -x), up, y), scale };
  }

  /** @param {Camera} camera */
  drawAxes({ right, up }) {
    /** @type {Vector[]} */
    const letters = [];
    for (const [axis, { children: [line, label] }] of [...this.axes.children].entries()) {
      const tip = [dot(AXES[axis], right), -dot(AXES[axis], up), 0].map((along) => along * AXIS_LENGTH);
      // A letter that would cover another goes round its tip to a free place.
      const places = [0, 1, -1, 2, -2, 3].map((turns) => Math.atan2(tip[1], tip[0]) + turns).map((angle) => add(tip, [Math.cos(angle), Math.sin(angle), 0], 12));
      const place = places.find((at) => letters.every((other) => Math.hypot(...add(at, other, -1)) > LETTER_ROOM)) ?? places[0];
      letters.push(place);
      line.setAttribute("x2", `${tip[0]}`);
      line.setAttribute("y2", `${tip[1]}`);
      label.setAttribute("x", `${place[0]}`);
      label.setAttribute("y", `${place[1]}`);
    }
  }
}

/**
 * The axis of a turn as a dashed line, and an arrow around its nearer end.
 * @param {CanvasRenderingContext2D} context
 * @param {Raster} raster
 * @param {Hinge} hinge
 * @param {Vector[]} centres of the cells that turn
 * @param {Vector} out towards the eye
 */
function drawHinge(context, { project }, { pivot, axis }, centres, out) {
  const nearer = scaled(axis, dot(axis, out) < 0 ? -1 : 1);
  const heights = centres.map((centre) => dot(add(centre, pivot, -1), nearer));
  const [far, near] = [Math.min(...heights) - HINGE_END, Math.max(...heights) + HINGE_END].map((height) => add(pivot, nearer, height));
  const line = new Path2D();
  for (const [x, y] of [far, near].map(project)) line.lineTo(x, y);
  stroke(context, line, 0.5, [2, 2.5]);
  const spoke = scaled([axis[1], axis[2], axis[0]], HINGE_RADIUS);
  drawArrow(context, Array.from({ length: 28 }, (_, step) => project(add(add(near, nearer, -0.3), spun(spoke, axis, 10 * step)))));
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {Vector[]} points from its tail to its tip
 */
function drawArrow(context, points) {
  const [[fromX, fromY], [toX, toY]] = [points[Math.max(0, points.length - 4)], points[points.length - 1]];
  const back = Math.atan2(fromY - toY, fromX - toX);
  const arrow = new Path2D();
  for (const [x, y] of points) arrow.lineTo(x, y);
  for (const barb of [back - 0.55, back + 0.55]) {
    arrow.moveTo(toX, toY);
    arrow.lineTo(toX + 4 * penOf(context) * Math.cos(barb), toY + 4 * penOf(context) * Math.sin(barb));
  }
  stroke(context, arrow, 1, []);
}

/** @type {(context: CanvasRenderingContext2D) => number} */
const penOf = ({ canvas }) => Math.min(canvas.width, canvas.height) / 90;

/**
 * Black with a white rim, so that it shows on any colour. The width and the dashes are in pens.
 * @param {CanvasRenderingContext2D} context
 * @param {Path2D} path
 * @param {number} width
 * @param {number[]} dashes
 */
function stroke(context, path, width, dashes) {
  const pen = penOf(context);
  context.setLineDash(dashes.map((length) => length * pen));
  for (const [strokeStyle, lineWidth] of [["#fff", 2.2 * width * pen], ["#141414", width * pen]]) {
    Object.assign(context, { strokeStyle, lineWidth, lineCap: "round", lineJoin: "round" });
    context.stroke(path);
  }
}
