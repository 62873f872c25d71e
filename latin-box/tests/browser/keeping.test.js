// The board's saved games, bookmarks, tabs and links.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import test from "node:test";

import { leaveAndReturn, openAddress, reload } from "../../../xtask/browser/harness.js";
import { play, player } from "./player.js";

/** @import { TestContext } from "node:test" */
/** @import { Page } from "puppeteer-core" */

/** @type {(page: Page) => Promise<string>} */
const addressOf = (page) => page.evaluate(() => location.href);

/** @type {(t: TestContext, address: string) => Promise<ReturnType<typeof player>>} */
async function visit(t, address) {
  const game = player(await openAddress(t, address));
  await game.settled();
  return game;
}

test("the game survives a reload, Back and a new visit, and a link holds the position", async (t) => {
  const { page, put, click, squares, settled } = await play(t);
  await put("red 1", 0);
  const first = await squares();
  await put("blue 2", 7);
  const [second, link] = [await squares(), await addressOf(page)];
  for (const away of [reload, leaveAndReturn]) {
    await away(page);
    assert.equal(await settled(), "alive");
    assert.deepEqual(await squares(), second);
  }
  await click("undo");
  assert.deepEqual(await squares(), first);

  const later = await visit(t, link.split("#")[0]);
  assert.deepEqual(await later.squares(), first);
  await later.click("undo");
  assert.equal(await later.laid(), 0);
  await later.page.evaluate(() => localStorage.clear());
  const linked = await visit(t, link);
  assert.deepEqual(await linked.squares(), second);

  await linked.page.evaluate(() => void (location.hash = "z9<b>"));
  await linked.page.waitForFunction(() => /no position/.test(document.getElementById("status")?.textContent ?? ""));
  assert.equal(await linked.laid(), 2);
});

test("a bookmark of the fresh page opens the game, and no tab writes over another's moves", async (t) => {
  const first = await play(t);
  const bookmark = await addressOf(first.page);
  await first.put("red 1", 0);
  // The release put the empty board into the fresh page's address.
  assert.equal(await (await visit(t, `${bookmark}#${"-".repeat(36)}`)).laid(), 1);
  const second = await visit(t, bookmark);
  await second.put("blue 2", 7);
  await second.settled();

  await reload(first.page);
  await first.page.bringToFront();
  await first.settled();
  assert.equal(await first.laid(), 2);
  await first.put("yellow 3", 14);
  await first.settled();
  await second.page.bringToFront();
  await second.put("green 4", 21);
  assert.equal(await second.laid(), 4);
  assert.equal(await (await visit(t, bookmark)).laid(), 4);
});

test("saved games and links of release e124cdd open, with their moves", async (t) => {
  for (const { board, moves, squares, hash, storage } of JSON.parse(readFileSync(new URL("e124cdd.json", import.meta.url), "utf8"))) {
    const { page, laid } = await play(t, board ? ["--board", new URL(`../../puzzles/${board}`, import.meta.url).pathname] : []);
    const [address, given] = [await addressOf(page), await laid()];
    assert.equal((await (await visit(t, address + hash)).squares()).join(" "), squares);
    await page.evaluate((all) => void Object.assign(localStorage, all), storage);
    const saved = await visit(t, address);
    assert.equal((await saved.squares()).join(" "), squares);
    await saved.click("undo");
    assert.equal(await saved.laid(), given + moves - 1);
  }
});
