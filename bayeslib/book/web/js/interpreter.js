// One Python in one worker. Ending the worker is the only way to stop a loop on a static host.
// @ts-nocheck
import { bundle, openedAsFile, vendor } from "./site.js";

const NOT_STARTED = "Python could not start. Check your connection and try again.";
const AS_FILE = "Python cannot run in a page opened as a file. The note at the top says what to do.";
const tooLong = (seconds) =>
  `Python was still running after ${seconds} seconds and was stopped. ` +
  "Does a loop never end? Nothing that you typed is lost.";

export class Interpreter {
  ended = false;
  #worker;

  constructor() {
    this.ready = this.#start().catch((cause) => {
      this.end();
      console.warn(cause);
      throw new Error(openedAsFile ? AS_FILE : NOT_STARTED);
    });
  }

  /** The job's result. The caller waits for it before asking again. */
  async run(job, args, { signal, seconds, heard }) {
    let halt;
    const halted = new Promise((_, reject) => (halt = (reason) => (this.end(), reject(reason))));
    const timer = setTimeout(() => halt(new Error(tooLong(seconds))), seconds * 1000);
    const withdraw = () => halt(signal.reason);
    signal?.addEventListener("abort", withdraw);
    this.#worker.postMessage({ job, args });
    try {
      return await Promise.race([this.#reply(heard), halted]);
    } finally {
      clearTimeout(timer);
      signal?.removeEventListener("abort", withdraw);
    }
  }

  end() {
    this.ended = true;
    this.#worker?.terminate();
  }

  async #start() {
    if (openedAsFile) throw new Error(AS_FILE);
    const address = `${bundle}worker.js?${new URLSearchParams({ vendor })}`;
    // Only a worker that is made from a blob inherits the page's Content-Security-Policy.
    const script = new Blob([`import ${JSON.stringify(address)};`], { type: "text/javascript" });
    this.#worker = new Worker(URL.createObjectURL(script), { type: "module" });
    await this.#reply();
  }

  #reply(heard) {
    return new Promise((resolve, reject) => {
      const fail = ({ error, fatal }) => {
        if (fatal) this.end();
        reject(new Error(`Python stopped: ${lastLine(error)}`));
      };
      this.#worker.onmessage = ({ data }) => {
        if (typeof data === "string") heard?.(data);
        else if ("error" in data) fail(data);
        else resolve(data.result);
      };
      this.#worker.onerror = (event) => {
        event.preventDefault();
        fail({ error: event.message ?? "its worker did not load", fatal: true });
      };
    });
  }
}

const lastLine = (text) => text.trim().split("\n").at(-1).slice(0, 500);
