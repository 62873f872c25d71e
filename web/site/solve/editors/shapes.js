// Drawing a packing puzzle's target and pieces by clicking cells. The text is the only state of the puzzle.

import { fill, made } from "../dom.js";
import { LONGEST_SIDE, blocksOf, copiesOf, fitsEditor, layersOf, sizeOf, withCopies, withLayers, withNewBlock, withoutBlock } from "./blocks.js";
import { placed, redrawCells, withArrows } from "./cells.js";

/** @import { Edit, Editor } from "../fields.js" */
/** @import { Block, Layers } from "./blocks.js" */

/** @type {Record<string, string | undefined>} */
const CELL_WORDS = { "#": "filled", ".": "empty", "+": "may stay empty" };

/** @type {(edit: Edit) => Editor} */
export function shapeEditor(edit) {
  let [text, chosen] = ["", 0];
  const block = () => /** @type {Block | undefined} */ (blocksOf(text)[chosen]);
  /** @type {(change: (block: Block, layers: Layers) => string) => void} */
  const change = (changed) => {
    const now = block();
    if (now) edit({ text: changed(now, now.layers ?? []) });
  };

  const sides = ["Columns", "Rows", "Layers"].map((label) => ({
    label,
    input: made("input", { type: "number", id: `shape-${label.toLowerCase()}`, min: "1", max: `${LONGEST_SIDE}`, onchange: resize }),
  }));
  const copies = made("input", { id: "shape-copies", onchange: () => change((now) => withCopies(text, now, copies.value.replace(/\s/g, ""))) });
  const isOptional = made("input", { type: "checkbox", id: "shape-optional" });
  const remove = made("button", { type: "button", id: "shape-remove", onclick: () => change((now) => withoutBlock(text, now)) }, "Remove");
  const add = made("button", { type: "button", id: "shape-add", onclick: addBlock });
  const parts = {
    names: withArrows(made("div", { className: "names", role: "group", ariaLabel: "Target and pieces" })),
    sizes: made("div", { className: "sizes" }, ...sides.map(({ label, input }) => made("label", {}, label, input))),
    copies: made("label", {}, "Copies", copies),
    optional: made("label", { className: "flag" }, isOptional, "Draw cells that may stay empty"),
    layers: withArrows(made("div", { className: "layers", role: "group", ariaLabel: "Cells" })),
    excuse: made("p", {}, "This shape can be changed only in the text."),
  };
  parts.sizes.append(parts.copies);

  function addBlock() {
    chosen = blocksOf(text).length;
    edit({ text: withNewBlock(text) });
  }

  function resize() {
    const size = sides.map(({ input }) => Math.round(input.valueAsNumber));
    if (!fitsEditor(size)) return draw();
    change((now, layers) => {
      const fresh = now.isTarget && !layers.flat(2).includes(".") ? layers[0][0][0] : ".";
      return withLayers(text, now, layersOf(size, (x, y, z) => layers[z]?.[y]?.[x] ?? fresh));
    });
  }

  /** @type {(cell: string, x: number, y: number, z: number) => HTMLElement} */
  function cellButton(cell, x, y, z) {
    const onclick = () =>
      change((now, layers) => {
        const brush = now.isTarget && isOptional.checked ? "+" : "#";
        return withLayers(text, now, layers.with(z, layers[z].with(y, layers[z][y].with(x, cell === brush ? "." : brush))));
      });
    const ariaLabel = `Layer ${z + 1}, row ${y + 1}, column ${x + 1}: ${CELL_WORDS[cell] ?? `colour ${cell}`}`;
    return placed(made("button", { type: "button", ariaLabel, ariaPressed: String(cell !== "."), onclick }, "#.".includes(cell) ? "" : cell), x, y, z);
  }

  function draw() {
    const blocks = blocksOf(text);
    chosen = Math.max(0, Math.min(chosen, blocks.length - 1));
    const now = /** @type {Block | undefined} */ (blocks[chosen]);
    const choose = (/** @type {number} */ index) => () => {
      chosen = index;
      draw();
    };
    redrawCells(parts.names, blocks.map(({ title }, index) => placed(made("button", { type: "button", ariaPressed: String(index === chosen), onclick: choose(index) }, title), index)));
    redrawCells(parts.layers, (now?.layers ?? []).map((rows, z) => {
      const lines = rows.map((row, y) => made("div", {}, ...row.map((cell, x) => cellButton(cell, x, y, z))));
      return made("div", {}, z === 0 ? "Top layer" : `Layer ${z + 1}`, ...lines);
    }));
    if (now?.layers) sizeOf(now.layers).forEach((side, axis) => fill(sides[axis].input, `${side}`));
    if (now) fill(copies, copiesOf(now));
    add.textContent = blocks.some(({ isTarget }) => isTarget) ? "Add a piece" : "Add a target";
    parts.sizes.hidden = !now?.layers;
    parts.copies.hidden = remove.hidden = now?.isTarget ?? true;
    parts.optional.hidden = !(now?.isTarget && now.layers);
    parts.excuse.hidden = !now || Boolean(now.layers);
  }

  return {
    node: made("div", { className: "shapes" }, parts.names, made("div", { className: "buttons" }, add, remove), parts.sizes, parts.layers, parts.optional, parts.excuse),
    draw(values) {
      if (values.text === text && parts.names.children.length > 0) return;
      text = values.text;
      draw();
    },
  };
}
