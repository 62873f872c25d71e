// Loads the solver of a kind when it is first needed.

import { compile } from "../../../latin-box/templates/solver.js";
import { made } from "./dom.js";

/** @type {Map<string, Promise<WebAssembly.Module>>} */
const solvers = new Map();

/** @type {(name: string) => Promise<WebAssembly.Module>} */
export function solverOf(name) {
  const load = () =>
    new Promise((resolve, reject) => {
      const script = made("script", { src: `solvers/${name}.js` });
      script.onload = () => resolve(compile(script.dataset.module ?? ""));
      script.onerror = () => {
        solvers.delete(name);
        reject(new Error(`solvers/${name}.js is missing, or the connection failed`));
      };
      document.head.append(script);
    });
  const solver = solvers.get(name) ?? load();
  solvers.set(name, solver);
  return solver;
}
