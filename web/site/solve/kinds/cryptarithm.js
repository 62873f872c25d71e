// Cryptarithms: the requests of `cryptarithm solve`, `count` and `explain`.

import { limitField, settingsOf } from "../fields.js";

/** @import { Field, Kind, Values } from "../fields.js" */

/** @type {Field[]} */
const LETTER_RULES = [
  { name: "no_distinct", label: "Letters may share a digit", isFlag: true },
  { name: "leading_zeros", label: "Words may start with 0", isFlag: true },
  { name: "hidden_differ", label: "A ? is never a letter's digit", isFlag: true },
  { name: "case_sensitive", label: "Small and capital letters differ", isFlag: true },
  { name: "accent_sensitive", label: "Letters with accents differ", isFlag: true },
  { name: "as_written", label: "Read doubtful spellings as written", isFlag: true },
  { name: "base", label: "Base", within: [2, 36], hint: "10" },
  { name: "numbers", label: "Plain numbers", choices: { "": "Ask if it matters", decimal: "decimal", base: "in the base" } },
  { name: "digits", label: "Digits to use", hint: "all, or 1-9" },
  { name: "assign", label: "Known letters", hint: "M=1, S=9" },
];
/** @type {Field[]} */
const PER_LINE = [{ name: "per_line", label: "Each line is a puzzle", isFlag: true }];
/** @type {Field[]} */
const GOALS = [
  { name: "answer", label: "Give the value of", hint: "MONEY" },
  { name: "maximize", label: "Make greatest", hint: "MONEY" },
  { name: "minimize", label: "Make least", hint: "MONEY" },
  limitField(10),
];

/** @type {(values: Values, more?: Field[]) => object} */
const letterPuzzle = (values, more = []) => ({ file: values.text, ...settingsOf([...LETTER_RULES, ...more], values) });

/** @type {Kind} */
export const CRYPTARITHM = {
  name: "cryptarithm",
  title: "Cryptarithm",
  help: [
    "Each letter stands for a digit, and ? for a hidden one. Different letters are different digits and no word starts with 0, unless the options say otherwise.",
    "Write one condition a line, with + - * / ^ % ! = < >, and, or, and words such as “is prime” or “is a square”. A sum, a long multiplication or a long division can stand in columns.",
    "Hint gives the way to one more letter. Add that letter to “Known letters” for the next hint.",
  ],
  examples: {
    "SEND + MORE": { text: "SEND + MORE = MONEY" },
    "A sum in columns": { text: "  FORTY\n    TEN\n+   TEN\n-------\n  SIXTY" },
    "A long division": { text: "         KM\n      -----\nAKA ) DADDY\n      DYNA\n      ----\n       ARMY\n       ARKA\n       ----\n         RA" },
    "With primes": { text: "ONE + ONE = TWO\nONE is prime" },
    "Repeated digits": { text: "A! + B! + C! + D! + E! = ABCDE", no_distinct: "1" },
    "The most money": { text: "SEND + MOST = MONEY", maximize: "MONEY" },
  },
  fields: [...LETTER_RULES, ...GOALS, ...PER_LINE],
  entries: "text",
  asks: {
    solve: { label: "Solve", request: (values) => ({ solve: { limit: 10, ...letterPuzzle(values, [...PER_LINE, ...GOALS]) } }) },
    count: { label: "Count", request: (values) => ({ count: letterPuzzle(values, PER_LINE) }) },
    explain: { label: "Explain", request: (values) => ({ explain: letterPuzzle(values) }) },
    hint: { label: "Hint", request: (values) => ({ explain: { ...letterPuzzle(values), hint: true } }) },
  },
};
