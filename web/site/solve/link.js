// The address, which holds the puzzle and its options.

/** @import { Kind, Values } from "./fields.js" */

/** In characters. Browsers take more, but few other programs pass it on. */
const LONGEST_LINK = 100_000;

/** FNV-1a. It stands first, so that a link which is cut short is not taken for another puzzle. @param {URLSearchParams} fields */
const checksum = (fields) => ([...`${fields}`].reduce((sum, letter) => Math.imul(sum ^ letter.charCodeAt(0), 0x01000193), 0x811c9dc5) >>> 0).toString(36);

/**
 * @param {Kind} kind
 * @param {Values} values
 * @returns {{hash: string, notice?: string}}
 */
export function linkOf({ name }, { text, ...options }) {
  // The text comes last, and is closed, since mail programs drop a final full stop.
  const fields = new URLSearchParams([...Object.entries(options).filter(([, value]) => value), ["text", text], ["kind", name]]);
  const hash = `#check=${checksum(fields)}&${fields}`;
  if (hash.length <= LONGEST_LINK) return { hash };
  return { hash: `#kind=${name}&large=1`, notice: "This puzzle is too large for a link, so the address does not hold it." };
}

/**
 * @param {string} hash
 * @param {Kind[]} kinds
 * @returns {{kind?: Kind, values?: Values, notice?: string}}
 */
export function readLink(hash, kinds) {
  const fields = new URLSearchParams(hash.slice(1, LONGEST_LINK));
  const [kind, check] = [kinds.find(({ name }) => name === fields.get("kind")), fields.get("check")];
  if (hash.length > LONGEST_LINK || fields.has("large")) return { kind, notice: "The puzzle of this link is too large for one, and was not opened. Ask for its text or its file." };
  fields.delete("check");
  const names = ["kind", "text", ...(kind?.fields ?? []).map(({ name }) => name)];
  const isSound = kind && [...fields.keys()].every((name) => names.includes(name)) && (check === null || check === checksum(fields));
  if (!isSound) return { kind, notice: hash ? "This link is damaged, perhaps cut short, so its puzzle was not opened." : undefined };
  fields.delete("kind");
  return { kind, values: fields.has("text") ? Object.fromEntries(fields) : undefined };
}
