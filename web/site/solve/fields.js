// What a kind of puzzle supplies, and its options: each is a field of the library's request.

/** @import { Remark, Shown, Told } from "../../../latin-box/templates/solver.js" */
/** @import { Result } from "./result.js" */
/**
 * @typedef {Record<string, string>} Values the puzzle's `text`, and each option as it is typed
 * @typedef {object} Field a text, unless it has one of the last four
 * @property {string} name in the request
 * @property {string} label
 * @property {string} [hint] what it means when it is empty, or an example
 * @property {boolean} [isFlag]
 * @property {boolean} [isList] of whole numbers
 * @property {[number, number]} [within] a whole number
 * @property {Record<string, string>} [choices] the label of each value
 * @typedef {object} Ask
 * @property {string} label
 * @property {(values: Values) => object} request
 * @property {(told: Told, result: Result, values: Values) => Told & {request?: object}} [relay] rewords what is told, or asks on
 * @typedef {(values: Values, isNew?: boolean) => void} Edit changes these values, or starts another puzzle with them
 * @typedef {{node: HTMLElement, draw: (values: Values, shown: Shown[]) => void}} Editor it draws the text, and what is known of it
 * @typedef {object} Kind
 * @property {string} name in the address, and of its solver
 * @property {string} title
 * @property {string[]} help
 * @property {Record<string, Values>} examples
 * @property {Field[]} fields
 * @property {Record<string, Ask>} asks
 * @property {boolean} [needsFields] whether they are part of the question, and so always on show
 * @property {"text" | "both"} [entries] how they are shown, if not by their pictures
 * @property {(edit: Edit) => Editor} [editor]
 * @property {(file: {name: string, bytes: number[]}, values: Values) => object} [convert] a request for the `text` of an .xmpuzzle
 */

/** More solutions than this would make the page slow. */
const MOST_SHOWN = 1000;

/** @type {(usual: number) => Field} */
export const limitField = (usual) => ({ name: "limit", label: "Solutions to show", within: [1, MOST_SHOWN], hint: `${usual}` });

/** What the library calls a field in its messages. @param {Field} field */
export const flagOf = ({ name }) => `--${name.replaceAll("_", "-")}`;

/**
 * @param {Field} field
 * @param {string} typed
 * @returns {unknown} nothing, if the field cannot take this
 */
function parsed({ isFlag, isList, within, choices }, typed) {
  if (isFlag) return typed === "1" || undefined;
  if (isList) return /^\d{1,9}([\s,]+\d{1,9})*$/.test(typed) ? typed.split(/[\s,]+/).map(Number) : undefined;
  if (within) return /^\d+$/.test(typed) && within[0] <= Number(typed) && Number(typed) <= within[1] ? Number(typed) : undefined;
  return !choices || Object.hasOwn(choices, typed) ? typed : undefined;
}

/** @type {(fields: Field[], values: Values) => Field[]} */
export const filledIn = (fields, values) => fields.filter(({ name }) => values[name]?.trim());

/** Those of the fields that are filled in, as a request has them. @type {(fields: Field[], values: Values) => Record<string, any>} */
export const settingsOf = (fields, values) =>
  Object.fromEntries(filledIn(fields, values).map((field) => [field.name, parsed(field, values[field.name].trim())]));

/** @type {(fields: Field[], values: Values) => Remark | undefined} */
export function faultAmong(fields, values) {
  const field = filledIn(fields, values).find((each) => parsed(each, values[each.name].trim()) === undefined);
  if (!field) return undefined;
  const wanted = field.within ? `a whole number from ${field.within.join(" to ")}` : field.isList ? "numbers, such as 3, 17" : "one of its choices";
  return { message: `expected ${wanted}`, source: flagOf(field) };
}
