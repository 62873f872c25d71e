// What a question has given so far, and its half of the page.

import { element, made, pictureAddress, say } from "./dom.js";
import { forThePage, labelOf, reportForThePage, sentence, withLabels } from "./wording.js";

/** @import { Remark, Shown, Told } from "../../../latin-box/templates/solver.js" */
/** @import { Kind } from "./fields.js" */
/**
 * @typedef {object} Result
 * @property {"ready" | "solving" | "stopping" | "stopped" | "error" | "answered" | "outdated"} phase
 * @property {string} text that was asked about
 * @property {number} began
 * @property {Shown[]} entries
 * @property {Remark[]} notes
 * @property {File} [file]
 * @property {Shown} [report]
 * @property {Remark} [error]
 * @property {number} [progress]
 * @property {string} [activity]
 */

/** How many characters of a faulty line are quoted on each side of the fault. */
const CONTEXT = 40;

/** @type {(phase: Result["phase"], text?: string) => Result} */
export const newResult = (phase, text = "") => ({ phase, text, began: Date.now(), entries: [], notes: [] });

/** @param {Result} result */
export const isRunning = ({ phase }) => phase === "solving" || phase === "stopping";

/** @type {(result: Result, told: Told) => Result} */
export function heard(result, { entry, note, file, bytes, report, error, isDropped, ...state }) {
  if (entry) return { ...result, entries: [...result.entries, entry] };
  if (note) return { ...result, notes: [...result.notes, note] };
  if (file && bytes) return { ...result, file: new File([bytes], file, { type: file.endsWith(".html") ? "text/html" : "application/octet-stream" }) };
  if (report) return { ...result, report, phase: result.phase === "stopping" && report.caveat ? "stopped" : "answered" };
  if (error) return { ...result, error, phase: "error" };
  return isDropped ? { ...result, phase: "stopped" } : { ...result, ...state };
}

/**
 * Where a remark's place is in the puzzle's text. The library counts characters, and a string's index does not.
 * @param {Remark} remark
 * @param {string} text
 * @returns {[number, number] | undefined}
 */
export function spanOf({ source, line, column, length = 1 }, text) {
  if (!line || source !== "<text>") return undefined;
  const lines = text.split("\n");
  const [start, letters] = [lines.slice(0, line - 1).reduce((sum, each) => sum + each.length + 1, 0), [...(lines[line - 1] ?? "")]];
  const index = (/** @type {number} */ count) => start + letters.slice(0, count).join("").length;
  return column ? [index(column - 1), index(column - 1 + length)] : [start, index(letters.length)];
}

/** @type {(kind: Kind, remark: Remark) => string} */
function remarkInWords(kind, { message, help = "", source, line, column }) {
  const field = labelOf(kind, source);
  const place = field ? `“${field}”: ` : line ? `Line ${line}${column ? `, column ${column}` : ""}: ` : "";
  return `${sentence(place + withLabels(kind, message.replace(/^<text>:(\d+)/, "line $1").replace("<text>", "the text")))} ${sentence(forThePage(kind, help ?? ""))}`.trim();
}

/** The line of a remark, with its place marked. @type {(remark: Remark | undefined, text: string) => (Node | string)[]} */
function excerptOf(remark, text) {
  const span = remark && spanOf(remark, text);
  if (!span) return [];
  const [before, after] = [text.slice(Math.max(0, span[0] - CONTEXT), span[0]), text.slice(span[1], span[1] + CONTEXT)];
  return [before.split("\n").at(-1) ?? "", made("mark", {}, text.slice(...span) || " "), after.split("\n")[0]];
}

/** Sentences wrap, but a sum in columns or a drawing scrolls. @param {string} text */
function textBlock(text) {
  const line = (/** @type {string} */ words) => made("span", { className: /[a-z]{2},? [a-z]{2,}/.test(words) ? "prose" : "" }, `${words}\n`);
  const block = made("pre", { tabIndex: 0 });
  for (const words of text.trimEnd().split("\n")) block.append(line(words));
  return block;
}

/** @type {(text: string, picture?: string, form?: Kind["entries"]) => HTMLElement[]} */
function figureOf(text, picture, form) {
  if (!picture || form === "text") return text.trim() ? [textBlock(text)] : [];
  const image = made("img", { src: pictureAddress(picture), alt: "A picture of the text that follows" });
  return [image, form === "both" ? textBlock(text) : made("details", {}, made("summary", {}, "As text"), textBlock(text))];
}

/** @type {(kind: Kind, result: Result) => string} */
function statusOf(kind, { phase, report, error, entries }) {
  return {
    ready: "",
    solving: "Searching…",
    stopping: "Stopping…",
    stopped: `Stopped before the whole answer was known.${entries.length > 0 || report ? " This is what was found." : ""}`,
    error: error ? remarkInWords(kind, error) : "",
    answered: report?.caveat ? forThePage(kind, report.caveat) : "Done.",
    outdated: "The puzzle has changed since this was asked.",
  }[phase];
}

/** @param {File | undefined} file */
function showFile(file) {
  const link = /** @type {HTMLAnchorElement} */ (element("download"));
  URL.revokeObjectURL(link.href);
  link.hidden = !file;
  element("viewer").replaceChildren();
  if (!file) return;
  Object.assign(link, { href: URL.createObjectURL(file), download: file.name, textContent: `Save ${file.name}` });
  if (file.type === "text/html") element("viewer").append(made("iframe", { src: link.href, title: "The solutions in 3-D" }));
  else link.click();
}

/** What is on show, so that only what is new gets drawn. */
let onShow = newResult("ready");

/** @type {(kind: Kind, result: Result) => void} */
export function drawResult(kind, result) {
  const { phase, text, began, entries, notes, file, report, error, progress, activity } = result;
  element("status").dataset.state = phase;
  say(element("status"), statusOf(kind, result));
  element("stop").ariaDisabled = String(phase !== "solving");
  element("running").hidden = !isRunning(result);
  if (progress === undefined) element("progress").removeAttribute("value");
  else element("progress").setAttribute("value", `${progress}`);
  say(element("activity"), [`${Math.floor((Date.now() - began) / 1000)} s`, progress && `${Math.floor(100 * progress)}%`, activity].filter(Boolean).join(", "));

  if (error !== onShow.error) element("excerpt").replaceChildren(...excerptOf(error, text));
  if (notes !== onShow.notes) element("notes").replaceChildren(...notes.map((note) => made("li", {}, remarkInWords(kind, note))));
  if (report !== onShow.report) element("report").replaceChildren(...figureOf(reportForThePage(kind, report?.text ?? ""), report?.picture));
  if (file !== onShow.file) showFile(file);
  const list = element("solutions");
  if (entries[0] !== onShow.entries[0]) list.replaceChildren();
  for (const entry of entries.slice(list.children.length)) {
    list.append(made("li", {}, ...figureOf(entry.text ?? "", entry.picture, kind.entries)));
  }
  onShow = result;
}
