// Makes the words, buttons and sliders say what the state is.

/** @import { Model, State } from "./state.js" */

export const element = (/** @type {string} */ id) => /** @type {HTMLElement} */ (document.getElementById(id));
export const input = (/** @type {string} */ id) => /** @type {HTMLInputElement} */ (element(id));

/**
 * Leaves equal text alone, since a screen reader would say it again.
 * @param {Element} holder
 * @param {string} text
 */
function say(holder, text) {
  if (holder.textContent !== text) holder.textContent = text;
}

/**
 * @param {Model} model
 * @param {State} state
 * @param {boolean} playing
 */
export function showPanel(model, state, playing) {
  const { scene, timeline: { steps }, move, mayPull, words, pose } = model.shown(state);
  const { assembly, mode, step, way } = state;
  // What is being typed stays, although the steps play on.
  if (!("typing" in input("number").dataset)) input("number").value = `${assembly}`;
  Object.assign(input("pull"), { value: mayPull ? state.pull : 0, disabled: !mayPull });
  Object.assign(input("step"), { max: steps.length, value: step });
  say(element("assemblies"), `${model.entries.length}`);
  say(element("verdict"), scene.verdict);
  say(element("count"), way === 0 ? "" : way > 0 ? `${step} of ${steps.length}:` : `Undo ${step + 1} of ${steps.length}:`);
  say(element("words"), words);
  say(element("play"), playing ? "Pause" : "Play");
  element("apart").hidden = scene.moves.length === 0;
  for (const id of ["build", "apart"]) element(id).setAttribute("aria-pressed", `${mode === id && (way !== 0 || step === 0)}`);
  // Unlike `disabled`, this leaves the keyboard's focus where it is.
  const spent = { previous: assembly === 1, next: assembly === model.entries.length, back: step === 0, forward: step === steps.length && (way !== 0 || step === 0), play: steps.length === 0, build: steps.length === 0 };
  for (const [id, isSpent] of Object.entries(spent)) element(id).setAttribute("aria-disabled", `${isSpent}`);

  const names = element("pieces");
  while (names.children.length > scene.pieces.length) names.lastElementChild?.remove();
  const present = pose(1);
  for (const [piece, { name, given }] of scene.pieces.entries()) {
    const button = /** @type {HTMLElement} */ (names.children[piece] ?? names.appendChild(document.createElement("button")));
    const look = state.hidden.includes(piece) ? "hidden" : state.glass.includes(piece) ? "see-through" : "";
    const remarks = [given ? "given" : "", look].filter(Boolean).join(", ");
    say(button, remarks ? `${name} (${remarks})` : name);
    button.style.setProperty("--colour", `rgb(${scene.colours[piece].join(" ")})`);
    button.classList.toggle("aside", !present.has(piece));
    button.classList.toggle("moved", move?.pieces.includes(piece) ?? false);
  }
}
