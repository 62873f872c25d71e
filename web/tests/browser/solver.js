// The controls of the solve page, and what a user sees on it.

import { pathToFileURL } from "node:url";

import { openAddress, setting, text } from "../../../xtask/browser/harness.js";

/** @import { TestContext } from "node:test" */
/** @import { Page } from "puppeteer-core" */
/** @import { Screen } from "../../../xtask/browser/harness.js" */

export const SITE = pathToFileURL(`${setting("PUZZLE_SITE")}/`).href;

/** @type {(t: TestContext, hash: string, screen?: Screen) => Promise<ReturnType<typeof solver>>} */
export async function open(t, hash, screen) {
  const page = await openAddress(t, `${SITE}solve.html${hash}`, screen);
  await page.waitForSelector("#status[data-state]");
  return solver(page);
}

/** @param {Element} element */
function press(element) {
  const button = /** @type {HTMLElement} */ (element);
  button.focus();
  button.click();
}

/** @param {Page} page */
function solver(page) {
  /** Puts a value into a control, as pasting does. @type {(selector: string, value: string) => Promise<unknown>} */
  const enter = (selector, value) => page.$eval(selector, (box, typed) => Object.assign(box, { value: typed }).dispatchEvent(new Event("input")), value);
  const ended = async () => {
    await page.waitForSelector('#status:is([data-state="answered"], [data-state="error"], [data-state="stopped"])');
    const solutions = await page.$$eval("#solutions pre", (all) => all.map((it) => it.textContent ?? ""));
    return { status: await text(page, "#status"), solutions, report: (await text(page, "#report")).trim(), notes: await text(page, "#notes") };
  };
  return {
    page,
    ended,
    /** @param {string} puzzle */
    type: (puzzle) => enter("#text", puzzle),
    /** @type {(name: string, value: string | true) => Promise<unknown>} */
    set: (name, value) => (value === true ? page.$eval(`#field-${name}`, (box) => /** @type {HTMLElement} */ (box).click()) : enter(`#field-${name}`, value)),
    typed: () => page.$eval("textarea", (box) => box.value),
    hash: () => page.evaluate(() => location.hash),
    /** Picks an example, or what was typed before. @param {string} title */
    pick: async (title) => page.select("#examples", await page.$$eval("#examples option", (all, wanted) => all.find((it) => it.text === wanted)?.value ?? "", title)),
    /** Asks a question, and waits for its end. A mouse could miss, as a picture that arrives moves the button. @param {string} name */
    ask: (name) => page.$eval(`#ask-${name}`, press).then(ended),
    /** How far the page is wider than the screen. */
    overflow: () => page.evaluate(() => document.documentElement.scrollWidth - document.documentElement.clientWidth),
  };
}
