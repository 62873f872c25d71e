// How often the stored module settles a position of the board within a second of processor time.
// Usage: node web/benches/positions.js PATH_OF_LATIN_BOX

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { Worker, isMainThread, parentPort, workerData } from "node:worker_threads";
import { gunzipSync } from "node:zlib";

const LIMIT = 1000;
const BOXES = 3;
/** The labels of the standard colours. */
const LABELS = "ROYGBPCMTS";

let seed = 1;
/** @param {number} bound */
const random = (bound) => (seed = (seed * 48271) % 2147483647) % bound;
const milliseconds = () => (process.cpuUsage().user + process.cpuUsage().system) / 1000;

/**
 * Random blocks of a box that break no rule, in reading order or on random squares.
 * @type {(box: string, blocks: number, isScattered: boolean) => string}
 */
function position(box, blocks, isScattered) {
  const lines = box.trim().split("\n");
  const order = lines.length;
  const stock = lines.flatMap((line, colour) => (line.match(/\d+/g) ?? []).map((number) => LABELS[colour] + number));
  const board = Array(order * order).fill(".");
  for (let laid = 0; laid < blocks; laid++) {
    const vacant = [...board.keys()].filter((square) => board[square] === ".");
    const at = vacant[isScattered ? random(vacant.length) : 0];
    const seen = board.filter((_, other) => other % order === at % order || Math.floor(other / order) === Math.floor(at / order));
    const fitting = stock.filter((block) => seen.every((other) => other[0] !== block[0] && other.slice(1) !== block.slice(1)));
    if (fitting.length === 0) return position(box, blocks, isScattered);
    [board[at]] = stock.splice(stock.indexOf(fitting[random(fitting.length)]), 1);
  }
  return board.map((word, square) => word + ((square + 1) % order ? " " : "\n")).join("");
}

/** The time that a position takes, or infinity. @type {(module: WebAssembly.Module, box: string, board: string) => Promise<number>} */
async function timed(module, box, board) {
  const worker = new Worker(new URL(import.meta.url), { workerData: { module, request: { solve: { file: box, board } } } });
  await once(worker, "message");
  const start = milliseconds();
  worker.postMessage("go");
  const watch = setInterval(() => milliseconds() - start > LIMIT && worker.terminate(), 50);
  const [status] = await once(worker, "exit");
  clearInterval(watch);
  return status === 0 ? milliseconds() - start : Infinity;
}

if (isMainThread) {
  const module = await WebAssembly.compile(gunzipSync(readFileSync(new URL("../../latin-box/templates/solver.wasm.gz", import.meta.url))));
  for (const order of [6, 7, 8, 9, 10]) {
    const times = [];
    for (let index = 1; index <= BOXES; index++) {
      const box = execFileSync(process.argv[2], ["random", "--order", `${order}`, "--seed", `${index}`], { encoding: "utf8" });
      for (const blocks of [3, order, Math.floor(1.5 * order), 2 * order, 3 * order]) {
        for (const isScattered of [false, true]) times.push(await timed(module, box, position(box, blocks, isScattered)));
      }
    }
    const median = times.toSorted((a, b) => a - b)[times.length / 2].toFixed(0);
    console.log(`order ${order}: ${times.filter((time) => time <= LIMIT).length} of ${times.length} settled, median ${median} ms`);
  }
} else if (parentPort) {
  const request = Buffer.from(JSON.stringify(workerData.request));
  /** @type {Record<string, (...numbers: number[]) => unknown>} */
  const page = {
    request: (address) => new Uint8Array(memory.buffer).set(request, address),
    tell: (address, length) => assert.ifError(JSON.parse(Buffer.from(memory.buffer, address, length).toString()).error),
    is_stopped: () => false,
  };
  const { memory, answer } = /** @type {any} */ (new WebAssembly.Instance(workerData.module, { page }).exports);
  parentPort.postMessage("ready");
  await once(parentPort, "message");
  answer(request.length, false);
}
