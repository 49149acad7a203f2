// One live cell. What Python is given, and so every result, is the page from the top down to it.
import { keptAnswers } from "./answers.js";
import { editCode } from "./codebox.js";
import { files, filesEdition } from "./files.js";
import { showKept } from "./kept.js";
import { Output } from "./output.js";
import { request, whileWaiting } from "./python.js";
import { added, inUse, retyped } from "./record.js";
import { same } from "./shapes.js";
import { element, link, one } from "./site.js";
import { announce, change, read, warn, watch } from "./storage.js";

const SECONDS_ALLOWED = 120;
const EDITED = "Edited. Run it to bring the output up to date.";
const STALE = "This output may be out of date, as something above has changed. Run the cell again.";
const NEW_FILES = "This output may be out of date, as your files have changed. Run the cell again.";
const LEFT_OUT = " was stopped before this cell could run. Run will now leave it out, until you change it or run it.";

/** @type {WeakMap<Element, Cell>} */
const cells = new WeakMap();

/** Have every cell say again whether its output is out of date. */
export const refreshCells = () => announce(["cell:"]);

export class Cell {
  /** @type {[string, number] | null} */
  #question = null;
  /** @type {AbortController | null} While it runs, what stops it. */
  #job = null;
  /** @type {string | null} */
  #stoppedCode = null;
  /** @type {string | null} The saved edit that the box held before the latest key. */
  #held = null;
  /** @type {{codes: string[], context: unknown, files: number} | null} What its output was made from, unless that is the book's. */
  #basis = null;
  #result = "";
  /** @type {Cell[]} */
  #above;
  #editor = document.createElement("textarea");
  #output;
  #name;
  #leaving;

  /**
   * @param {HTMLElement} box
   * @param {string} name The record in which its edits are saved.
   * @param {AbortSignal} leaving
   */
  constructor(box, name, leaving) {
    cells.set(box, this);
    this.box = box;
    this.id = box.dataset.cell ?? "working";
    this.original = box.dataset.source ?? "";
    this.#name = name;
    this.#leaving = leaving;
    const earlier = [...document.querySelectorAll("[data-cell]")].filter((each) => box.compareDocumentPosition(each) & Node.DOCUMENT_POSITION_PRECEDING);
    this.#above = earlier.flatMap((each) => cells.get(each) ?? []);
    this.#output = new Output(one(".cell", box), leaving);
    Object.assign(this.#editor, { defaultValue: this.original, ariaLabel: `Code of ${box.ariaLabel?.toLowerCase()}`, oninput: () => this.#save() });
    one(".cell_input .highlight", box).append(element("div", [one(".cell_input pre", box), this.#editor], "code-box"));
    editCode(this.#editor, () => this.#run());
    this.#button("run").onclick = () => this.#run();
    this.#button("stop").onclick = () => this.#job?.abort();
    this.#button("reset").onclick = () => this.#reset();
    watch("cell:", () => this.#render(), leaving);
  }

  /** @returns {string} */
  get code() {
    return this.#editor.value;
  }

  get edited() {
    return this.code !== this.original;
  }

  /**
   * Give the cell under a card the set-up and the files of the card's numbers.
   * @type {(exercise: string, draw: number) => void}
   */
  setQuestion(exercise, draw) {
    this.#question = [exercise, draw];
    this.#render();
  }

  /** Unseeded random numbers can change a result above when no code has changed. */
  get #context() {
    return [this.#question, this.#above.map((cell) => cell.#result)];
  }

  /** @param {string} name */
  #button(name) {
    return one(`.cell-tools [name=${name}]`, this.box);
  }

  #save() {
    change(this.#name, (entries) => retyped(entries, this.id, this.#held, this.edited ? this.code : null));
    warn(this.box, this.#name);
  }

  /** @param {unknown} code Null for the book's. What was there is kept. */
  #use(code) {
    this.#button("run").focus();
    change(this.#name, (entries) => added(entries, "typed", this.id, code));
  }

  #reset() {
    if (this.#job) return;
    this.#output.restore();
    this.#basis = null;
    this.#use(null);
  }

  /** Why the output cannot be trusted, or else nothing. */
  #staleness() {
    const page = [...this.#above, this];
    const { codes, context, files } = this.#basis ?? { codes: page.map((cell) => cell.original), context: this.#context, files: filesEdition() };
    if (codes.at(-1) !== this.code) return EDITED;
    if (!same(codes, page.map((cell) => cell.code)) || !same(context, this.#context)) return STALE;
    return files === filesEdition() ? "" : NEW_FILES;
  }

  #render() {
    const entries = read(this.#name);
    this.#held = inUse(entries, "typed", this.id);
    if (this.code !== (this.#held ?? this.original)) {
      this.#editor.value = this.#held ?? this.original;
      this.#editor.dispatchEvent(new Event("restored"));
    }
    const kept = keptAnswers(entries, this.id).filter(({ place }) => place === this.id);
    const versions = kept.map((each) => ({ ...each, title: "Typed in this cell" }));
    showKept(one(".kept", this.box), this.#name, versions, ({ typed }) => this.#use(typed));

    const staleness = this.#output.empty ? "" : this.#staleness();
    this.box.toggleAttribute("data-stale", Boolean(staleness));
    this.box.ariaBusy = this.#button("run").ariaDisabled = this.#button("reset").ariaDisabled = this.#job ? "true" : null;
    this.#button("reset").hidden = !this.edited;
    this.#button("stop").hidden = !this.#job;
    if (!this.#job) this.#say(staleness);
  }

  /** @param {string} sentence */
  #say(sentence) {
    const status = one(".cell-status", this.box);
    if (status.textContent !== sentence) status.textContent = sentence;
  }

  async #run() {
    if (this.#job) return;
    this.#say(whileWaiting("Running…"));
    this.#job = new AbortController();
    this.#render();
    const outcome = await this.#runPage(AbortSignal.any([this.#job.signal, this.#leaving]));
    for (const cell of [...this.#above, this]) cell.#output.settle();
    if (document.activeElement === this.#button("stop")) this.#button("run").focus();
    this.#job = null;
    refreshCells();
    if (outcome) this.#say(outcome);
  }

  /**
   * Run the cells above and then this one. Gives what its output does not already say.
   * @param {AbortSignal} signal
   */
  async #runPage(signal) {
    const page = [...this.#above, this];
    const codes = page.map((cell) => cell.code);
    const sent = page.map((cell) => ({ code: cell.code, setup: cell.box.dataset.setup, question: cell.#question, stopped: cell.code === cell.#stoppedCode }));
    const edition = filesEdition();
    let running = -1;

    /** @param {number} index */
    const begin = (index) => {
      running = index;
      const cell = page[index];
      cell.#basis = { codes: codes.slice(0, index + 1), context: cell.#context, files: edition };
      cell.#stoppedCode = null;
      cell.#result = "";
      cell.#output.clear({ announce: cell === this });
      this.#say(cell === this ? "Running…" : `Running cell ${index + 1} first…`);
    };
    /** @param {string} message */
    const heard = (message) => {
      const [kind, content] = JSON.parse(message);
      if (kind === "cell") return begin(content - 1);
      page[running].#output.add(kind, content);
      if (kind !== "note") page[running].#result += content;
    };

    try {
      const ranWell = await request("cells.run", [sent, files()], { signal, heard, seconds: SECONDS_ALLOWED });
      return ranWell && !this.#staleness() ? "Done." : "";
    } catch (error) {
      const reason = signal.aborted ? "Stopped." : /** @type {Error} */ (error).message;
      const cell = page[running];
      if (!cell) return reason;
      cell.#stoppedCode = codes[running];
      cell.#output.note(reason);
      if (cell !== this) {
        begin(page.length - 1);
        this.#output.note(link(`Cell ${running + 1}`, `#${cell.box.id}`), LEFT_OUT);
      }
    }
  }
}
