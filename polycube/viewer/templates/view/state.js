// The one state of the page, what follows from it, and its form in the address.

import { HOME } from "./motion.js";
import { Scene } from "./scene.js";
import { building, takingApart } from "./timeline.js";
import { add, clamp } from "./vector.js";

/** @import { Entry } from "./scene.js" */
/** @import { Target } from "./target.js" */
/** @import { Pose, Step, Timeline } from "./timeline.js" */
/**
 * @typedef {object} State
 * @property {number} assembly from 1
 * @property {string} mode `build` or `apart`
 * @property {number} step how many steps are done
 * @property {number} way 1 if the last of them is being shown, -1 if the next is being undone, 0 for neither
 * @property {number} pull per cent
 * @property {number[]} glass the pieces that are seen through
 * @property {number[]} hidden
 * @property {number} yaw degrees
 * @property {number} pitch degrees
 * @property {number} zoom
 * @property {number} x how far the picture is moved to the right, in cells
 * @property {number} y and down
 */

/** @type {(value: number, digits: number) => number} */
const rounded = (value, digits) => Number(value.toFixed(digits));
/** @type {(degrees: number) => number} */
const withinTurn = (degrees) => rounded(degrees - 360 * Math.round(degrees / 360), 1);

export class Model {
  /** Only the assembly on show is worked out. @type {{assembly: number, scene: Scene, build: Timeline, apart: Timeline} | undefined} */
  #open;

  /**
   * @param {Entry[]} entries
   * @param {Target} target
   * @param {number[][]} paints
   */
  constructor(entries, target, paints) {
    this.entries = entries;
    this.target = target;
    this.paints = paints;
  }

  /** @param {number} assembly */
  open(assembly) {
    if (this.#open?.assembly !== assembly) {
      const scene = new Scene(this.entries[assembly - 1], this.target, this.paints);
      this.#open = { assembly, scene, build: building(scene), apart: takingApart(scene) };
    }
    return this.#open;
  }

  /**
   * An assembly, whole, as it is first seen.
   * @param {number} wanted
   * @returns {State}
   */
  initial(wanted) {
    const assembly = clamp(Math.round(wanted), 1, this.entries.length);
    const { scene, build } = this.open(assembly);
    const [yaw, pitch] = this.target.flat ? [0, 65] : [34, 29];
    const glass = scene.container < 0 ? [] : [scene.container];
    return { assembly, mode: "build", step: build.steps.length, way: 0, pull: 0, glass, hidden: [], yaw, pitch, zoom: 1, x: 0, y: 0 };
  }

  /**
   * The nearest state that makes sense, rounded as the address has it.
   * @param {State} state
   * @returns {State}
   */
  mended(state) {
    const { scene, build, apart } = this.open(state.assembly);
    const mode = state.mode === "apart" && apart.steps.length > 0 ? "apart" : "build";
    const last = { build, apart }[mode].steps.length;
    const step = clamp(Math.round(state.step), 0, last);
    const isAtRest = step === 0 || (mode === "build" && step === last && state.way === 0);
    const way = state.way < 0 && step < last ? -1 : Number(!isAtRest);
    const [glass, hidden] = [state.glass, state.hidden].map((listed) => [...scene.pieces.keys()].filter((piece) => listed.includes(piece)));
    const [yaw, pitch] = [state.yaw, state.pitch].map(withinTurn);
    const reach = Math.hypot(...add(this.target.box.high, this.target.box.low, -1));
    const [x, y] = [state.x, state.y].map((along) => rounded(clamp(along, -reach, reach), 3));
    const pull = clamp(Math.round(state.pull), 0, 100);
    return { assembly: state.assembly, mode, step, way, pull, glass, hidden, yaw, pitch, zoom: rounded(clamp(state.zoom, 0.1, 12), 3), x, y };
  }

  /**
   * What a state shows. The caption, the ringed names and the picture all come from its one `move`.
   * Moves that slide pieces past each other work only where the pieces are, so they are never pulled apart.
   * @param {State} state
   * @returns {{scene: Scene, timeline: Timeline, move?: Step, mayPull: boolean, words: string, pose: (progress: number) => Pose}}
   */
  shown({ assembly, mode, step, way }) {
    const { scene, build, apart } = this.open(assembly);
    const timeline = mode === "apart" ? apart : build;
    if (way === 0) {
      const isWhole = mode === "build" && step === timeline.steps.length;
      const whole = new Map(scene.pieces.map((_, piece) => [piece, HOME]));
      const words = isWhole && !scene.isStuck ? `Assembled.${step > 0 ? " Press Build to start." : ""}` : timeline.opening;
      return { scene, timeline, mayPull: true, words, pose: () => (isWhole ? whole : timeline.start) };
    }
    const move = timeline.steps[way > 0 ? step - 1 : step];
    return { scene, timeline, move, mayPull: timeline.laid, words: way > 0 ? move.words : move.undoing, pose: (progress) => move.pose(way > 0 ? progress : 1 - progress) };
  }

  /**
   * @param {State} state
   * @returns {string} the assembly, and whatever is not as it is first seen
   */
  address(state) {
    const initial = new Map(Object.entries(this.initial(state.assembly)));
    const fields = Object.entries(state).filter(([name, value]) => name === "assembly" || `${value}` !== `${initial.get(name)}`);
    return `#${fields.map(([name, value]) => `${name}=${value}`).join("&")}`;
  }

  /**
   * @param {string} hash a field that is missing or makes no sense is as it is first seen
   * @returns {State}
   */
  read(hash) {
    const fields = new URLSearchParams(hash.slice(1));
    const state = this.initial(Number(fields.get("assembly")) || 1);
    for (const name of /** @type {const} */ (["step", "way", "pull", "yaw", "pitch", "zoom", "x", "y"])) {
      const value = parseFloat(fields.get(name) ?? "");
      if (Number.isFinite(value)) state[name] = value;
    }
    for (const name of /** @type {const} */ (["glass", "hidden"])) {
      state[name] = fields.get(name)?.split(",").map(parseFloat) ?? state[name];
    }
    return this.mended({ ...state, mode: fields.get("mode") ?? state.mode });
  }
}
