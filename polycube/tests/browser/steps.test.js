// The steps that a page gives for every one of its assemblies, replayed cube by cube.

import assert from "node:assert/strict";
import { test } from "node:test";

import { run } from "../../../xtask/browser/harness.js";
import { carried } from "../../viewer/templates/view/motion.js";
import { Model } from "../../viewer/templates/view/state.js";
import { Target } from "../../viewer/templates/view/target.js";
import { BURR, STICKS, scratchFile } from "./viewer.js";

/**
 * @param {string[]} args those of `view`
 * @returns {(ReturnType<Model["open"]> & {cubes: number[][][]})[]} each assembly, with the cubes of its pieces
 */
function assembliesOf(...args) {
  const page = run("polycube", ["view", ...args, "--output", "-"]);
  const { entries, target, palette, paints } = JSON.parse(page.split('type="application/json">')[1].split("</script>")[0]);
  const model = new Model(entries, new Target(target, palette), paints);
  return entries.map(({ pieces }, index) => ({ ...model.open(index + 1), cubes: pieces.map(({ cells }) => cells.map((cell) => cell.slice(0, 3))) }));
}

/** @type {(cube: number[], by: number[], times?: number) => number[]} */
const moved = (cube, by, times = 1) => cube.map((along, axis) => Math.round(along + by[axis] * times));

/** @type {(cubes: number[][][], steps: import("../../viewer/templates/view/timeline.js").Step[]) => void} */
function assertNothingCollides(cubes, steps) {
  for (const { shift, pose, words } of steps) {
    const length = Math.round(Math.hypot(...shift));
    assert.ok(length > 0, words);
    for (let gone = 0; gone <= length; gone++) {
      const taken = [...pose(gone / length)].flatMap(([piece, { offset }]) => cubes[piece].map((cube) => moved(cube, offset).join()));
      assert.equal(new Set(taken).size, taken.length, words);
    }
  }
}

for (const flags of [[], ["--no-moves"]]) {
  test(`every Soma cube is built from the table up, and each piece slides in ${flags}`, () => {
    const assemblies = assembliesOf("soma", ...flags);
    assert.equal(assemblies.length, 240);
    for (const { scene: { order: { down } }, build, cubes } of assemblies) {
      assert.deepEqual(build.steps.flatMap(({ pieces }) => pieces).sort(), [0, 1, 2, 3, 4, 5, 6]);
      assertNothingCollides(cubes, build.steps);
      const all = new Set(cubes.flat().map(String));
      const laid = new Set();
      for (const { pieces: [piece], shift, words } of build.steps) {
        assert.ok(shift.every((along, axis) => along * down[axis] >= 0), "nothing comes through the table");
        const feet = cubes[piece].filter((cube) => laid.has(`${moved(cube, down)}`) || !all.has(`${moved(cube, down)}`));
        assert.ok(feet.length > 0, `${words}: it floats`);
        for (const axis of [0, 1, 2].filter((level) => Math.abs(down[level]) < 0.5)) {
          const mass = cubes[piece].reduce((sum, cube) => sum + cube[axis], 0) / cubes[piece].length;
          const stands = feet.some((foot) => foot[axis] - 0.5 < mass) && feet.some((foot) => foot[axis] + 0.5 > mass);
          assert.ok(stands || words.endsWith("hold it"), `${words}: it tips`);
        }
        for (const cube of cubes[piece]) laid.add(`${cube}`);
      }
    }
  });
}

test("no piece passes through another", () => {
  for (const { apart, build, cubes } of [...assembliesOf(BURR).slice(0, 14), ...assembliesOf(STICKS), ...assembliesOf("soma", "--limit", "20")]) {
    assert.ok(apart.steps.length > 0);
    assertNothingCollides(cubes, [...apart.steps, ...build.steps]);
  }
});

test("given pieces rest, and come first where they can", (t) => {
  const onTop = scratchFile(t, "top.txt", "L L L | ? ? ? | ? ? ?\nL ? ? | ? ? ? | ? ? ?\n? ? ? | ? ? ? | ? ? ?\n");
  const assemblies = assembliesOf("soma", "--position", onTop, "--limit", "20");
  assert.equal(assemblies.length, 20);
  for (const { scene: { order: { down }, pieces }, build, cubes } of assemblies) {
    const [given, all] = [pieces.findIndex((piece) => piece.given), new Set(cubes.flat().map(String))];
    assert.deepEqual([...build.start.keys()], [given]);
    assert.ok(cubes[given].some((cube) => !all.has(`${moved(cube, down)}`)), "it lies on the table");
  }

  const data = JSON.parse(run("polycube", ["view", BURR, "--output", "-"]).split('type="application/json">')[1].split("</script>")[0]);
  const entries = data.entries.slice(0, 14).flatMap((entry) => entry.pieces.map((_, given) => ({ ...entry, pieces: entry.pieces.map((piece, at) => ({ ...piece, given: at === given })) })));
  const model = new Model(entries, new Target(data.target, data.palette), data.paints);
  for (const [index, { pieces, moves }] of entries.entries()) {
    const [{ build }, given] = [model.open(index + 1), pieces.findIndex((piece) => piece.given)];
    const canStart = moves.some(({ part }) => part.length === 2 && part.includes(given));
    assert.ok(build.start.has(given) || (!canStart && /cannot come first|come later/.test(build.opening)), build.opening);
    assertNothingCollides(pieces.map(({ cells }) => cells.map((cell) => cell.slice(0, 3))), build.steps);
  }
});

test("a turn is played along its checked path, and ends on the grid", () => {
  const [{ apart, build, cubes }] = assembliesOf("turning-cube", "--turns");
  const turns = [...apart.steps, ...build.steps].filter(({ hinge }) => hinge);
  assert.ok(turns.length >= 2);
  for (const { pose, words } of turns) {
    assert.match(words, /^turn .* a quarter about the dashed line, (anti)?clockwise as seen from \+[xyz]/);
    for (let step = 0; step <= 40; step++) {
      const centres = [...pose(step / 40)].flatMap(([piece, place]) => cubes[piece].map((cube) => carried(place, cube)));
      // The balls inside two cubes with a play of 0.03 would overlap if they came nearer.
      for (const [index, centre] of centres.entries()) {
        assert.ok(centres.slice(0, index).every((other) => Math.hypot(...other.map((along, axis) => along - centre[axis])) > 0.969), words);
      }
      if (step % 40 === 0) assert.ok(centres.flat().every((along) => Math.abs(along - Math.round(along)) < 1e-9), words);
    }
  }
});

test("25 pieces differ clearly from their neighbours", () => {
  for (const { scene: { colours }, cubes } of assembliesOf("y-pentacubes-5x5x5", "--no-moves", "--limit", "3")) {
    const owners = new Map(cubes.flatMap((own, piece) => own.map((cube) => [`${cube}`, piece])));
    for (const [piece, own] of cubes.entries()) {
      const beside = own.flatMap((cube) => [[1, 0, 0], [0, 1, 0], [0, 0, 1]].map((step) => owners.get(`${moved(cube, step)}`) ?? piece));
      for (const other of beside.filter((one) => one !== piece)) {
        assert.ok(Math.hypot(...moved(colours[piece], colours[other], -1)) > 50, `${colours[piece]} touches ${colours[other]}`);
      }
    }
  }
});

test("past 250 assemblies, the numbers are those of disassemble", () => {
  const { sequences } = JSON.parse(run("polycube", ["disassemble", "pentominoes-4x15", "--moves", "--json"]));
  assert.equal(sequences.length, 368);
  const listed = sequences.slice(0, 250).map(({ pieces }) => pieces.map(({ cells }) => cells));
  assert.deepEqual(assembliesOf("pentominoes-4x15").map(({ cubes }) => cubes), listed);
});
