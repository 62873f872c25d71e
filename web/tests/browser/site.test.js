// The site that `cargo xtask site` writes, opened straight from its folder: the index, and what all kinds of puzzle share.

import assert from "node:assert/strict";
import { existsSync, readFileSync, readdirSync, statSync } from "node:fs";
import test from "node:test";

import { PHONE, assertAccessible, browserName, leaveAndReturn, openAddress, press, reload, run, screenshot, text } from "../../../xtask/browser/harness.js";
import { SITE, open } from "./solver.js";

test("the index has a line and a picture for each puzzle, and every page leads back", async (t) => {
  const page = await openAddress(t, `${SITE}index.html`, PHONE);
  const cards = await page.$$eval("a", (all) =>
    all.map((link) => ({ href: link.href, line: link.querySelector("span")?.textContent, picture: link.querySelector("img")?.src ?? link.querySelector("svg")?.tagName })),
  );
  const { puzzles } = JSON.parse(run("polycube", ["list", "--json"]));
  const pages = ["solve", "latin-box", ...puzzles.map((/** @type {{name: string}} */ { name }) => `polycube/${name}`)];
  assert.deepEqual([...new Set(cards.map(({ href }) => href.split("#")[0]))], pages.map((name) => `${SITE}${name}.html`));
  for (const { href, line, picture = "" } of cards) {
    assert.ok(line && (picture === "svg" || existsSync(new URL(picture))), href);
    const home = /<a id="home" href="(.*?)"/.exec(readFileSync(new URL(href), "utf8"))?.[1] ?? "";
    assert.equal(new URL(home, href).href, `${SITE}index.html`, href);
  }
  assert.ok((await page.evaluate(() => document.documentElement.scrollWidth)) <= PHONE.width);
  await screenshot(page, "site-index");
  await assertAccessible(page);
  for (const [name, count] of [["diabolical", "13"], ["soma", "240"]]) {
    await page.goto(`${SITE}polycube/${name}.html`);
    assert.equal(await text(page, "#assemblies"), count);
    assert.doesNotMatch(await text(page, "#notes"), /Incomplete|at least/);
  }
  await screenshot(page, "site-viewer");
});

test("a page loads one solver, and with it takes under two seconds at 1 MB/s", async (t) => {
  const size = (/** @type {string} */ file) => statSync(new URL(file, SITE)).size;
  const list = (/** @type {string} */ folder) => readdirSync(new URL(folder, SITE)).map((file) => `${folder}/${file}`);
  for (const file of list("solvers")) assert.ok(size("solve.html") + size(file) < 2e6, file);
  for (const file of ["latin-box.html", ...list("polycube")]) assert.ok(size(file) < 2e6, file);
  const { page } = await open(t, "#kind=exact-cover");
  assert.deepEqual(await page.$$eval("script[src]", (all) => all.map((script) => script.getAttribute("src"))), ["solvers/exact-cover.js"]);
});

test("the address holds the puzzle and its options, and a damaged or huge link is refused", async (t) => {
  const own = await open(t, "");
  await own.type("CROSS + ROADS = DANGER # <b>&é");
  await own.set("assign", "C=9");
  const hash = await own.hash();
  await own.page.evaluate(() => localStorage.clear());

  const other = await open(t, hash);
  assert.equal(await other.typed(), "CROSS + ROADS = DANGER # <b>&é");
  assert.equal(await other.page.$eval("input#field-assign", (box) => box.checkVisibility() && box.value), "C=9");
  assert.match((await other.ask("solve")).solutions[0], /96233 \+ 62513 = 158746/);
  await other.type("A + A = B");
  for (const [bad, words] of [[hash.replace("DANGER", "DANGE"), "damaged"], [hash.slice(0, -30), "damaged"], ["#%E0<img>", "damaged"], [`#kind=cryptarithm&text=${"A".repeat(100_000)}`, "too large"]]) {
    await other.page.evaluate((link) => new Promise((onhashchange) => Object.assign(Object.assign(window, { onhashchange: () => onhashchange(0) }).location, { hash: link })), bad);
    assert.match(await text(other.page, "#notice"), new RegExp(words));
    assert.equal(await other.typed(), "A + A = B");
  }
  await other.type(`A = B\n${"#\n".repeat(20_000)}`);
  assert.match(await text(other.page, "#notice"), /too large for a link/);
  await reload(other.page);
  assert.equal((await other.typed()).length, 40_006);
  assert.equal(await other.page.$("b, img"), null);
});

test("typed text survives a reload, leaving, another kind, an example and a new visit", async (t) => {
  const { page, type, typed, pick } = await open(t, "");
  await type("");
  await page.type("#text", "TO + GO = OUT");
  for (const away of [reload, leaveAndReturn]) {
    await away(page);
    assert.equal(await typed(), "TO + GO = OUT");
  }
  await page.click('[value="exact-cover"]');
  await page.click('[value="cryptarithm"]');
  assert.equal(await typed(), "TO + GO = OUT");
  await pick("SEND + MORE");
  await pick("TO + GO = OUT");
  assert.equal(await typed(), "TO + GO = OUT");
  assert.equal(await (await open(t, "#kind=cryptarithm")).typed(), "TO + GO = OUT");
});

test("what is typed while the page loads is kept, and so is what release e124cdd saved", async (t) => {
  const { page, typed } = await open(t, "");
  await page.evaluate(() => history.replaceState({ kind: "exact-cover", texts: { cryptarithm: "I + BB = ILL", "exact-cover": "a\na" } }, "", "solve.html"));
  await reload(page);
  assert.equal(await typed(), "a\na");
  await page.click('[value="cryptarithm"]');
  assert.equal(await typed(), "I + BB = ILL");

  await page.evaluateOnNewDocument(() => {
    const early = new MutationObserver(() => document.getElementById("options") && (early.disconnect(), Object.assign(document.getElementById("text") ?? {}, { value: "EARLY" })));
    early.observe(document, { childList: true, subtree: true });
  });
  await reload(page);
  assert.equal(await typed(), "EARLY");
});

test("a search shows its progress and its solutions as they come, and Stop keeps them", async (t) => {
  const { page, type, ended } = await open(t, "#kind=exact-cover");
  // One option covers everything. Pairing off an odd number of things fails only at the last step, in 10²⁹ ways.
  const things = Array.from({ length: 49 }, (_, i) => `t${i}`);
  const pairs = things.flatMap((a, i) => things.slice(i + 1).map((b) => `${a} ${b}`));
  await type([things.join(" "), things.join(" "), ...pairs].join("\n"));
  await page.click("#ask-solve");
  await page.waitForSelector("#solutions li");
  await page.waitForFunction(() => /^[1-9]\d* s/.test(document.getElementById("activity")?.textContent ?? ""));
  assert.equal(await text(page, "#status"), "Searching…");
  assert.ok(await page.$eval("progress", (bar) => bar.checkVisibility()));
  await press(page, "Escape");
  const { status, solutions, report } = await ended();
  assert.match(status, /^Stopped before/);
  assert.equal(solutions.length, 1);
  // Chromium cannot ask the worker of a file for its report.
  assert.equal(report, browserName === "chromium" ? "" : "at least 1 solution");
});

test("an error marks its place, in the page's own terms, and users' text stays text", async (t) => {
  const { page, type, set, ask } = await open(t, "#kind=exact-cover", PHONE);
  const names = "<b>x</b> <img/src=x>";
  await type(`${names}\n${names}`);
  assert.match((await ask("solve")).solutions[0], /1 {2}<b>x<\/b> <img\/src=x>/);
  await type("a 𝔸\n𝔸 <i>b</i>");
  assert.match((await ask("solve")).status, /^Line 2, column 3: .*<i>b<\/i>/);
  assert.equal(await text(page, "mark"), "<i>b</i>");
  assert.equal(await page.$eval("textarea", (box) => box.value.slice(box.selectionStart, box.selectionEnd)), "<i>b</i>");
  assert.equal(await page.$("b, i, img"), null);
  await screenshot(page, "site-error");
  await assertAccessible(page);

  await page.click('[value="cryptarithm"]');
  for (const bad of ["SEND + foo(MORE) = MONEY", "SEND + = MONEY", "ABCDx4=DCBA", "ABCDEF + GHIJK = LMNOP +"]) {
    await type(bad);
    const { status } = await ask("solve");
    assert.match(status, /^Line 1, column \d+: /);
    assert.doesNotMatch(status, /--|shell|<text>/);
  }
  await type("AB + 16 = BA");
  await set("base", "8");
  assert.match((await ask("count")).status, /set “Plain numbers”/i);
  await set("base", "99");
  assert.equal((await ask("count")).status, "“Base”: expected a whole number from 2 to 36.");
  assert.equal(await page.$eval('[aria-invalid="true"]', (control) => control.id), "field-base");
});
