// The one Python of a visit. It takes jobs in turn, and is started again only if it had to be ended.
// @ts-nocheck
import { Interpreter } from "./interpreter.js";
import { root } from "./site.js";

const SECONDS_ALLOWED = 10;

let interpreter;
let queue = Promise.resolve();

export function startPython() {
  if (interpreter && !interpreter.ended) return interpreter;
  interpreter = new Interpreter();
  root.dataset.python = "starting";
  interpreter.ready.then(
    () => (root.dataset.python = "ready"),
    () => (root.dataset.python = "unavailable"),
  );
  return interpreter;
}

/** Once the jobs asked for so far are done, replace Python with one that has run nobody's code. */
export function renewPython() {
  queue = queue.then(() => (interpreter?.end(), void startPython()));
}

/** Act once Python is ready, which may be only after the reader tries it again. */
export function whenPythonStarts(act) {
  const observer = new MutationObserver(() => root.dataset.python === "ready" && (observer.disconnect(), act()));
  observer.observe(root, { attributeFilter: ["data-python"] });
}

/** What to say while waiting for a job: that it is `doing` this, unless something holds it up. */
export function whileWaiting(doing) {
  if (root.dataset.python !== "ready") return "Waiting for Python to start…";
  const cell = document.querySelector("[data-cell][aria-busy]");
  return cell ? `Waiting for ${cell.ariaLabel.toLowerCase()}. If it does not finish, press its Stop button.` : doing;
}

/** Run a job of bayeslib.book.browser, named "module.function", when Python is ready and free. */
export const ask = (job, ...args) => request(job, args);

/**
 * As `ask`. `signal` withdraws the job, and ends Python if it has begun, as running for longer than
 * `seconds` does. `heard` is given each string that the job sends with `js.postMessage`.
 * @type {(job: string, args: unknown[], options?: {signal?: AbortSignal, seconds?: number, heard?: Function}) => Promise<any>}
 */
export function request(job, args, { signal, seconds = SECONDS_ALLOWED, heard } = {}) {
  const attempt = startPython();
  const result = queue.then(async () => {
    await attempt.ready; // If it fails, all who waited for it fail together.
    const python = startPython();
    await python.ready;
    signal?.throwIfAborted();
    return python.run(job, args, { signal, seconds, heard }).finally(startPython);
  });
  queue = result.catch(() => {});
  const withdrawn = new Promise((_, reject) => signal?.addEventListener("abort", () => reject(signal.reason)));
  return Promise.race([result, withdrawn]);
}
