// Whether a builder can see, on the page of `polycube view`, what to do and what cannot be done.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";

import { PHONE, press, screenshot, text } from "../../../xtask/browser/harness.js";
import { BURR, assemblyNumber, caption, look, ringed, touch, until, view } from "./viewer.js";

/** The opaque pixels of the piece that moves. */
async function moverPixels(page) {
  const { pixels } = await look(page);
  return pixels[await page.$$eval("#pieces button", (all) => all.findIndex((button) => button.matches(".moved")))];
}

test("an assembly that is stuck says so, and has no steps", async (t) => {
  const page = await view(t, [BURR]);
  await page.click("#number");
  await press(page, "1", "5", "Enter");
  assert.equal(await text(page, "#verdict"), "Does not slide apart");
  await page.click("#forward");
  await press(page, "b", ".");
  assert.match(await caption(page), /^No moves put these pieces together/);
  assert.deepEqual(await ringed(page), []);
});

test("the piece that moves is in sight at every step, and is shown alone", async (t) => {
  for (const args of [[BURR], ["conway", "--limit", "1"]]) {
    const page = await view(t, [...args], { width: 400, height: 560 });
    await press(page, "b");
    for (let steps = await page.$eval("#step", (slider) => Number(slider.max)); steps > 0; steps--) {
      await page.$eval("#step", (slider) => (slider.stepUp(), slider.dispatchEvent(new Event("input"))));
      await look(page);
      const share = await page.evaluate(() => {
        const [picture, alone] = ["picture", "alone"].map((id) => document.getElementById(id));
        const colours = [...document.querySelectorAll("#pieces .moved")].map((button) => button.style.getPropertyValue("--colour").match(/\d+/g));
        return [picture, alone].map(({ width, height }, at) => {
          const { data } = [picture, alone][at].getContext("2d").getImageData(0, 0, width, height);
          let count = 0;
          for (let i = 0; i < data.length; i += 4) {
            // Glass tints the piece behind it, so its hue is only roughly kept.
            const sum = data[i] + data[i + 1] + data[i + 2];
            const isNear = (colour) => colour.every((level, c) => Math.abs(level / (+colour[0] + +colour[1] + +colour[2]) - data[i + c] / sum) < 0.09);
            count += data[i + 3] === 255 && colours.some(isNear);
          }
          return count / (width * height);
        });
      });
      assert.ok(share[0] > 0.005 && share[1] > 0.05, `${await caption(page)}: ${share}`);
    }
    await screenshot(page, `polycube-mover-${args.length}`);
  }
});

test("a burr's moves are never pulled apart, since pieces would pass through each other", async (t) => {
  const page = await view(t, [BURR, "--limit", "1"]);
  await press(page, "t", "End");
  const { hash } = await look(page);
  await press(page, "e", "e");
  assert.equal((await look(page)).hash, hash);
  assert.ok(await page.$eval("#pull", (slider) => slider.disabled));
});

test("a picture that is zoomed in follows the piece, and two fingers move it", async (t) => {
  const page = await view(t, ["pentominoes-3x20"], PHONE);
  await press(page, "b", ..."+".repeat(7), ".");
  assert.ok((await moverPixels(page)) > 5000);
  await press(page, "End");
  assert.ok((await moverPixels(page)) > 5000);
  await screenshot(page, "polycube-zoomed");
  const top = await page.$eval("#picture", (picture) => picture.getBoundingClientRect().top + 120);
  await touch(page, [[60, top], [160, top]], [[130, top], [230, top]]);
  await until(page, async () => /&x=[1-9]/.test(await page.evaluate(() => location.hash)));
});

test("a phone shows a long title, long names and seven pieces whole, and a number can be typed while it plays", async (t) => {
  const soma = readFileSync(new URL("../../puzzles/soma.txt", import.meta.url), "utf8");
  const input = soma.replace("Soma cube", "A cube whose title is a good deal longer than one line of a phone").replace("piece V", 'piece "the small corner, which has three cubes and a long name"');
  const page = await view(t, ["-", "--limit", "12"], { ...PHONE, input });
  await look(page);
  const cut = await page.$$eval("h1, #pieces, #pieces button", (all) =>
    all.filter((one) => one.scrollWidth > one.clientWidth || one.scrollHeight > one.clientHeight + 1 || one.getBoundingClientRect().bottom > innerHeight).map((one) => one.textContent),
  );
  assert.deepEqual(cut, []);
  await screenshot(page, "polycube-long-names");
  await page.tap("#play");
  await page.focus("#number");
  await press(page, "1");
  const before = await caption(page);
  await until(page, async () => (await caption(page)) !== before);
  await press(page, "2", "Enter");
  assert.equal(await assemblyNumber(page), "12");
});

test("a link of release e124cdd opens the same step", async (t) => {
  const { hash, ...shown } = JSON.parse(readFileSync(new URL("e124cdd.json", import.meta.url), "utf8"));
  const page = await view(t, ["soma"]);
  await page.evaluate((link) => void (location.hash = link), hash);
  await until(page, async () => (await assemblyNumber(page)) === "4");
  for (const [id, words] of Object.entries(shown)) assert.equal(await text(page, `#${id}`), words);
});
