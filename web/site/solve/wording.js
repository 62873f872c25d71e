// The library words its advice for the command line. Here a flag becomes the control that stands for it.

import { flagOf } from "./fields.js";

/** @import { Kind } from "./fields.js" */

/** Outside the backticks in which the library quotes users' text. */
const FLAG = /(?<=^|[\s(])(give |add )?(--[a-z][a-z-]*)(?=(?:[^`]*`[^`]*`)*[^`]*$)/g;
const COMMAND_LINE = /(^|[\s(])--[a-z]|`(cryptarithm|exact-cover|matchstick|polycube|sudoku-gen|solve|count|check) |\bshell\b/;

/** @type {(kind: Kind, flag?: string) => string | undefined} */
export const labelOf = ({ fields, asks }, flag) =>
  fields.find((field) => flagOf(field) === flag)?.label ?? Object.entries(asks).find(([name]) => `--${name}` === flag)?.[1].label;

/** @type {(kind: Kind, text: string) => string} */
export const withLabels = (kind, text) =>
  text.replace(FLAG, (all, verb, flag) => (labelOf(kind, flag) ? `${verb ? "set " : ""}“${labelOf(kind, flag)}”` : all));

/**
 * Advice without the clauses that only a shell could follow.
 * @param {Kind} kind
 * @param {string} advice one line
 */
export function forThePage(kind, advice) {
  const buttons = advice.replace(/(?<=; )`([a-z]+)`/g, (all, name) => (Object.hasOwn(kind.asks, name) ? `“${kind.asks[name].label}”` : all));
  const clauses = withLabels(kind, buttons).split("; ");
  const kept = clauses.filter((clause) => !COMMAND_LINE.test(clause));
  const isCutShort = kept.length > 0 && kept.at(-1) !== clauses.at(-1) && advice.endsWith(".");
  return kept.join("; ") + (isCutShort ? "." : "");
}

/**
 * A report's text. Only its sentences can hold advice, and the page shows a file rather than writing it.
 * @param {Kind} kind
 * @param {string} text
 */
export function reportForThePage(kind, text) {
  const lines = text.trimEnd().replace(/^Wrote puzzle\.\w+(: |$)/m, "").split("\n");
  return lines.map((line) => (/^[A-Z].*\.$/.test(line) ? forThePage(kind, line) : line)).join("\n");
}

/** @param {string} words */
export const sentence = (words) => words && words[0].toUpperCase() + words.slice(1) + (/[.?]$/.test(words) ? "" : ".");
