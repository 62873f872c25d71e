// The target and the pieces in a packing puzzle's text. A change rewrites one block and leaves every
// other line as it was typed. Whether the text makes a puzzle is for the library to say.

import { range } from "../dom.js";

/**
 * @typedef {string[][][]} Layers the character of each cell, by layer, row and column
 * @typedef {object} Block
 * @property {string} title
 * @property {boolean} isTarget
 * @property {string} head its first line, less any box
 * @property {Layers | undefined} layers none, if it is too large or not drawn as the editor draws
 * @property {number} start its first line
 * @property {number} end the line after its last
 */

export const LONGEST_SIDE = 30;
const MOST_CELLS = 4000;
const HEAD = /^\s*(?:target\b|piece\s+("[^"]*"|[^\s,;:=]+))/i;
const BOX = /\s(\d+)x(\d+)(?:x(\d+))?(?=\s|$)/i;
const COPIES = /\s(?:copies[\s:=]+|x(?=\d))(\S+)/i;
const KEYWORD = /^\s*(puzzle|note|grid|target|holes|pieces?|colou?r|one-sided|region|group|wrap)\b/i;

/** @type {(size: number[]) => boolean} */
export const fitsEditor = (size) => size.every((side) => side >= 1 && side <= LONGEST_SIDE) && size[0] * size[1] * size[2] <= MOST_CELLS;

/** Columns, rows and layers. @type {(layers: Layers) => number[]} */
export const sizeOf = (layers) => [layers[0][0].length, layers[0].length, layers.length];

/** @type {(size: number[], cell: (x: number, y: number, z: number) => string) => Layers} */
export const layersOf = ([columns, rows, layers], cell) => range(layers).map((z) => range(rows).map((y) => range(columns).map((x) => cell(x, y, z))));

/** @type {(lines: string[]) => Layers | undefined} */
function readLayers(lines) {
  const rows = lines.map((line) => line.split("|").map((part) => part.trim()));
  const size = [rows[0]?.[0].length ?? 0, rows.length, rows[0]?.length ?? 0];
  const isEven = rows.every((row) => row.length === size[2] && row.every((part) => part.length === size[0] && /^[#.+a-z]+$/i.test(part)));
  return isEven && fitsEditor(size) ? layersOf(size, (x, y, z) => rows[y][z][x]) : undefined;
}

/** @type {(text: string) => Block[]} */
export function blocksOf(text) {
  const lines = text.split("\n");
  const isOnCubes = !/^\s*grid\W+(?!cubes\b|squares\b)\w/im.test(text);
  return lines.flatMap((line, start) => {
    const [opening, name] = HEAD.exec(line) ?? [];
    if (!opening) return [];
    let end = start + 1;
    while (end < lines.length && lines[end].trim() && !KEYWORD.test(lines[end])) end += 1;
    const [words, remark = ""] = line.slice(opening.length).split(/(?=\s*\/\/)(.*)/);
    const box = BOX.exec(words);
    const size = box?.slice(1).map((side) => Number(side ?? 1)) ?? [];
    const boxed = box && fitsEditor(size) ? layersOf(size, () => (/\boptional\b/i.test(words) ? "+" : "#")) : undefined;
    const head = opening + words.replace(BOX, "").replace(/\soptional\b/i, box ? "" : "$&") + remark;
    const layers = isOnCubes ? (box ? boxed : readLayers(lines.slice(start + 1, end))) : undefined;
    return [{ title: name?.replaceAll('"', "") ?? "Target", isTarget: !name, head, layers, start, end: box ? start + 1 : end }];
  });
}

/** @type {(text: string, block: Block, lines: string[]) => string} */
const withLines = (text, { start, end }, lines) => text.split("\n").toSpliced(start, end - start, ...lines).join("\n");

/** @type {(head: string, layers: Layers) => string[]} */
function linesOf(head, layers) {
  const [columns, rows, count] = sizeOf(layers);
  // A piece that is called like a box, such as `piece 1x1x2`, is that box already.
  const named = head.replace(/^(\s*piece\s+)(\d+x\d+(?:x\d+)?)(?=\s|$)/i, '$1"$2"');
  const isBox = /^\s*target\s*$/i.test(head) && layers.flat(2).every((cell) => cell === "#");
  return isBox ? [`target ${columns}x${rows}x${count}`] : [named, ...range(rows).map((y) => layers.map((layer) => layer[y].join("")).join(" | "))];
}

/** @type {(text: string, block: Block, layers: Layers) => string} */
export const withLayers = (text, block, layers) => withLines(text, block, linesOf(block.head, layers));

/** @type {(text: string, block: Block) => string} */
export const withoutBlock = (text, block) => withLines(text, { ...block, end: block.end + Number(text.split("\n")[block.end] === "") }, []);

/** @type {(block: Block) => string} */
export const copiesOf = ({ head }) => COPIES.exec(head.replace(HEAD, ""))?.[1] ?? "1";

/** @type {(text: string, block: Block, copies: string) => string} */
export function withCopies(text, block, copies) {
  const line = text.split("\n")[block.start];
  const opening = HEAD.exec(line)?.[0] ?? "";
  const count = ["", "1"].includes(copies) ? "" : ` copies ${copies}`;
  return withLines(text, { ...block, end: block.start + 1 }, [opening + count + line.slice(opening.length).replace(COPIES, "")]);
}

/** Adds a target if there is none, and else a piece of one cell. @type {(text: string) => string} */
export function withNewBlock(text) {
  const blocks = blocksOf(text);
  const names = range(blocks.length + 1).map((at) => (at < 26 ? String.fromCharCode(65 + at) : `P${at + 1}`));
  const name = names.find((free) => blocks.every(({ title }) => title !== free));
  const target = blocks.find(({ isTarget }) => isTarget);
  const size = (target?.layers ? sizeOf(target.layers) : [3, 3, 2]).map((side) => Math.min(side, 3));
  const lines = target ? linesOf(`piece ${name}`, layersOf(size, (x, y, z) => (x + y + z === 0 ? "#" : "."))) : ["target 3x3x3"];
  return `${text.trimEnd()}\n\n${lines.join("\n")}\n`.trimStart();
}
