// Each kind of puzzle on the solve page, with the command line's answers.

import assert from "node:assert/strict";
import test from "node:test";

import { PHONE, assertAccessible, press, run, screenshot, text } from "../../../xtask/browser/harness.js";
import { open } from "./solver.js";

const BURR = new URL("../../../polycube/puzzles/sliding/burr.xmpuzzle", import.meta.url).pathname;

test("every example has an answer, and every kind fits a phone", async (t) => {
  const { page, pick, ask, overflow } = await open(t, "", PHONE);
  for (const kind of await page.$$eval("#kinds input", (all) => all.map((choice) => choice.value))) {
    await page.click(`[value="${kind}"]`);
    const titles = await page.$$eval("#examples > option", (all) => all.slice(1).map((option) => option.text));
    for (const title of titles.filter((each) => !/^An? (new|empty)/.test(each)).reverse()) {
      await pick(title);
      const { status, report } = await ask({ packing: "count", matchstick: "leave" }[kind] ?? "solve");
      assert.match(status, /^Done|^Incomplete/, title);
      assert.doesNotMatch(report, /no solution|\s--[a-z]/i, title);
      assert.equal(await overflow(), 0, title);
    }
    await screenshot(page, `site-${kind}-phone`);
    await assertAccessible(page);
  }
});

test("cryptarithms have their rules, the key of letters, an explanation and a hint", async (t) => {
  const { page, type, set, ask, overflow } = await open(t, "#kind=cryptarithm", PHONE);
  assert.match((await ask("solve")).solutions[0], /9567 \+ 1085 = 10652\n.*M=1/);
  assert.match((await ask("explain")).report, /M = 1[^]*only solution/);
  assert.equal((await ask("hint")).report, run("cryptarithm", ["explain", "SEND + MORE = MONEY", "--hint"]).trim());
  await type("prime(2^89 - A)");
  assert.match((await ask("solve")).solutions[0], /probable prime/);

  await type("AB + AB = CD");
  const flags = [];
  for (const [name, value] of /** @type {const} */ ([["no_distinct", true], ["leading_zeros", true], ["base", "7"]])) {
    await set(name, value);
    flags.push(`--${name.replace("_", "-")}`, ...(value === true ? [] : [value]));
    assert.equal((await ask("count")).report, run("cryptarithm", ["count", "AB + AB = CD", ...flags]).trim());
  }
  await set("base", "");
  const wide = "123456789012345678901234567890123456789012";
  await type(`  ${wide}A\n+ ${" ".repeat(wide.length)}A\n${"-".repeat(wide.length + 3)}\n  ${wide}8`);
  await ask("solve");
  const figure = await page.$eval("#solutions pre", (block) => ({
    scrolls: block.scrollWidth > block.clientWidth,
    heights: [...block.querySelectorAll("span")].map((line) => line.offsetHeight),
  }));
  assert.ok(figure.scrolls && Math.max(...figure.heights) < 1.5 * figure.heights[0], "a wide calculation scrolls, and no line of it wraps");
  assert.equal(await overflow(), 0);
});

test("a Sudoku is typed into its grid, and has its solution, candidates, hint, rating and wrong clue", async (t) => {
  const { page, ask, type, typed, pick } = await open(t, "#kind=sudoku");
  const cli = async (/** @type {string} */ command) => run("sudoku-gen", [command, "-"], await typed()).trim();
  const solution = await cli("solve");
  assert.deepEqual((await ask("solve")).solutions, [`This is the only solution.\n${solution}\n`]);
  assert.equal((await ask("rate")).solutions[0], `Rating: ${await cli("rate")}\n`);
  assert.ok((await cli("hint")).endsWith((await ask("hint")).solutions[0].trim()));

  await page.click('.grid:not([inert]) [name="r1c1"]');
  await press(page, "ArrowRight", "ArrowRight", "Backspace");
  assert.equal((await ask("candidates")).solutions[0].trim(), await cli("candidates"));
  await screenshot(page, "site-sudoku");
  // A digit that repeats none, and is not the solution's.
  await page.click('[name="r1c1"]');
  await press(page, solution[0] === "1" ? "3" : "1", "0", "2");
  assert.match(await typed(), /^[13]\.27\.{5}\n/);
  assert.match((await ask("solve")).solutions.join(""), /^No solution[^]*r1c1/);
  assert.ok(await page.$('.named[name="r1c1"]'));

  await type("12345");
  assert.match((await ask("solve")).status, /^Line 1: 5 cells/);
  assert.equal(await text(page, "mark"), "12345");
  await pick("Thermometers");
  const [stated, link] = [await typed(), run("sudoku-gen", ["convert", "-", "--box", "2x3", "--to", "f-puzzles"], await typed())];
  await type("");
  await page.waitForSelector(".sudoku img[hidden]");
  await type(link);
  await page.waitForSelector(".sudoku img:not([hidden])");
  assert.match(await text(page, ".sudoku p"), /thermometer/i);
  assert.ok((await ask("solve")).solutions[0].includes(run("sudoku-gen", ["solve", "-", "--box", "2x3"], stated)));
  await screenshot(page, "site-sudoku-marks");
});

test("exact cover has its costs", async (t) => {
  const { pick, ask, typed } = await open(t, "#kind=exact-cover");
  await pick("With costs");
  assert.match((await ask("solve")).solutions[0], /cost \d/);
  const { solutions, report } = await ask("cheapest");
  assert.equal(solutions.join("") + report, run("exact-cover", ["solve", "-", "--cheapest"], await typed()).trim());
  assert.equal(report, "Least cost: 8 (proved)");
});

test("a packing puzzle is drawn by mouse and keys, counted, shown and saved", async (t) => {
  const { page, type, typed, ask } = await open(t, "#kind=packing");
  /** @type {(id: string, value: string) => Promise<void>} */
  const retype = async (id, value) => {
    await page.click(`#shape-${id}`, { count: 3 });
    await page.keyboard.type(value);
    await press(page, "Tab");
  };
  await type("// mine\n");
  await page.click("#shape-add");
  for (const side of ["columns", "rows", "layers"]) await retype(side, "2");
  await page.click("#shape-add");
  await page.click('.layers [data-place="1,0,0"]');
  await press(page, "ArrowDown", "Enter", "ArrowRight", "Enter");
  await retype("copies", "2");
  assert.equal(await typed(), "// mine\n\ntarget 2x2x2\n\npiece A copies 2\n## | ..\n.# | #.\n");
  await page.click('.layers [data-place="0,1,1"]');
  await page.click('.layers [data-place="1,0,1"]');
  assert.equal((await ask("count")).report, run("polycube", ["count", "-"], await typed()).trim());

  assert.equal((await ask("solve")).report, "1 assembly, 1 with moves.");
  await page.waitForFunction(async () => /<canvas/.test(await (await fetch(document.querySelector("iframe")?.src ?? "")).text()));
  await screenshot(page, "site-packing");
  await page.evaluate(() => document.addEventListener("click", (event) => /** @type {Element} */ (event.target).matches("a") && event.preventDefault()));
  for (const ending of ["text", "xmpuzzle"]) {
    await ask(`save-${ending}`);
    const bytes = await page.$eval("a#download", async (link) => [...new Uint8Array(await (await fetch(link.href)).arrayBuffer())]);
    assert.equal(JSON.parse(run("polycube", ["count", "-", "--json"], Buffer.from(bytes))).distinct, 1);
  }
});

test("an .xmpuzzle is opened and taken apart", async (t) => {
  const { page, ask, typed } = await open(t, "#kind=packing");
  const before = await typed();
  await (await page.$("input#file"))?.uploadFile(BURR);
  await page.waitForFunction((old) => document.querySelector("textarea")?.value !== old, {}, before);
  assert.equal((await ask("apart")).report, run("polycube", ["disassemble", BURR, "--moves", "--keep", "3"]).trim().replace("; --keep changes that", ""));
});

test("a figure of matches is clicked together, and both questions are answered", async (t) => {
  const { page, pick, set, ask, typed } = await open(t, "#kind=matchstick");
  const { report } = await ask("leave");
  const { count } = JSON.parse(run("matchstick", ["leave", "5", "squares", "--size", "3", "--remove", "4", "--json"]));
  assert.match(report, new RegExp(`Ways: ${count}\n`));
  assert.match((await ask("spoil")).report, /Removing 6 of 24 matches spoils all 14 squares/);
  await screenshot(page, "site-matchstick");

  await pick("An empty table");
  await page.select("#figure-grid", "triangles");
  for (const place of ["2,0", "1,1", "3,1", "4,2", "5,1", "6,0"]) await page.click(`[data-place="${place}"]`);
  await press(page, "Enter");
  assert.equal(await typed(), "*---*\n \\ / \\\n  *---*");
  assert.match((await ask("spoil")).report, /Removing 1 of 5 matches spoils all 2 triangles/);
  await set("matches", "2");
  await set("number", "1");
  assert.equal((await ask("leave")).solutions.length, 2);
  assert.equal(await text(page, "#status"), "Done.");
});
