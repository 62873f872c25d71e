// Exact cover: the requests of `exact-cover solve` and `count`.

import { limitField, settingsOf } from "../fields.js";

/** @import { Field, Kind, Values } from "../fields.js" */

/** @type {Field[]} */
const COVER_TERMS = [
  { name: "with", label: "Use the options", isList: true, hint: "1, 13" },
  { name: "without", label: "Leave out the options", isList: true, hint: "2, 5" },
  { name: "format", label: "Format", choices: { "": "The one that fits", dlx: "dlx", matrix: "matrix", miniexact: "miniexact" } },
];
/** @type {Field} */
const PER_OPTION = { name: "per_option", label: "Count each option's uses", isFlag: true };
const COVER_LIMIT = limitField(10);

/** @type {(values: Values, more: Field) => object} */
const coverProblem = (values, more) => ({ file: values.text, ...settingsOf([...COVER_TERMS, more], values) });

/** @type {Kind} */
export const EXACT_COVER = {
  name: "exact-cover",
  title: "Exact cover",
  help: [
    "Choose options so that each item is in exactly one of them. The first line names the items, and each other line is an option. A matrix of 0 and 1 will do too.",
    "Items after a bar may be left out, or be shared by options that give them one colour, as in x:red. The item 2:3|a is covered 2 to 3 times. An option that ends in |7 costs 7.",
  ],
  examples: {
    "With colours": { text: "a b c | x\na b x:red\nc x:red\na x:blue\nb c" },
    "Knuth's seven items": { text: "a b c d e f g\nc e\na d g\nb c f\na d f\nb g\nd e g" },
    "With costs": { text: "mon tue wed\nmon tue |5\nwed |4\nmon |2\ntue wed |6\ntue |3" },
    "A matrix": { text: "1 0 1\n0 1 0\n1 1 0\n0 0 1" },
  },
  fields: [...COVER_TERMS, COVER_LIMIT, PER_OPTION],
  asks: {
    solve: { label: "Solve", request: (values) => ({ solve: { limit: 10, ...coverProblem(values, COVER_LIMIT) } }) },
    count: { label: "Count", request: (values) => ({ count: coverProblem(values, PER_OPTION) }) },
    cheapest: { label: "Cheapest", request: (values) => ({ solve: { ...coverProblem(values, COVER_LIMIT), cheapest: true } }) },
  },
};
