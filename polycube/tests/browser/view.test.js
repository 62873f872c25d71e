// The page of `polycube view`, used by keyboard, mouse and touch, and judged by its pixels.

import assert from "node:assert/strict";
import { test } from "node:test";

import { PHONE, assertAccessible, leaveAndReturn, openAddress, press, run, screenshot, text } from "../../../xtask/browser/harness.js";
import { BURR, assemblyNumber, caption, look, ringed, scratchFile, touch, until, view } from "./viewer.js";

/** A bead sealed in a box. */
const RATTLE = `puzzle </title><script>throw 1</script> & co
target 3x3x3

piece "</script><b>box"
### | ### | ###
### | #.# | ###
### | ### | ###

piece bead
#
`;

/** A box that is drawn with its floor on top. */
const UPTURNED = `target 4x3x2
piece box
#### | ####
#### | #..#
#### | ####
piece bar 2x1
`;


test("the caption and the ring are of the move that is shown, both ways", async (t) => {
  const [{ moves, pieces }] = JSON.parse(run("polycube", ["disassemble", BURR, "--moves", "--json"])).sequences;
  const movers = (move) => move.pieces.map((number) => pieces[number - 1].name);
  const page = await view(t, [BURR]);
  /** Checks that the page shows this move going backwards. */
  const assertReversed = async (move) => {
    const opposite = `${move.direction[0] === "+" ? "-" : "+"}${move.direction[1]}`;
    assert.ok((await caption(page)).endsWith(` along ${opposite}`), await caption(page));
    assert.ok((await caption(page)).includes(move.distance ? move.text.slice(0, -2) : `join ${movers(move).join(", ")} to`));
    assert.deepEqual(await ringed(page), movers(move));
  };
  await press(page, "t");
  for (const [done, move] of moves.entries()) {
    await press(page, ".");
    assert.equal(await caption(page), `${done + 1} of ${moves.length}: ${move.text}`);
    assert.deepEqual(await ringed(page), movers(move));
  }
  for (const move of moves.toReversed()) {
    await press(page, ",");
    await assertReversed(move);
  }
  await press(page, "b");
  for (const move of moves.toReversed()) {
    await press(page, ".");
    await assertReversed(move);
  }
  await press(page, ",", ",");
  await look(page);
  await assertAccessible(page);
  await screenshot(page, "polycube-burr");
});

test("the address holds all that is shown", async (t) => {
  const page = await view(t, ["soma", "--limit", "9"]);
  assert.match(await text(page, "header"), /at least 9 assemblies.*Incomplete/);
  const first = await look(page);
  for (let count = 0; count < 6; count++) await page.click("#next");
  await page.click("#pieces button");
  await press(page, "b", ".", ".", ".", "ArrowLeft", "-", "e");
  const shown = async (tab) => [(await look(tab)).hash, await assemblyNumber(tab), await caption(tab), await text(tab, "#pieces")];
  const before = await shown(page);
  assert.equal(before[1], "7");
  const address = await page.evaluate(() => location.href);
  await leaveAndReturn(page);
  assert.deepEqual(await shown(page), before);

  const other = await openAddress(t, address, { width: 720, height: 520 });
  assert.deepEqual(await shown(other), before);
  await other.evaluate(() => void (location.hash = "assembly=-4&step=x&mode=y&hidden=99&zoom=NaN"));
  await until(other, async () => (await assemblyNumber(other)) === "1");
  assert.equal((await look(other)).hash, first.hash);
});

test("keys work after a click and after a typed number", async (t) => {
  const page = await view(t, ["soma", "--limit", "12"]);
  await page.click("#next");
  await press(page, " ");
  assert.equal(await assemblyNumber(page), "2");
  await until(page, async () => /^[2-7] of 7/.test(await caption(page)));
  await press(page, "Home");
  assert.equal(await text(page, "#play"), "Play");
  await page.click("#number");
  await press(page, "1", "0", "n");
  assert.equal(await assemblyNumber(page), "11");
  await page.focus("#previous");
  await press(page, " ");
  assert.equal(await assemblyNumber(page), "10", "a button that was tabbed to keeps its Space");
});

test("pieces stay in the picture when pulled apart, and hidden when stepping", async (t) => {
  const page = await view(t, [BURR]);
  await press(page, ..."e".repeat(10));
  const pulled = await look(page);
  assert.ok(pulled.border === 0 && pulled.pixels.every((count) => count > 500), JSON.stringify(pulled));
  await screenshot(page, "polycube-pulled-apart");
  await page.click("#pieces button");
  await page.click("#pieces button");
  await press(page, "[", "]");
  const stepped = await look(page);
  assert.ok(stepped.border === 0 && stepped.pixels[0] < 20 && stepped.pixels.slice(1).some((count) => count > 500), JSON.stringify(stepped));
  await press(page, "t", ...".".repeat(8));
  assert.match(await caption(page), /remove/);
  assert.equal((await look(page)).border, 0);
});

test("a box stands open side up, is seen through, and turns over", async (t) => {
  const page = await view(t, ["-"], { input: UPTURNED });
  assert.equal(await text(page, "#pieces button"), "box (see-through)");
  await page.click("#pieces button");
  await page.click("#pieces button");
  assert.ok((await look(page)).pixels[1] > 1000, "the bar is seen in the open box");
  await page.click("#flip");
  assert.equal((await look(page)).pixels[1], 0, "and not through its floor");
  await press(page, "b", ".", ".");
  assert.equal(await caption(page), "2 of 2: add bar from above");
});

test("what is enclosed is seen only through glass, and names stay text", async (t) => {
  const page = await view(t, ["-"], { input: RATTLE });
  assert.equal(await page.title(), "</title><script>throw 1</script> & co");
  assert.equal(await text(page, "#verdict"), "Does not slide apart");
  assert.equal(await (await page.$("#apart")).isVisible(), false);
  assert.equal(await text(page, "#pieces button"), "</script><b>box (see-through)");
  await page.click("#pieces button");
  assert.ok((await look(page)).pixels[1] > 1000);
  await page.click("#pieces button");
  await press(page, ...Array(7).fill("ArrowRight"), "ArrowUp");
  const [box, bead] = (await look(page)).pixels;
  assert.ok(box > 10_000 && bead === 0);
  await press(page, "b");
  assert.match(await caption(page), /^No moves put these pieces together/);
});

test("every colour of a piece or the target, and every optional cell, has its mark", async (t) => {
  /** The marks in the picture: the groups of white pixels, which only their rims have. */
  const marks = async (page) => {
    await look(page);
    return page.$eval("#picture", (picture) => {
      const { data, width } = picture.getContext("2d").getImageData(0, 0, picture.width, picture.height);
      const white = new Set();
      for (let at = 0; at < data.length; at += 4) if (data[at] > 120 && data[at] === data[at + 1] && data[at] === data[at + 2]) white.add(at / 4);
      let groups = 0;
      for (const start of white) {
        const group = [start];
        white.delete(start);
        for (const at of group) group.push(...[at - 1, at + 1, at - width, at + width].filter((next) => white.delete(next)));
        if (group.length > 100) groups += 1;
      }
      return groups;
    });
  };
  const page = await view(t, ["-"], { input: "colour a\ncolour b\ntarget\nabab+\nbaba+\npiece p\nabab\npiece q\nbaba\n" });
  await page.evaluate(() => void (location.hash = "pitch=90"));
  await until(page, async () => (await marks(page)) === 10);
  await screenshot(page, "polycube-colours");
  await press(page, "b");
  assert.equal(await marks(page), 10);
  assert.equal((await look(page)).pixels.filter((count) => count > 500).length, 2, "the target's two colours");
});

test("an unnamed problem has its file's name, and the axes of a flat puzzle lie apart", async (t) => {
  const tray = run("polycube", ["export", scratchFile(t, "in.txt", "puzzle Problem\ntarget 3x2\npiece 3x1 copies 2\n"), "--format", "xmpuzzle"]);
  const page = await view(t, [scratchFile(t, "two bars.xmpuzzle", tray)]);
  assert.equal(await page.title(), "two bars");
  await look(page);
  const letters = await page.$$eval("#axes text", (all) => all.map((letter) => ["x", "y"].map((name) => Number(letter.getAttribute(name)))));
  for (const [index, [x, y]] of letters.entries()) {
    for (const [otherX, otherY] of letters.slice(0, index)) assert.ok(Math.hypot(x - otherX, y - otherY) > 16);
  }
});

test("every grid is drawn, and built piece by piece", async (t) => {
  for (const name of ["kanoodle-pyramid", "hexiamonds-6x6", "tetrahexes-4x7"]) {
    const page = await view(t, [name, "--limit", "1"]);
    await press(page, "b", ".");
    assert.equal((await look(page)).pixels.filter((count) => count > 500).length, 1, name);
    await press(page, "End", ..."e".repeat(10));
    const { pixels, border } = await look(page);
    assert.ok(border === 0 && pixels.filter((count) => count > 100).length >= pixels.length - 1, `${name}: ${pixels}`);
    await screenshot(page, `polycube-${name}`);
  }
});

test("building starts from a position", async (t) => {
  const puzzle = "target 3x2\npiece A\n##\n#.\npiece B 2x1\npiece C 1x1\n";
  const page = await view(t, ["-", "--position", scratchFile(t, "card.txt", "A A ?\nA ? ?\n")], { input: puzzle });
  assert.equal(await text(page, "#assemblies"), "2");
  assert.equal(await text(page, "#pieces button"), "A (given)");
  await press(page, "b");
  assert.deepEqual((await look(page)).pixels.map((count) => count > 500), [true, false, false]);
  await press(page, ".");
  assert.match(await caption(page), /^1 of 2: add [BC]$/);
});

test("a phone shows the picture and all the controls at once, and fingers work", async (t) => {
  const page = await view(t, [BURR, "--limit", "2"], PHONE);
  const start = await look(page);
  const boxes = await page.$$eval("#picture, input, header button, main button, .row > button:not(dialog *), #caption, #pieces", (all) =>
    all.map((one) => ({ id: one.id, ...one.getBoundingClientRect().toJSON() })),
  );
  const [picture] = boxes.splice(boxes.findIndex(({ id }) => id === "picture"), 1);
  assert.ok(picture.height > 250, `${picture.height}`);
  for (const { id, left, right, top, bottom } of boxes) {
    assert.ok(left >= 0 && right <= PHONE.width && top >= 0 && bottom <= PHONE.height, `${id} is on the screen`);
    assert.ok(bottom <= picture.top + 1 || top >= picture.bottom - 1, `${id} is clear of the picture`);
  }
  const scrolling = await page.$$eval("input[type=range]", (sliders) =>
    [...document.querySelectorAll("*")].filter((one) => one.scrollHeight > one.clientHeight + 1 && sliders.some((slider) => one !== slider && one.contains(slider))).map((one) => one.id || one.tagName),
  );
  assert.deepEqual(scrolling, [], "nothing that holds a slider scrolls");

  const y = picture.top + 100;
  await touch(page, [[150, y]], [[230, y + 20]]);
  await until(page, async () => (await look(page)).hash !== start.hash);
  const turned = await look(page);
  await touch(page, [[80, y], [280, y]], [[130, y], [230, y]]);
  await until(page, async () => (await look(page)).drawn < 0.35 * turned.drawn);
  await page.tap("#reset");
  await page.tap("#forward");
  await until(page, async () => /^1 of/.test(await caption(page)));
  await look(page);
  await assertAccessible(page);
  await screenshot(page, "polycube-phone");
  await page.tap("#about");
  await page.waitForSelector("#help[open]");
  assert.match(await text(page, "#help"), /Only sliding/);
  await assertAccessible(page);
});

test("the mouse turns and zooms, and the first layer is on top", async (t) => {
  const page = await view(t, ["-", "--no-moves"], { input: "target\n... | ###\n.#. | ###\n... | ###\npiece top 1x1\npiece base 3x3\n" });
  const start = await look(page);
  assert.ok(start.pixels[0] > start.pixels[1] / 12, `${start.pixels}`);
  const { x, y } = await (await page.$("#picture")).clickablePoint();
  await page.mouse.move(x, y);
  await page.mouse.down();
  await page.mouse.move(x + 60, y + 20);
  await page.mouse.up();
  const turned = await look(page);
  assert.notEqual(turned.hash, start.hash);
  await page.mouse.move(x - 50, y);
  assert.equal((await look(page)).hash, turned.hash, "it turns only while the button is down");
  await page.mouse.wheel({ deltaY: 200 });
  await until(page, async () => (await look(page)).drawn < 0.7 * turned.drawn);
  await press(page, "0");
  assert.equal((await look(page)).hash, start.hash);
});
