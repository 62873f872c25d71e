// What was typed, kept in local storage. Each draft has a key of its own, so no tab writes over another's.

/** @import { Values } from "./fields.js" */
/** @typedef {{id: string, kind: string, values: Values}} Draft */

const PREFIX = "solve 1 ";
const MOST_DRAFTS = 100;

/**
 * A browser may refuse storage, or too many changes of address. The page then goes on without.
 * @template T
 * @param {() => T} action
 */
export function attempt(action) {
  try {
    return action();
  } catch {
    return undefined;
  }
}

/** @type {(kind: string, values: Values) => Draft} */
export const newDraft = (kind, values) => ({ id: Math.random().toString(36).slice(2), kind, values: { text: "", ...values } });

/** @returns {Draft[]} the latest first */
export function keptDrafts() {
  const entries = (attempt(() => Object.entries(localStorage)) ?? []).filter(([key]) => key.startsWith(PREFIX));
  const drafts = entries.map(([, json]) => attempt(() => JSON.parse(json))).filter((draft) => typeof draft?.values?.text === "string");
  return drafts.sort((a, b) => b.time - a.time);
}

/** @param {Draft} draft */
export function keepDraft(draft) {
  attempt(() => {
    if (localStorage.getItem(PREFIX + draft.id) === null) {
      for (const { id } of keptDrafts().slice(MOST_DRAFTS - 1)) localStorage.removeItem(PREFIX + id);
    }
    localStorage.setItem(PREFIX + draft.id, JSON.stringify({ ...draft, time: Date.now() }));
  });
}
