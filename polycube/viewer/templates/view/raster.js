// Draws faces and balls into pixels with a depth buffer. Sorting faces by distance would fail for
// pieces that wrap around each other in mid-slide; comparing depths at each pixel cannot.
//
// The projection is parallel, so across a face its depth and the distance to each edge are linear.

import { CONCAVE, CONVEX, FLAT } from "./surface.js";
import { TOLERANCE, add, dot } from "./vector.js";

/** @import { Ball, Face, Surface } from "./surface.js" */
/** @import { Vector } from "./vector.js" */
/** @typedef {{right: Vector, up: Vector, out: Vector, centre: Vector, scale: number}} Camera */
/** @typedef {{surface: Surface, colour: number[], offset: Vector, glass?: boolean, bold?: boolean}} Solid `bold` has a heavy outline */
/** @typedef {{centre: Vector, colour: number[], hollow: boolean}} Marker a dot or a ring in an empty cell */

const SAMPLES = 256;
/** Where the light is, as seen from the camera: right, down and out. */
const LIGHT = [-0.33, -0.72, 0.61];
/** The radius of a dot, in cells. */
const DOT = 0.23;
const [BLACK, WHITE] = [[20, 20, 20], [255, 255, 255]];

/**
 * How bright a face is at some distance from an edge: a faint seam between two cells, a dark rim
 * with a gleam where the piece ends, and shade in a corner.
 * @param {number} kind
 * @param {number} distance
 * @param {boolean} bold
 * @returns {number}
 */
function nearEdge(kind, distance, bold) {
  const band = (/** @type {number} */ at, /** @type {number} */ width) => Math.exp(-(((distance - at) / width) ** 2));
  if (kind === CONVEX) return bold ? 1 - 0.9 * band(0, 0.055) : 1 - 0.5 * band(0, 0.028) + 0.08 * band(0.06, 0.035);
  if (kind === CONCAVE) return 1 - 0.2 * band(0, 0.02) - 0.24 * Math.exp(-distance / 0.2) * (1 - distance);
  return 1 - 0.18 * band(0, 0.016);
}

const [PLAIN_EDGES, BOLD_EDGES] = [false, true].map((bold) =>
  [FLAT, CONVEX, CONCAVE].map((kind) => Float32Array.from({ length: SAMPLES + 1 }, (_, at) => nearEdge(kind, at / SAMPLES, bold))),
);

/**
 * A dot is ringed in white and black, so that it shows on any colour, its own too.
 * @param {number[]} mark
 * @param {number} share of its radius
 * @returns {number[]}
 */
const inDot = (mark, share) => (share < 0.72 ? mark : share < 0.86 ? WHITE : BLACK);

export class Raster {
  /** @type {Camera} */
  camera = { right: [], up: [], out: [], centre: [], scale: 1 };

  /**
   * @param {number} width
   * @param {number} height
   */
  constructor(width, height) {
    this.image = new ImageData(width, height);
    this.depths = new Float32Array(width * height);
  }

  /**
   * @param {Camera} camera
   * @param {Solid[]} backdrop what is drawn behind everything
   * @param {Solid[]} solids
   * @param {Marker[]} markers
   */
  draw(camera, backdrop, solids, markers) {
    this.camera = camera;
    this.image.data.fill(0);
    this.depths.fill(-Infinity);
    for (const solid of [...backdrop, ...solids.filter(({ glass }) => !glass)]) this.solid(solid);
    for (const marker of markers) this.marker(marker);
    for (const solid of solids.filter(({ glass }) => glass)) this.solid(solid);
  }

  /** @type {(way: Vector) => Vector} a direction as right, down and out */
  turned = (way) => [dot(way, this.camera.right), -dot(way, this.camera.up), dot(way, this.camera.out)];

  /** @type {(point: Vector) => Vector} a point as its pixel and its depth, also in pixels */
  project = (point) => add([this.image.width / 2, this.image.height / 2, 0], this.turned(add(point, this.camera.centre, -1)), this.camera.scale);

  /** @param {Solid} solid */
  solid(solid) {
    for (const face of solid.surface.faces) this.face(face, solid);
    for (const ball of solid.surface.balls) this.ball(ball, solid);
  }

  /**
   * Glass tints what lies behind it, the more the darker it is, and hides nothing.
   * @param {number} pixel
   * @param {number} depth
   * @param {number[]} colour
   * @param {number} light
   * @param {number} shade
   * @param {boolean} [glass]
   */
  plot(pixel, depth, colour, light, shade, glass) {
    const { data } = this.image;
    const cover = glass ? Math.min(0.9, 0.13 + 1.2 * Math.max(0, 1 - shade)) : 1;
    const kept = ((1 - cover) * data[4 * pixel + 3]) / 255;
    const [own, other] = [(cover * light * shade) / (cover + kept), kept / (cover + kept)];
    for (let channel = 0; channel < 3; channel++) data[4 * pixel + channel] = colour[channel] * own + data[4 * pixel + channel] * other;
    data[4 * pixel + 3] = 255 * (cover + kept);
    if (!glass) this.depths[pixel] = depth;
  }

  /**
   * @param {Face} face
   * @param {Solid} solid
   */
  face({ centre, normal, edges, mark }, { colour, offset, glass, bold }) {
    const facing = this.turned(normal);
    if (facing[2] < TOLERANCE) return;
    const { depths, image: { width, height }, camera: { scale } } = this;
    const light = 0.71 + 0.35 * dot(LIGHT, facing);
    const [x0, y0, depth0] = this.project(add(centre, offset));
    const [depthX, depthY] = [-facing[0] / facing[2], -facing[1] / facing[2]];
    // The distance to each edge, in cells: at the centre, and what a pixel across or down adds to it.
    const lines = edges.map(({ from, inward, kind }) => {
      const [x, y, z] = this.turned(inward);
      const [across, down] = [(x + z * depthX) / scale || 1e-12, (y + z * depthY) / scale];
      return { middle: dot(inward, add(centre, from, -1)), across, down, start: 0, profile: (bold ? BOLD_EDGES : PLAIN_EDGES)[kind] };
    });
    const radius = scale * Math.min(DOT, ...lines.map(({ middle }) => 0.7 * middle));
    const rows = edges.map(({ from }) => this.project(add(from, offset))[1]);
    for (let y = Math.max(0, Math.floor(Math.min(...rows))), end = Math.min(height, Math.max(...rows)); y < end; y++) {
      const dy = y + 0.5 - y0;
      let [first, last] = [0, width - 1];
      for (const line of lines) {
        line.start = line.middle + line.down * dy + line.across * (0.5 - x0);
        // Faces overlap a little, so that rounding leaves no cracks.
        const crossing = (-(glass ? 0 : TOLERANCE) - line.start) / line.across;
        if (line.across > 0) first = Math.max(first, crossing);
        else last = Math.min(last, crossing);
      }
      if (first > last) continue;
      for (let x = Math.ceil(first) | 0; x <= last; x++) {
        const dx = x + 0.5 - x0, dz = dx * depthX + dy * depthY, pixel = y * width + x;
        if (depth0 + dz <= depths[pixel]) continue;
        let shade = 1;
        for (let edge = 0; edge < lines.length; edge++) {
          const { profile, start, across } = lines[edge];
          shade *= profile[(Math.min(1, Math.abs(start + x * across)) * SAMPLES) | 0];
        }
        const share = mark ? Math.sqrt(dx * dx + dy * dy + dz * dz) / radius : 1;
        this.plot(pixel, depth0 + dz, mark && share < 1 ? inDot(mark, share) : colour, light, shade, glass);
      }
    }
  }

  /**
   * Visits the pixels where a sphere is the nearest thing, with its normal there.
   * @param {Vector} centre
   * @param {number} radius
   * @param {(pixel: number, depth: number, x: number, y: number, z: number) => void} visit
   */
  sphere(centre, radius, visit) {
    const { depths, image: { width, height } } = this;
    const [x0, y0, depth0] = this.project(centre);
    const reach = radius * this.camera.scale;
    for (let y = Math.max(0, Math.floor(y0 - reach)); y < Math.min(height, y0 + reach); y++) {
      for (let x = Math.max(0, Math.floor(x0 - reach)); x < Math.min(width, x0 + reach); x++) {
        const across = (x + 0.5 - x0) / reach, down = (y + 0.5 - y0) / reach, left = 1 - across * across - down * down;
        if (left <= 0) continue;
        const out = Math.sqrt(left), depth = depth0 + out * reach;
        if (depth > depths[y * width + x]) visit(y * width + x, depth, across, down, out);
      }
    }
  }

  /**
   * @param {Ball} ball
   * @param {Solid} solid
   */
  ball({ centre, radius, mark }, { colour, offset, glass, bold }) {
    this.sphere(add(centre, offset), radius, (pixel, depth, x, y, z) => {
      const share = (Math.sqrt(1 - z * z) * radius) / DOT;
      const shade = bold && z < 0.45 ? 0.15 : Math.min(1, 0.55 + z);
      this.plot(pixel, depth, mark && share < 1 ? inDot(mark, share) : colour, 0.76 + 0.3 * (LIGHT[0] * x + LIGHT[1] * y + LIGHT[2] * z), shade, glass);
    });
  }

  /** @param {Marker} marker */
  marker({ centre, colour, hollow }) {
    this.sphere(centre, DOT, (pixel, depth, x, y) => {
      const share = Math.hypot(x, y);
      if (!hollow || share > 0.45) this.plot(pixel, depth, inDot(colour, share), 1, 1);
    });
  }
}
