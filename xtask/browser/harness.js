// Opens the project's pages in a headless browser with the network off. `cargo xtask browser` runs
// each test file once for each browser, and names it in PUZZLE_BROWSER.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { after } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { pathToFileURL } from "node:url";

import axe from "axe-core";
import puppeteer from "puppeteer-core";

/** @import { TestContext } from "node:test" */
/** @import { Browser, KeyInput, LaunchOptions, Page } from "puppeteer-core" */
/** @typedef {{width?: number, height?: number, touch?: boolean}} Screen */

/** The smallest screen that the pages are made for. */
export const PHONE = { width: 360, height: 640, touch: true };
/** In milliseconds. Only a failing test waits this long, so it can allow for a busy machine. */
const LONGEST_WAIT = 120_000;

/** @type {Record<string, () => LaunchOptions>} */
const BROWSERS = {
  chromium: () => ({
    executablePath: onPath("chromium", "chromium-browser", "google-chrome"),
    pipe: true,
    args: [
      "--disable-gpu",
      "--disable-quic",
      "--disable-component-update",
      "--host-resolver-rules=MAP * ~NOTFOUND",
      // Chromium refuses to start its sandbox as root.
      ...(process.getuid?.() === 0 ? ["--no-sandbox"] : []),
    ],
  }),
  firefox: () => ({
    browser: "firefox",
    executablePath: onPath("firefox-esr", "firefox"),
    extraPrefsFirefox: { "network.dns.disabled": true, "dom.ipc.processPrelaunch.enabled": false },
  }),
};

/** `chromium` or `firefox`. */
export const browserName = setting("PUZZLE_BROWSER");

/** Starting a browser takes longer than most tests, so those of a file share one. @type {Promise<Browser> | undefined} */
let shared;
after(async () => (await shared)?.close());

/**
 * @param {string} name
 * @returns {string} a variable that `cargo xtask browser` sets
 */
export function setting(name) {
  const value = process.env[name];
  assert.ok(value, "run these tests with `cargo xtask browser`");
  return value;
}

/**
 * @param {string[]} names
 * @returns {string} the first of these programs that is on PATH
 */
function onPath(...names) {
  const folders = (process.env.PATH ?? "").split(delimiter);
  const found = names.flatMap((name) => folders.map((folder) => join(folder, name))).find(existsSync);
  assert.ok(found, `${names[0]} is not on PATH`);
  return found;
}

/**
 * Runs one of the workspace's binaries.
 * @param {string} binary
 * @param {string[]} args
 * @param {string | Buffer} [input] its standard input
 * @returns {string} its standard output
 */
export function run(binary, args, input) {
  return execFileSync(join(setting("PUZZLE_BINARIES"), binary), args, { input, encoding: "utf8", maxBuffer: Infinity });
}

/**
 * Opens a file in a new tab. The tab closes when the test ends, and the test fails if the page
 * logged an error or tried to load anything from the network.
 * @param {TestContext} test
 * @param {string} address a `file:` URL
 * @param {Screen} [screen]
 * @returns {Promise<Page>}
 */
export async function openAddress(test, address, { width = 1100, height = 800, touch = false } = {}) {
  shared ??= puppeteer.launch({ ...BROWSERS[browserName](), timeout: LONGEST_WAIT });
  const page = await (await shared).newPage();
  /** @type {string[]} */
  const errors = [];
  page.on("pageerror", (error) => errors.push(String(error)));
  page.on("console", (message) => message.type() === "error" && errors.push(message.text()));
  page.on("request", (request) => /^(file|data|blob|about):/.test(request.url()) || errors.push(request.url()));
  test.after(async () => {
    // Chromium gives all files one storage.
    await page.evaluate(() => localStorage.clear()).catch(() => {});
    await page.close();
    assert.deepEqual(errors, []);
  });
  page.setDefaultTimeout(LONGEST_WAIT);
  // Firefox takes touches at any size, but cannot be told that it is a phone.
  const phone = browserName === "chromium" ? { isMobile: touch, hasTouch: touch } : {};
  await page.setViewport({ width, height, ...phone });
  await page.goto(address);
  return page;
}

/**
 * Opens the page that `binary args --output FILE` writes, as `openAddress` does.
 * @param {TestContext} test
 * @param {string} binary
 * @param {string[]} args
 * @param {Screen & {input?: string}} [settings] `input` is the binary's standard input
 * @returns {Promise<Page>}
 */
export function openPage(test, binary, args, settings = {}) {
  const folder = mkdtempSync(join(tmpdir(), "page-"));
  test.after(() => rmSync(folder, { recursive: true }));
  const file = join(folder, "page.html");
  run(binary, [...args, "--output", file], settings.input);
  return openAddress(test, pathToFileURL(file).href, settings);
}

/**
 * Runs `go` in the page, and waits for another document. Puppeteer's own waiting loses track of
 * Firefox once a page has come back from the history.
 * @param {Page} page
 * @param {string} go a statement that navigates
 */
async function navigate(page, go) {
  const loaded = () => page.evaluate(() => document.readyState === "complete" && performance.timeOrigin);
  const [before, deadline] = [await loaded(), Date.now() + LONGEST_WAIT];
  await page.evaluate(`void setTimeout(() => { ${go} })`);
  while ([false, before].includes(await loaded().catch(() => false))) {
    assert.ok(Date.now() < deadline, `${go} led nowhere`);
    await sleep(50);
  }
}

/** @param {Page} page */
export const reload = (page) => navigate(page, "location.reload()");

/**
 * Goes to an empty page, and comes back by the browser's history.
 * @param {Page} page
 */
export async function leaveAndReturn(page) {
  await navigate(page, `location.assign(${JSON.stringify(new URL("elsewhere.html", import.meta.url))})`);
  await navigate(page, "history.back()");
}

/**
 * @param {Page} page
 * @param {KeyInput[]} keys such as `"h"`, `"Enter"` or `"ArrowLeft"`
 */
export async function press(page, ...keys) {
  for (const key of keys) await page.keyboard.press(key);
}

/**
 * @param {Page} page
 * @param {string} selector
 * @returns {Promise<string>} the text of the first element that matches
 */
export const text = (page, selector) => page.$eval(selector, (element) => element.textContent ?? "");

/**
 * Fails if axe-core finds a fault in the page as it stands.
 * @param {Page} page
 */
export async function assertAccessible(page) {
  await page.evaluate(`window.axe || (() => { ${axe.source} })(); 0`);
  const report = await page.evaluate("axe.run({ resultTypes: ['violations'] }).then((all) => JSON.stringify(all.violations))");
  const violations = /** @type {axe.Result[]} */ (JSON.parse(String(report)));
  assert.deepEqual(violations.flatMap(({ id, nodes }) => nodes.map((node) => `${id} at ${node.target}: ${node.failureSummary}`)), []);
}

/**
 * Saves a picture of the page, if `--screenshots` asked for them.
 * @param {Page} page
 * @param {string} name
 */
export async function screenshot(page, name) {
  const folder = process.env.PUZZLE_SCREENSHOTS;
  if (folder) await page.screenshot({ path: join(folder, `${name}-${browserName}.png`) });
}
