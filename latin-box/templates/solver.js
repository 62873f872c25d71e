// A page's side of a WebAssembly module: it sends the library's requests, and hears what they give.
// The module's side is web/src.

/**
 * @typedef {{json: any, text?: string, picture?: string, caveat?: string}} Shown an entry or a report
 * @typedef {{message: string, help?: string, source?: string, line?: number, column?: number, length?: number}} Remark
 * @typedef {object} Told one of these. A report, an error or `isDropped` is the last.
 * @property {number} [progress]
 * @property {string} [activity]
 * @property {Remark} [note]
 * @property {Shown} [entry]
 * @property {string} [file] the name of `bytes`
 * @property {Uint8Array<ArrayBuffer>} [bytes]
 * @property {Shown} [report]
 * @property {Remark} [error]
 * @property {boolean} [isDropped] the search was stopped, and gave no report
 * @typedef {{hear: (told: Told) => void, isStopped?: () => boolean, isForReading?: boolean}} Listener
 */

/** In milliseconds: how long a search that is stopped has to report what it found. */
const GRACE = 3000;

/** @param {string} packed a module, compressed and in base 64, since a file cannot fetch another */
export async function compile(packed) {
  const letters = atob(packed);
  const bytes = new Uint8Array(letters.length).map((_, at) => letters.charCodeAt(at));
  const unpacked = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
  return WebAssembly.compile(await new Response(unpacked).arrayBuffer());
}

/**
 * Gives a function that answers on this thread. A worker gets this as text, so it can use nothing else of the page.
 * @param {WebAssembly.Module} module
 * @returns {Promise<(request: object, listener: Listener) => void>}
 */
export async function connect(module) {
  /** @type {Listener & {json: Uint8Array}} */
  let asked;
  /** An address past 2 GiB comes as a negative number. @type {(address: number, length: number) => Uint8Array} */
  const at = (address, length) => new Uint8Array(memory.buffer, address >>> 0, length);
  /** @type {Record<string, (...numbers: number[]) => unknown>} */
  const page = {
    request: (address, length) => at(address, length).set(asked.json),
    tell: (json, jsonLength, bytes, length) =>
      asked.hear({ ...JSON.parse(new TextDecoder().decode(at(json, jsonLength))), bytes: at(bytes, length).slice() }),
    is_stopped: () => asked.isStopped?.(),
  };
  const { exports } = await WebAssembly.instantiate(module, { page });
  const { memory, answer } = /** @type {{memory: WebAssembly.Memory, answer: Function}} */ (exports);
  return (request, listener) => {
    asked = { ...listener, json: new TextEncoder().encode(JSON.stringify(request)) };
    answer(asked.json.length, listener.isForReading);
  };
}

/** The worker's program. Each request gets fresh memory, so one that fails leaves nothing behind. */
function serve() {
  const PAUSE = 200;
  /**
   * A busy worker hears no message, and a page from a file can share no memory. So the page stops a
   * search by revoking the address of an empty blob, which the worker tries now and then.
   * @param {string} lease
   */
  function holds(lease) {
    try {
      const request = new XMLHttpRequest();
      request.open("GET", lease, false);
      request.send();
      return request.status === 200;
    } catch {
      return false;
    }
  }
  onmessage = async ({ data: { module, request, lease, isForReading } }) => {
    // Chromium shows the worker of a file none of the page's blobs.
    const canStop = holds(lease);
    if (canStop) postMessage({ canStop });
    const due = { poll: canStop ? Date.now() + PAUSE : Infinity, progress: 0 };
    const isStopped = () => {
      if (Date.now() < due.poll) return false;
      if (!holds(lease)) return true;
      due.poll = Date.now() + PAUSE;
      return false;
    };
    /** @param {Told} told */
    const hear = (told) => {
      if (told.progress !== undefined) {
        if (Date.now() < due.progress) return;
        due.progress = Date.now() + PAUSE;
      }
      postMessage(told);
    };
    try {
      (await connect(module))(request, { hear, isStopped, isForReading });
    } catch (cause) {
      postMessage({ error: { message: `the solver failed, perhaps for lack of memory (${cause})` } });
    }
  };
}

/** Answers one request at a time, away from the page's own thread. */
export class Searcher {
  static #program = URL.createObjectURL(new Blob([`${connect}; (${serve})()`], { type: "text/javascript" }));
  #worker = new Worker(Searcher.#program);
  #lease = "";
  #timer = 0;
  #canStop = false;

  /**
   * Takes a request in place of any that it has.
   * @param {WebAssembly.Module} module
   * @param {object} request
   * @param {Listener} listener
   */
  ask(module, request, { hear, isForReading }) {
    this.drop();
    this.#lease = URL.createObjectURL(new Blob());
    this.#worker.onmessage = ({ data }) => {
      if (data.report || data.error) this.#release();
      if (data.canStop) this.#canStop = true;
      else hear(data);
    };
    this.#worker.postMessage({ module, request, lease: this.#lease, isForReading });
  }

  /** Has the search end with a report of what it has found, where the browser allows that. */
  stop() {
    const { onmessage } = this.#worker;
    if (!onmessage) return;
    URL.revokeObjectURL(this.#lease);
    this.#timer ||= window.setTimeout(() => {
      this.drop();
      onmessage.call(this.#worker, new MessageEvent("message", { data: { isDropped: true } }));
    }, this.#canStop ? GRACE : 0);
  }

  /** Ends the search at once, and nothing more is heard of it. */
  drop() {
    if (!this.#worker.onmessage) return;
    this.#worker.terminate();
    this.#release();
    this.#worker = new Worker(Searcher.#program);
  }

  #release() {
    URL.revokeObjectURL(this.#lease);
    window.clearTimeout(this.#timer);
    this.#timer = 0;
    this.#canStop = false;
    this.#worker.onmessage = null;
  }
}
