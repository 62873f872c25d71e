// The one state, and all that ties it to the world: the user's input, the address and the solver.

import { Searcher } from "../../../latin-box/templates/solver.js";
import { element, made } from "./dom.js";
import { attempt, keepDraft, keptDrafts, newDraft } from "./drafts.js";
import { faultAmong } from "./fields.js";
import { drawForm, textBox } from "./form.js";
import { CRYPTARITHM } from "./kinds/cryptarithm.js";
import { EXACT_COVER } from "./kinds/exact-cover.js";
import { MATCHSTICK } from "./kinds/matchstick.js";
import { PACKING } from "./kinds/packing.js";
import { SUDOKU } from "./kinds/sudoku.js";
import { linkOf, readLink } from "./link.js";
import { drawResult, heard, isRunning, newResult, spanOf } from "./result.js";
import { solverOf } from "./solvers.js";

/** @import { Remark, Told } from "../../../latin-box/templates/solver.js" */
/** @import { Draft } from "./drafts.js" */
/** @import { Ask, Edit, Kind, Values } from "./fields.js" */
/** @import { Result } from "./result.js" */
/** @typedef {{kind: Kind, draft: Draft, result: Result, notice?: string}} State */

const KINDS = [CRYPTARITHM, SUDOKU, EXACT_COVER, PACKING, MATCHSTICK];
/** In bytes. A text box that holds more makes the page crawl. */
const LARGEST_FILE = 4 << 20;
/** In milliseconds. Browsers ignore changes of address that come too fast, so the last is made again. */
const SETTLE = 1000;

const searcher = new Searcher();
/** The draft that each kind had when it was last on show. @type {Map<Kind, Draft>} */
const lastDrafts = new Map();
const timers = { address: 0, clock: 0 };
/** Counts the questions, so that one which was given up while its solver loaded is never asked. */
let asked = 0;

/** @type {(kind: Kind, values?: Values) => State} */
function opened(kind, values) {
  const usual = () => keptDrafts().find((draft) => draft.kind === kind.name)?.values ?? Object.values(kind.examples)[0];
  const draft = values ? newDraft(kind.name, values) : (lastDrafts.get(kind) ?? newDraft(kind.name, usual()));
  return { kind, draft, result: newResult("ready") };
}

/** What this entry of the history held, or else what its address names. @returns {State} */
function arrived() {
  const named = (/** @type {string | undefined} */ name) => KINDS.find((kind) => kind.name === name);
  const [own, kind] = [history.state, named(history.state?.kind)];
  if (kind && own.values) return { kind, draft: own, result: newResult("ready") };
  if (kind && own.texts) {
    // The form in which the first release kept what was typed.
    for (const [name, text] of Object.entries(own.texts)) keepDraft(newDraft(name, { text }));
    return opened(kind, { text: own.texts[kind.name] });
  }
  const link = readLink(location.hash, KINDS);
  return { ...opened(link.kind ?? named(keptDrafts()[0]?.kind) ?? KINDS[0], link.values), notice: link.notice };
}

let state = arrived();

function writeAddress() {
  const { hash, notice } = linkOf(state.kind, state.draft.values);
  attempt(() => history.replaceState(state.draft, "", hash));
  return notice;
}

/** @param {Partial<State>} change */
function update(change) {
  const before = state;
  state = { ...state, ...change };
  if (change.draft) {
    lastDrafts.set(state.kind, state.draft);
    const notice = writeAddress();
    state.notice = change.notice ?? notice;
    window.clearTimeout(timers.address);
    timers.address = window.setTimeout(() => history.state?.id === state.draft.id && writeAddress(), SETTLE);
  }
  // A failure is reported when the solver is needed.
  if (change.kind) solverOf(state.kind.name).catch(() => {});
  window.clearTimeout(timers.clock);
  if (isRunning(state.result)) timers.clock = window.setTimeout(update, 250, {});
  else if (isRunning(before.result)) giveUp();
  if (change.draft || !isRunning(before.result) || !isRunning(state.result)) drawForm(state, edit);
  drawResult(state.kind, state.result);
}

function giveUp() {
  asked += 1;
  searcher.drop();
}

/** @type {Edit} */
function edit(values, isNew) {
  if (isNew) return update(opened(state.kind, values));
  const [draft, { result }] = [{ ...state.draft, values: { ...state.draft.values, ...values } }, state];
  keepDraft(draft);
  const hasAnswer = result.report || result.entries.length > 0;
  update({ draft, result: hasAnswer ? { ...result, phase: "outdated" } : newResult("ready") });
}

/** @param {Told} told */
function hear(told) {
  update({ result: heard(state.result, told) });
  const span = told.error && spanOf(told.error, state.result.text);
  if (span) {
    textBox.focus({ preventScroll: true });
    textBox.setSelectionRange(...span);
  }
  if (told.error || told.report) element("top").scrollIntoView({ block: "nearest" });
}

/**
 * @param {object} request
 * @param {NonNullable<Ask["relay"]>} relay
 */
async function ask(request, relay = (told) => told) {
  giveUp();
  const own = asked;
  update({ result: newResult("solving", state.draft.values.text) });
  try {
    const module = await solverOf(state.kind.name);
    if (own !== asked) return;
    /** @param {object} each */
    const send = (each) => (state.result.phase === "stopping" ? hear({ isDropped: true }) : searcher.ask(module, each, { hear: listen, isForReading: true }));
    /** @param {Told} told */
    const listen = (told) => {
      const { request: next, ...reworded } = relay(told, state.result, state.draft.values);
      if (next) send(next);
      else hear(reworded);
    };
    send(request);
  } catch (cause) {
    if (own === asked) hear({ error: { message: `the solver could not be loaded: ${/** @type {Error} */ (cause).message}` } });
  }
}

/** @param {Remark} error */
function refuse(error) {
  update({ result: newResult("ready") });
  hear({ error });
}

function stop() {
  if (state.result.phase !== "solving") return;
  update({ result: { ...state.result, phase: "stopping" } });
  searcher.stop();
}

/** @param {File} file */
async function openFile(file) {
  const { kind: { convert, fields }, draft: { values } } = state;
  const take = (/** @type {string} */ text) => {
    edit({ text: text.replace(/\r\n?/g, "\n") }, true);
    keepDraft(state.draft);
  };
  if (file.size > LARGEST_FILE) return refuse({ message: `the page opens files of up to ${LARGEST_FILE >> 20} MB, and ${file.name} is larger` });
  const bytes = new Uint8Array(await file.arrayBuffer());
  if (!convert || !/\.xmpuzzle$/i.test(file.name)) {
    const text = attempt(() => new TextDecoder("utf-8", { fatal: true }).decode(bytes));
    return text === undefined ? refuse({ message: `the file ${file.name} is not text in UTF-8` }) : take(text);
  }
  const fault = faultAmong(fields, values);
  if (fault) return refuse(fault);
  ask(convert({ name: file.name, bytes: [...bytes] }, values), (told) => {
    if (!told.report) return told;
    const { notes } = state.result;
    take(told.report.json.text);
    update({ result: { ...state.result, notes } });
    return {};
  });
}

element("kinds").append(
  ...KINDS.map((kind) => made("label", {}, made("input", { type: "radio", name: "kind", value: kind.name, onchange: () => update(opened(kind)) }), kind.title)),
);
element("form").addEventListener("submit", (event) => {
  event.preventDefault();
  const { kind: { asks, fields }, draft: { values } } = state;
  const [fault, name] = [faultAmong(fields, values), event.submitter?.getAttribute("value") ?? Object.keys(asks)[0]];
  if (fault) refuse(fault);
  else ask(asks[name].request(values), asks[name].relay);
});
element("stop").addEventListener("click", stop);
element("open").addEventListener("click", () => element("file").click());
element("file").addEventListener("change", ({ target }) => {
  const chooser = /** @type {HTMLInputElement} */ (target);
  for (const file of chooser.files ?? []) openFile(file);
  chooser.value = "";
});
textBox.addEventListener("input", () => edit({ text: textBox.value }));
document.addEventListener("keydown", ({ key, ctrlKey, metaKey }) => {
  if (key === "Escape") stop();
  if (key === "Enter" && (ctrlKey || metaKey)) /** @type {HTMLFormElement} */ (element("form")).requestSubmit();
});
window.addEventListener("hashchange", () => update(arrived()));

const typedEarly = textBox.value;
update(state);
if (typedEarly) {
  edit({}, true);
  edit({ text: typedEarly });
}
