// Buttons, sliders, keys and fingers change the state; the panel, the picture and the address follow it.

import { element, input, showPanel } from "./panel.js";
import { Stage } from "./stage.js";
import { Model } from "./state.js";
import { Target } from "./target.js";

/** @import { State } from "./state.js" */

/** A move takes this long, and playing rests as long again before the next. */
const MOVE_MS = 600;
/** After this long without a change the picture is drawn finely, and the address written: browsers limit how often it may be. */
const SETTLE_MS = 120;
const DEGREES_A_PIXEL = 0.5;

const pageData = JSON.parse(element("data").textContent ?? "");
const model = new Model(pageData.entries, new Target(pageData.target, pageData.palette), pageData.paints);
const picture = /** @type {HTMLCanvasElement} */ (element("picture"));
const help = /** @type {HTMLDialogElement} */ (element("help"));
const stage = new Stage(picture, /** @type {HTMLCanvasElement} */ (element("alone")), element("axes"), model);
const prefersStill = matchMedia("(prefers-reduced-motion: reduce)");

let current = model.read(location.hash);
/** How the picture is getting to the state: when its move began, and 1 or -1 while playing forwards or backwards. */
const motion = { began: -Infinity, playing: 0 };
const timers = { frame: 0, settle: 0, address: 0, play: 0 };

/** @param {Partial<State>} changes */
function change(changes) {
  current = model.mended({ ...current, ...changes });
  showPanel(model, current, motion.playing !== 0);
  clearTimeout(timers.address);
  timers.address = window.setTimeout(() => history.replaceState(null, "", model.address(current)), SETTLE_MS);
  redraw();
}

function redraw() {
  picture.setAttribute("aria-busy", "true");
  clearTimeout(timers.settle);
  timers.frame ||= requestAnimationFrame(() => {
    const progress = prefersStill.matches ? 1 : Math.min(1, (performance.now() - motion.began) / MOVE_MS);
    timers.frame = 0;
    stage.draw(current, progress, false);
    if (progress < 1) return redraw();
    timers.settle = window.setTimeout(() => {
      stage.draw(current, 1, true);
      picture.setAttribute("aria-busy", `${motion.playing !== 0}`);
    }, SETTLE_MS);
  });
}

/**
 * Stops whatever is playing, and goes straight to another step or assembly.
 * @param {Partial<State>} changes
 */
function jump(changes) {
  clearTimeout(timers.play);
  Object.assign(motion, { began: -Infinity, playing: 0 });
  change(changes);
}

/**
 * Makes one move.
 * @param {number} way 1 or -1
 * @param {boolean} [playsOn] whether the others follow
 */
function advance(way, playsOn = false) {
  const last = model.shown(current).timeline.steps.length;
  const [start, end] = way > 0 ? [0, last] : [last, 0];
  const startsOver = current.step === end && (playsOn || (way > 0 && current.way === 0));
  if (last === 0 || (current.step === end && !startsOver)) return;
  const step = (startsOver ? start : current.step) + way;
  clearTimeout(timers.play);
  Object.assign(motion, { began: performance.now(), playing: playsOn && step !== end ? way : 0 });
  if (motion.playing) timers.play = window.setTimeout(() => advance(way, true), 2 * MOVE_MS);
  stage.beginMove();
  change({ step, way, x: 0, y: 0 });
  element("pieces").querySelector(".moved")?.scrollIntoView({ block: "nearest", inline: "nearest" });
}

/** @type {(way: number) => void} */
const playOrPause = (way) => (motion.playing ? jump({}) : advance(way, true));

/** @param {number} wanted the camera stays as it is */
function showAssembly(wanted) {
  const { pull, yaw, pitch, zoom } = current;
  const whole = model.initial(wanted);
  if (whole.assembly === current.assembly) change({});
  else jump({ ...whole, pull, yaw, pitch, zoom });
}

function showTypedAssembly() {
  const typed = input("number").value.trim();
  delete input("number").dataset.typing;
  showAssembly(/^\d+$/.test(typed) ? Number(typed) : current.assembly);
}

/**
 * @param {number} right pixels dragged; the near side follows them, also when the puzzle is upside down
 * @param {number} down
 */
function turnBy(right, down) {
  const upright = Math.abs(current.pitch) > 90 ? -1 : 1;
  change({ yaw: current.yaw - upright * right * DEGREES_A_PIXEL, pitch: current.pitch + down * DEGREES_A_PIXEL });
}

/** @type {(right: number, down: number) => void} in pixels */
const panBy = (right, down) => change({ x: current.x + right / stage.cellPixels, y: current.y + down / stage.cellPixels });

/** @type {(event: {shiftKey: boolean}, right: number, down: number) => void} */
const dragBy = ({ shiftKey }, right, down) => (shiftKey ? panBy : turnBy)(right, down);

/** @type {(factor: number) => void} */
const zoomBy = (factor) => change({ zoom: current.zoom * factor });

/** @param {number} piece it goes from solid to see-through, to hidden, and back */
function changeLook(piece) {
  const [glass, hidden] = [current.glass, current.hidden].map((pieces) => pieces.filter((other) => other !== piece));
  if (current.glass.includes(piece)) hidden.push(piece);
  else if (!current.hidden.includes(piece)) glass.push(piece);
  change({ glass, hidden });
}

/** @type {Record<string, () => void>} */
const BUTTONS = {
  about: () => help.showModal(),
  previous: () => showAssembly(current.assembly - 1),
  next: () => showAssembly(current.assembly + 1),
  build: () => jump({ mode: "build", step: 0, way: 0 }),
  apart: () => jump({ mode: "apart", step: 0, way: 0 }),
  back: () => advance(-1),
  forward: () => advance(1),
  play: () => playOrPause(1),
  "zoom-in": () => zoomBy(1.2),
  "zoom-out": () => zoomBy(1 / 1.2),
  flip: () => change({ pitch: current.pitch + 180 }),
  reset: () => {
    const { pull, yaw, pitch, zoom, x, y } = model.initial(current.assembly);
    change({ pull, yaw, pitch, zoom, x, y });
  },
};

/** @type {Record<string, (event: KeyboardEvent) => void>} */
const KEYS = {
  arrowleft: (event) => dragBy(event, -20, 0),
  arrowright: (event) => dragBy(event, 20, 0),
  arrowup: (event) => dragBy(event, 0, -20),
  arrowdown: (event) => dragBy(event, 0, 20),
  home: () => jump({ step: 0, way: 0 }),
  end: () => jump({ step: Infinity, way: 1 }),
  " ": (event) => playOrPause(event.shiftKey ? -1 : 1),
  "+": BUTTONS["zoom-in"],
  "=": BUTTONS["zoom-in"],
  "-": BUTTONS["zoom-out"],
  ",": BUTTONS.back,
  ".": BUTTONS.forward,
  "[": BUTTONS.back,
  "]": BUTTONS.forward,
  b: BUTTONS.build,
  t: () => element("apart").hidden || BUTTONS.apart(),
  f: BUTTONS.flip,
  e: () => change({ pull: current.pull + 10 }),
  w: () => change({ pull: current.pull - 10 }),
  p: BUTTONS.previous,
  n: BUTTONS.next,
  0: BUTTONS.reset,
};

/**
 * Whether the browser or the focused control has its own use for a key.
 * @param {KeyboardEvent} event
 * @returns {boolean}
 */
function isTaken(event) {
  const focused = /** @type {Element} */ (event.target);
  // Some layouts type brackets with AltGr, which can come as Ctrl with Alt, or with Alt alone.
  const isShortcut = (event.ctrlKey || event.metaKey || event.altKey) && !(event.altKey && "[]".includes(event.key));
  if (isShortcut || help.open || (focused.matches("#number") && event.key === "0")) return true;
  if (focused.matches("input")) return /^(Arrow|Home|End)/.test(event.key);
  return event.key === " " && focused.matches("button");
}

/** One finger or the mouse turns the puzzle, and two fingers zoom and move it. */
function followPointers() {
  /** @type {Map<number, PointerEvent>} */
  const down = new Map();
  picture.addEventListener("pointerdown", (event) => {
    picture.setPointerCapture(event.pointerId);
    down.set(event.pointerId, event);
  });
  picture.addEventListener("pointermove", (event) => {
    const last = down.get(event.pointerId);
    if (!last) return;
    down.set(event.pointerId, event);
    const other = [...down.values()].find((pointer) => pointer !== event);
    const [right, below] = [event.clientX - last.clientX, event.clientY - last.clientY];
    if (!other) return dragBy(event, right, below);
    panBy(right / 2, below / 2);
    const [now, before] = [event, last].map((at) => Math.hypot(at.clientX - other.clientX, at.clientY - other.clientY));
    zoomBy((now + 1) / (before + 1));
  });
  for (const type of /** @type {const} */ (["pointerup", "pointercancel"])) {
    picture.addEventListener(type, (event) => down.delete(event.pointerId));
  }
  picture.addEventListener("wheel", (event) => {
    event.preventDefault();
    zoomBy(Math.exp((-event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 30)) / 600));
  }, { passive: false });
}

document.addEventListener("click", (event) => {
  const button = /** @type {Element} */ (event.target).closest("button");
  if (!button || help.contains(button)) return;
  // A button that was clicked must not keep the focus, or it would take the Space meant for playing.
  if (event.detail > 0) picture.focus({ preventScroll: true });
  if (button.id) BUTTONS[button.id]();
  else changeLook([...element("pieces").children].indexOf(button));
});
document.addEventListener("keydown", (event) => {
  const action = KEYS[event.key.toLowerCase()];
  if (!action || isTaken(event)) return;
  event.preventDefault();
  if (event.target === input("number")) {
    showTypedAssembly();
    picture.focus();
  }
  action(event);
});
input("number").addEventListener("focus", () => input("number").select());
input("number").addEventListener("input", () => (input("number").dataset.typing = ""));
for (const type of ["change", "blur"]) input("number").addEventListener(type, showTypedAssembly);
input("step").addEventListener("input", () => jump({ step: input("step").valueAsNumber, way: 1 }));
input("pull").addEventListener("input", () => change({ pull: input("pull").valueAsNumber }));
// The event has the address that was asked for, even if a late write has since replaced it.
window.addEventListener("hashchange", (event) => jump(model.read(new URL(event.newURL).hash)));
// Coming back from the history, a browser may fill in the controls by itself.
window.addEventListener("pageshow", () => jump({}));
new ResizeObserver(redraw).observe(picture);
followPointers();
change({});
