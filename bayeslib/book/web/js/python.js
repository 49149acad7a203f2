// The one Python of a visit, in a worker. Jobs wait their turn, and if Python cannot start, until it is tried again.
import { bundle, openedAsFile, root, vendor } from "./site.js";

/** @typedef {{signal?: AbortSignal, seconds?: number, heard?: (message: string) => void, untrusted?: boolean}} Options */

const SECONDS_ALLOWED = 10;
const AS_FILE = "Python cannot run in a page opened as a file. The note at the top says what to do.";

/** @type {PromiseWithResolvers<Worker>} */
let started = Promise.withResolvers();
/** @type {Promise<unknown>} */
let queue = Promise.resolve();
/** Whether a stranger's code has run in this Python. Pages take markup from it, so it then gets no trusted job. */
export let isTainted = false;

/** Start Python, unless it is running or on its way. */
export function startPython() {
  if (openedAsFile) root.dataset.python = "unavailable";
  else if ((root.dataset.python ?? "unavailable") === "unavailable") launch();
}

async function launch() {
  root.dataset.python = "starting";
  const address = `${bundle}worker.js?${new URLSearchParams({ vendor })}`;
  // Only a worker that is made from a blob inherits the page's Content-Security-Policy.
  const script = new Blob([`import ${JSON.stringify(address)};`], { type: "text/javascript" });
  const worker = new Worker(URL.createObjectURL(script), { type: "module" });
  try {
    await replyOf(worker);
    root.dataset.python = "ready";
    started.resolve(worker);
  } catch (cause) {
    console.warn(cause);
    worker.terminate();
    root.dataset.python = "unavailable";
  }
}

/**
 * Ending the worker is the only way to stop a loop on a static host.
 * @param {Worker} worker
 */
function replace(worker) {
  worker.terminate();
  isTainted = false;
  started = Promise.withResolvers();
  launch();
}

/**
 * What to say while waiting for a job: that it is `doing` this, unless something holds it up.
 * @param {string} doing
 */
export function whileWaiting(doing) {
  if (root.dataset.python !== "ready") return "Waiting for Python to start…";
  const cell = document.querySelector(".runnable[aria-busy]")?.ariaLabel;
  return cell ? `Waiting for ${cell.toLowerCase()}. If it does not finish, press its Stop button.` : doing;
}

/**
 * Run a job of bayeslib.book.browser, named "module.function", when Python is ready and free.
 * @type {(job: string, ...args: unknown[]) => Promise<any>}
 */
export const ask = (job, ...args) => request(job, args);

/**
 * As `ask`. `signal` withdraws the job, and ends Python if it has begun, as running for longer than
 * `seconds` does. `heard` is given each string that the job sends with `js.postMessage`.
 * An `untrusted` job may run a stranger's code.
 * @type {(job: string, args: unknown[], options?: Options) => Promise<any>}
 */
export async function request(job, args, { signal, seconds = SECONDS_ALLOWED, heard, untrusted = false } = {}) {
  if (openedAsFile) throw new Error(AS_FILE);
  startPython();
  const withdrawn = new Promise((_, reject) => signal?.addEventListener("abort", () => reject(signal.reason)));
  const result = queue.then(async () => {
    if (isTainted && !untrusted) replace(await started.promise);
    const worker = await started.promise;
    signal?.throwIfAborted();
    isTainted = untrusted;
    worker.postMessage({ job, args });
    return Promise.race([replyOf(worker, heard), withdrawn, tooLong(seconds)]).catch((error) => {
      if (error.cause !== "PythonError") replace(worker);
      throw error;
    });
  });
  queue = result.catch(() => {});
  return Promise.race([result, withdrawn]);
}

/** @param {number} seconds */
async function tooLong(seconds) {
  await new Promise((resolve) => setTimeout(resolve, seconds * 1000));
  throw new Error(`Python was still running after ${seconds} seconds and was stopped. Does a loop never end? Nothing that you typed is lost.`);
}

/** @type {(worker: Worker, heard?: Options["heard"]) => Promise<unknown>} */
const replyOf = (worker, heard) =>
  new Promise((resolve, reject) => {
    /** @type {(text: string, cause?: string) => void} */
    const fail = (text, cause) => reject(new Error(`Python stopped: ${text.trim().split("\n").at(-1)?.slice(0, 500)}`, { cause }));
    worker.onmessage = ({ data }) => {
      if (typeof data === "string") heard?.(data);
      else if ("error" in data) fail(data.error, data.cause);
      else resolve(data.result);
    };
    worker.onerror = (event) => {
      event.preventDefault();
      fail(event.message ?? "its worker did not load");
    };
  });
