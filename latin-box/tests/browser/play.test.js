// Plays the page that `latin-box play` writes, as a person would.

import assert from "node:assert/strict";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import test from "node:test";

import { PHONE, assertAccessible, press, run, screenshot, text } from "../../../xtask/browser/harness.js";
import { canFinish, coloursOf, contrast, play, rows } from "./player.js";

/** @import { TestContext } from "node:test" */

const STARTED = new URL("../../puzzles/started.txt", import.meta.url).pathname;

/** @type {(t: TestContext, content: string) => string} */
function fileOf(t, content) {
  const folder = mkdtempSync(join(tmpdir(), "box-"));
  t.after(() => rmSync(folder, { recursive: true }));
  writeFileSync(join(folder, "box.txt"), content);
  return join(folder, "box.txt");
}

test("every colour has its whole name, a key, and a paint that fits", async (t) => {
  const names = ["weathered oak", "weathered ash", "dark blue", "blue", "</script><b>x", "<img src=x>&amp"];
  const input = names.map((name, i) => `${name}: ${`${i + 1} `.repeat(6)}\n`).join("");
  const { page } = await play(t, ["-"], { input });
  const legible = (/** @type {string} */ where) =>
    page.$$eval(`${where} .name`, (all) =>
      all.filter((name) => name.checkVisibility() && name.scrollWidth <= name.clientWidth).map((name) => [...name.children].map((part) => part.textContent)),
    );
  const key = names.map((name, i) => ["ABCDEF"[i], name]);
  assert.deepEqual(await legible("#box"), key);
  assert.equal(await page.$("b, img"), null);
  const [dark, blue] = [(await coloursOf(page, "#kind-14")).fill, (await coloursOf(page, "#kind-21")).fill];
  assert.ok(dark[2] > 1.5 * Math.max(dark[0], dark[1]) && dark[2] < 0.7 * blue[2], `${dark} is no dark blue`);
  await screenshot(page, "latin-box-names");
  await page.setViewport({ width: PHONE.width, height: PHONE.height });
  assert.deepEqual(await legible("#key"), key);
});

test("the solver answers at orders 8 and 10", async (t) => {
  for (const order of [8, 10]) {
    const box = fileOf(t, run("latin-box", ["random", "--order", String(order), "--seed", "3"]));
    const { page, click, hint, marked, settled, squares, status } = await play(t, [box]);
    // The first block of three colours, on the diagonal, where they can break no rule.
    for (let colour = 0; colour < 3; colour++) {
      await page.click(`#box > :nth-child(${colour + 1}) .block:not(.spent)`);
      await click(`square-${colour * (order + 1)}`);
    }
    const before = await squares();
    await click("hint");
    const { square } = await hint();
    assert.deepEqual(await marked("hinted"), [square]);
    assert.match(await status(), /can be finished/);
    await click("quickly");
    assert.equal(await settled(), "won");
    assert.ok(canFinish(await squares(), box));
    await click("undo");
    assert.deepEqual(await squares(), before);
  }
});

test("a position that is too hard says so, and the hint leads back", async (t) => {
  // Nobody knows a quick way to finish twenty scattered blocks at order 10.
  const { page, click, settled, status, laid } = await play(t, ["--euler", "10"]);
  const block = (/** @type {number} */ row, /** @type {number} */ shift) => "abcdefghij"[(row + shift) % 10] + ((3 * row + 5 * shift) % 10 + 1).toString(36);
  const hash = Array.from({ length: 100 }, (_, i) => {
    const [row, shift] = [Math.floor(i / 10), (i + 9 * Math.floor(i / 10)) % 10];
    return shift < 2 ? block(row, 3 * shift) : "-";
  });
  await page.evaluate((position) => void (location.hash = position), hash.join(""));
  await page.waitForSelector('#status[data-state="searching"]');
  await click("hint");
  await page.waitForSelector("#board .hinted");
  assert.match(await status(), /still searching\. Hint: take back/);
  await press(page, "Escape");
  assert.equal(await settled(), "unknown");
  await click("hint");
  await page.waitForSelector("#board .hinted");
  await click("hint");
  assert.equal(await settled(), "alive");
  assert.ok((await laid()) < 20);
});

test("a stopped solver leaves a position that can be finished, and undoes step by step", async (t) => {
  const { page, click, hint, laid, marked, settled, squares } = await play(t);
  await click("slowly");
  // The page itself presses Stop, in the midst of a wrong guess after the tenth step.
  await page.waitForFunction(
    () => {
      const isDue = Number(/(\d+) laid/.exec(document.getElementById("status")?.textContent ?? "")?.[1]) >= 10 && document.querySelector(".guess");
      if (isDue) document.getElementById("stop")?.click();
      return isDue;
    },
    { polling: "mutation" },
  );
  assert.equal(await settled(), "alive");
  assert.deepEqual(await marked("guess"), []);
  assert.ok(canFinish(await squares()));
  const kept = await laid();
  assert.ok(kept >= 5, `${kept} blocks are left`);
  await click("hint");
  await hint();
  for (let undone = 1; undone <= 3; undone++) {
    await click("undo");
    assert.equal(await laid(), kept - undone);
  }
});

test("doing what a hint says lays the block, and the keys lose none", async (t) => {
  const { page, click, hint, put, squares, laid, settled } = await play(t);
  for (let moves = 1; moves <= 2; moves++) {
    await click("hint");
    const { name, square } = await hint();
    await put(name, square);
    assert.match(String(await page.$eval(`#square-${square}`, (it) => it.ariaLabel)), new RegExp(`: ${name}$`));
    assert.equal(await laid(), moves);
  }
  const before = await squares();
  await page.focus("#square-0");
  await press(page, "h", "Enter", "Enter");
  assert.deepEqual(await squares(), before);
  await press(page, "h", "h");
  assert.equal(await laid(), 3);
  await press(page, "ArrowRight", "Delete");
  assert.equal((await squares())[1], ".");
  await press(page, "u");
  assert.equal(await laid(), 3);
  assert.equal(await settled(), "alive");
});

test("the board, the box and the buttons fit a phone", async (t) => {
  for (const [args, narrowest] of /** @type {const} */ ([[[], 44], [["--euler", "10"], 30]])) {
    const { page, hint, laid, settled } = await play(t, [...args], PHONE);
    await page.tap("#hint");
    await hint();
    await screenshot(page, `latin-box-phone${args.join("")}`);
    const boxes = await page.$$eval("header, #board button, #controls button, #status", (all) =>
      /** @type {HTMLElement[]} */ (all).filter((it) => it.checkVisibility()).map((it) => ({ id: it.id, box: it.getBoundingClientRect().toJSON(), size: Math.min(it.offsetWidth, it.offsetHeight) })),
    );
    for (const id of ["square-0", "colour-0", "undo", "hint", "stop", "status"]) assert.ok(boxes.some((it) => it.id === id), id);
    for (const { id, box, size } of boxes.slice(1)) {
      assert.ok(box.top >= boxes[0].box.bottom && box.bottom <= PHONE.height && box.left >= 0 && box.right <= PHONE.width, id);
      assert.ok(size >= narrowest, `${id} has ${size} pixels`);
    }
    assert.match(await text(page, "header"), /Choose a block, then a square/);
    await page.tap("#box .hinted");
    await page.tap("#board .hinted");
    await page.tap("#colour-3");
    await page.tap("#box .chosen .block:not(.spent)");
    await page.tap("#board > :last-child");
    assert.equal(await laid(), 2);
    if (args.length === 0) await settled().then(() => assertAccessible(page));
  }
});

test("given blocks are marked and stay", async (t) => {
  const { page, click, marked, put, settled, squares, status } = await play(t, ["--board", STARTED]);
  const start = await squares();
  assert.deepEqual(await marked("given"), [0, 1, 2, 7, 11, 12, 21, 25, 34]);
  await put("blue 4", 0);
  await press(page, "Delete");
  await click("swap-rows", "square-0", "square-6");
  assert.match(await status(), /Given blocks stay/);
  assert.deepEqual(await squares(), start);

  // There is one solution, and it has blue 4 here.
  await put("green 4", 3);
  assert.equal(await settled(), "dead");
  assert.ok(!canFinish(await squares()));
  const [given, own] = await page.$$eval("#square-2, #square-3", (all) => all.map((it) => getComputedStyle(it).boxShadow));
  assert.notEqual(given, own);
  await click("hint");
  await page.waitForSelector("#board .hinted");
  assert.deepEqual(await marked("hinted"), [3]);
  await screenshot(page, "latin-box-given");
  await click("square-3", "kind-0");
  assert.deepEqual(await squares(), start);
  await click("quickly", "again");
  assert.deepEqual(await squares(), start);
});

test("a broken rule is named, and its blocks stay legible", async (t) => {
  const { page, put, marked, status } = await play(t);
  await put("yellow 2", 0);
  await put("yellow 3", 3);
  await put("red 2", 6);
  assert.equal(await status(), "Against the rules: row 1 has yellow twice; column 1 has the number 2 twice.");
  assert.deepEqual(await marked("fault"), [0, 3, 6]);
  for (const [selector, part] of [["#square-0"], ["#square-6"], ["#square-0", "::after"]]) {
    const { fill, ink } = await coloursOf(page, selector, part);
    assert.ok(contrast(fill, ink) >= 4.5, selector);
  }
  await screenshot(page, "latin-box-fault");
  await assertAccessible(page);
});

test("one action is one undo", async (t) => {
  const { page, click, squares, laid } = await play(t);
  await click("kind-0");
  await page.click("#square-0", { count: 2 });
  const before = await squares();
  assert.equal(before[0], "R1");
  assert.equal(await page.$('#board [aria-pressed="true"]'), null);
  await page.focus("#square-0");
  await press(page, "Enter");
  await click("square-8");
  assert.deepEqual(await squares(), before.with(0, ".").with(8, "R1"));
  await click("undo");
  assert.deepEqual(await squares(), before);
  await click("undo");
  assert.equal(await laid(), 0);
});

test("the tools are explained and keep a board correct, and the focus is plain to see", async (t) => {
  const { page, click, settled, squares } = await play(t);
  await press(page, "Tab");
  const { outline } = await coloursOf(page, "#board :focus");
  assert.ok(contrast(outline, (await coloursOf(page, "body")).fill) >= 4.5);
  assert.ok((await page.$eval(":focus", (it) => parseFloat(getComputedStyle(it).outlineWidth))) >= 3);
  await press(page, "Tab", "Tab");
  assert.equal(await page.$eval(":focus", (it) => it.id), "undo");
  for (const tool of ["#lay", "#symmetries"]) {
    const about = await page.$eval(tool, (it) => document.getElementById(it.getAttribute("aria-describedby") ?? "")?.innerText);
    assert.match(about ?? "", /solution/);
  }

  await click("lay");
  assert.match(rows(await squares()), /^((R\d|\.)\s)+$/);
  await click("lay", "lay", "lay", "hint");
  await screenshot(page, "latin-box-play");
  await click("lay", "lay");
  const seen = [await squares()];
  for (const ids of [["swap-rows", "square-0", "square-18"], ["swap-columns", "square-1", "square-5"], ["symmetries button"]]) {
    await click(...ids);
    assert.equal(await settled(), "won");
    seen.push(await squares());
  }
  assert.equal(new Set(seen.map(rows)).size, 4);
  assert.ok(seen.every((board) => canFinish(board)));
});

test("a box with no solution says so from the start", async (t) => {
  const { status } = await play(t, ["--euler", "6"]);
  assert.equal(await status(), "This box has no solution.");
});

test("a hint takes back the fewest blocks", async (t) => {
  const { page, click, marked, settled, squares, status } = await play(t);
  // This solution is far from the one that the page knows. Its last row is left out, but for one block in a wrong place.
  const solution = "a1b3f5e4d6c2c4e2b6f1a3d5f2d4c3a6e5b1e3c6a2d5b1f4b6a5d1c2f4e3";
  await page.evaluate((position) => void (location.hash = position), `${solution}-d5----`);
  await page.waitForFunction(() => document.getElementById("square-31")?.textContent);
  assert.equal(await settled(), "fault");
  await click("hint");
  await page.waitForFunction(() => document.querySelectorAll("#board .hinted").length === 1);
  assert.deepEqual(await marked("hinted"), [31]);
  assert.match(await status(), /take back the dashed block,/);
  await click("hint");
  assert.equal(await settled(), "alive");
  assert.ok(canFinish(await squares()));
});

test("unusual colours get a paint that fits, or a neutral one", async (t) => {
  const input = ["mint", "emerald", "cobalt", "scarlet", "blau"].map((name, i) => `${name}: ${`${i + 1} `.repeat(5)}\n`).join("");
  const { page } = await play(t, ["-"], { input });
  for (const [colour, strongest] of [1, 1, 2, 0].entries()) {
    const { fill } = await coloursOf(page, `#colour-${colour}`);
    assert.equal(fill.indexOf(Math.max(...fill)), strongest, `${fill}`);
  }
  assert.equal(new Set((await coloursOf(page, "#colour-4")).fill).size, 1);
});

test("on a phone a colour's tab takes no block, a hint keeps the focus, and Redo undoes an undo", async (t) => {
  const { page, put, laid, hint } = await play(t, [], PHONE);
  await put("red 1", 0);
  await page.tap("#colour-2");
  await page.tap("#square-0");
  await page.tap("#colour-5");
  assert.equal(await laid(), 1);
  assert.equal(await text(page, "#box .chosen .name"), "Ppurple");

  await page.focus("#kind-30");
  await press(page, "h");
  await hint();
  assert.ok(await page.$("#box .chosen :focus"));
  await press(page, "h");
  await page.keyboard.down("Control");
  await press(page, "z", "z");
  assert.equal(await laid(), 0);
  await page.keyboard.down("Shift");
  await press(page, "Z");
  assert.equal(await laid(), 1);
});

test("labels of three letters fit a phone at order 8", async (t) => {
  const names = ["maroon", "mauve", "magenta", "mahogany", "malachite", "mandarin", "maple", "maize"];
  const input = names.map((name) => `${name}: 1 2 3 4 5 6 7 8\n`).join("");
  const { page, click } = await play(t, ["-"], { ...PHONE, input });
  await click("kind-0", "square-0");
  const spare = await page.$$eval("#colours .block, #square-0, .chosen .block", (all) =>
    all.map((block) => (block.matches("#colours *") ? block.clientWidth - block.scrollWidth : 0.9 * block.clientWidth - parseFloat(getComputedStyle(block, "::before").width))),
  );
  assert.ok(spare.every((pixels) => pixels >= 0), `${spare}`);
  await screenshot(page, "latin-box-labels");
});

test("given blocks that break a rule are refused", (t) => {
  const board = fileOf(t, `R1 R2 . . . .\n${". . . . . .\n".repeat(5)}`);
  assert.throws(() => run("latin-box", ["play", "--board", board, "--output", "-"]), /breaks a rule: row 1 has red twice/);
});
