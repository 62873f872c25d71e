// The puzzle's half of the page: its text, its editor, its options and its questions.

import { element, fill, made, say } from "./dom.js";
import { keptDrafts } from "./drafts.js";
import { filledIn, flagOf } from "./fields.js";

/** @import { Draft } from "./drafts.js" */
/** @import { Edit, Editor, Field, Kind } from "./fields.js" */
/** @import { Result } from "./result.js" */

/** How much of a draft names it in the list. */
const LONGEST_TITLE = 40;

export const textBox = /** @type {HTMLTextAreaElement} */ (element("text"));
const picker = /** @type {HTMLSelectElement} */ (element("examples"));

/** @type {(field: Field, edit: Edit) => HTMLElement} */
function controlOf({ name, label, hint = "", isFlag, within, choices }, edit) {
  const options = Object.entries(choices ?? {}).map(([value, words]) => made("option", { value }, words));
  const typed = { placeholder: hint, inputMode: within ? "numeric" : "text", spellcheck: false, autocapitalize: "off" };
  const control = choices ? made("select", {}, ...options) : made("input", isFlag ? { type: "checkbox" } : typed);
  control.id = `field-${name}`;
  control.addEventListener("input", () => edit({ [name]: isFlag ? (control.matches(":checked") ? "1" : "") : control.value }));
  return made("label", { className: isFlag ? "flag" : "" }, ...(isFlag ? [control, label] : [label, control]));
}

/** The examples, and what was typed before. @type {(kind: Kind, edit: Edit) => void} */
function listPuzzles({ name, examples }, edit) {
  const earlier = [...new Map(keptDrafts().flatMap(({ kind, values }) => (kind === name && values.text.trim() ? [[JSON.stringify(values), values]] : []))).values()];
  const all = [...Object.values(examples), ...earlier];
  /** @type {(title: string, index: number) => HTMLElement} */
  const option = (title, index) => made("option", { value: `${index}` }, title);
  const titles = earlier.map(({ text }) => text.trim().replace(/\s+/g, " ").slice(0, LONGEST_TITLE));
  picker.replaceChildren(
    made("option", { value: "" }, "Examples…"),
    ...Object.keys(examples).map(option),
    made("optgroup", { label: "Typed before", hidden: earlier.length === 0 }, ...titles.map((title, at) => option(title, all.length - earlier.length + at))),
  );
  picker.onchange = () => picker.value && edit(all[Number(picker.value)], true);
}

/** What the controls were made for. @type {{kind?: Kind, id?: string, editor?: Editor}} */
const built = {};

/** @type {(kind: Kind, edit: Edit) => void} */
function buildFor(kind, edit) {
  Object.assign(built, { kind, editor: kind.editor?.(edit) });
  document.title = `${kind.title} - Solve a puzzle`;
  element("help").replaceChildren(...kind.help.map((words) => made("p", {}, words)));
  element("editor").replaceChildren(built.editor?.node ?? "");
  element("fields").replaceChildren(...kind.fields.map((field) => controlOf(field, edit)));
  element("asks").replaceChildren(...Object.entries(kind.asks).map(([name, { label }]) => made("button", { id: `ask-${name}`, value: name }, label)));
}

/**
 * @param {{kind: Kind, draft: Draft, result: Result, notice?: string}} state
 * @param {Edit} edit
 */
export function drawForm({ kind, draft: { id, values }, result, notice = "" }, edit) {
  if (built.kind !== kind) buildFor(kind, edit);
  const options = /** @type {HTMLDetailsElement} */ (element("options"));
  if (built.id !== id) {
    built.id = id;
    listPuzzles(kind, edit);
    options.open = Boolean(kind.needsFields) || filledIn(kind.fields, values).length > 0;
  }
  for (const choice of element("kinds").querySelectorAll("input")) choice.checked = choice.value === kind.name;
  say(element("notice"), notice);
  fill(textBox, values.text);
  const faulty = result.phase === "error" ? result.error?.source : undefined;
  textBox.ariaInvalid = String(faulty === "<text>");
  for (const field of kind.fields) {
    const control = /** @type {HTMLInputElement} */ (element(`field-${field.name}`));
    if (field.isFlag) control.checked = values[field.name] === "1";
    else fill(control, values[field.name] ?? "");
    control.ariaInvalid = String(faulty === flagOf(field));
    options.open ||= faulty === flagOf(field);
  }
  built.editor?.draw(values, result.phase === "answered" ? [...result.entries, ...(result.report ? [result.report] : [])] : []);
}
