// What the tests of `polycube view` share: puzzles, and ways to see what a page shows.

import assert from "node:assert/strict";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

import { openPage, text } from "../../../xtask/browser/harness.js";

/** @import { TestContext } from "node:test" */
/** @import { Page } from "puppeteer-core" */

export const BURR = new URL("../../puzzles/sliding/burr.xmpuzzle", import.meta.url).pathname;
export const STICKS = new URL("../../puzzles/sliding/twelve-sticks.xmpuzzle", import.meta.url).pathname;

/** @type {(test: TestContext, name: string, contents: string) => string} */
export function scratchFile(test, name, contents) {
  const folder = mkdtempSync(join(tmpdir(), "puzzle-"));
  test.after(() => rmSync(folder, { recursive: true }));
  writeFileSync(join(folder, name), contents);
  return join(folder, name);
}

/**
 * @param {TestContext} test
 * @param {string[]} args those of `view`
 * @param {Parameters<typeof openPage>[3]} [settings]
 * @returns {Promise<Page>}
 */
export const view = (test, args, settings = {}) => openPage(test, "polycube", ["view", ...args], { width: 720, height: 520, ...settings });

/** @type {(page: Page, wanted: () => Promise<boolean>) => Promise<void>} */
export async function until(page, wanted) {
  const deadline = Date.now() + page.getDefaultTimeout();
  while (!(await wanted())) assert.ok(Date.now() < deadline, `never true: ${wanted}`);
}

/**
 * Waits for the picture to settle, and sums it up: a hash, the share of it that is drawn on, the
 * pixels drawn on its border, and the opaque pixels of each piece. Shading scales a
 * colour, so a pixel's proportions name its piece.
 * @param {Page} page
 * @returns {Promise<{hash: number, drawn: number, border: number, pixels: number[]}>}
 */
export async function look(page) {
  await page.waitForSelector('#picture[aria-busy="false"]');
  return page.evaluate(() => {
    const picture = document.getElementById("picture");
    const { data, width, height } = picture.getContext("2d").getImageData(0, 0, picture.width, picture.height);
    const buttons = [...document.getElementById("pieces").children];
    const colours = buttons.map((button) => button.style.getPropertyValue("--colour").match(/\d+/g).map(Number));
    const summary = { hash: 0, drawn: 0, border: 0, pixels: colours.map(() => 0) };
    for (let at = 0; at < data.length; at += 4) {
      const red = data[at], green = data[at + 1], blue = data[at + 2], x = (at / 4) % width, y = (at / 4 - x) / width;
      summary.hash = (summary.hash * 31 + red + 3 * green) | 0;
      if (data[at + 3] === 0) continue;
      summary.drawn += 4 / data.length;
      if (x === 0 || y === 0 || x === width - 1 || y === height - 1) summary.border += 1;
      if (data[at + 3] < 255) continue;
      const piece = colours.findIndex((colour) => Math.abs(red / green - colour[0] / colour[1]) + Math.abs(blue / green - colour[2] / colour[1]) < 0.05);
      if (piece >= 0) summary.pixels[piece] += 1;
    }
    return summary;
  });
}

/** @type {(page: Page) => Promise<string>} */
export const caption = async (page) => (await text(page, "#caption")).trim();

/** @type {(page: Page) => Promise<string[]>} */
export const ringed = (page) => page.$$eval("#pieces .moved", (buttons) => buttons.map((button) => button.textContent));

/** @type {(page: Page) => Promise<string>} */
export const assemblyNumber = (page) => page.$eval("#number", (box) => box.value);

/**
 * Puts fingers down at `from`, moves them to `to` and lifts them.
 * @param {Page} page
 * @param {number[][]} from
 * @param {number[][]} to
 */
export async function touch(page, from, to) {
  const fingers = [];
  for (const [x, y] of from) fingers.push(await page.touchscreen.touchStart(x, y));
  for (const [index, [x, y]] of to.entries()) await fingers[index].move(x, y);
  for (const finger of fingers) await finger.end();
}
