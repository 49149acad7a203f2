// One live cell: its code, its buttons and its output.
import { codeBox } from "./codebox.js";
import { Output } from "./output.js";

export class Cell {
  job = null; // While it runs, what stops it.
  stoppedCode = null;
  #outcome = "";
  #editor;

  constructor(box, number, leaving) {
    Object.assign(this, { box, number, id: box.dataset.cell, original: box.dataset.source });
    this.output = new Output(box.querySelector(".cell"), leaving);
    this.#editor = codeBox(box.querySelector(".cell_input pre"), this.original, {
      label: `Code of cell ${number}`,
      run: () => this.onRun(),
      edited: () => this.onEdit(),
    });
    this.button("run").onclick = () => this.onRun();
    this.button("stop").onclick = () => this.job?.abort();
    this.button("reset").onclick = () => this.#reset();
  }

  get code() {
    return this.#editor.read();
  }

  set code(text) {
    this.#editor.write(text);
  }

  get edited() {
    return this.code !== this.original;
  }

  button(name) {
    return this.box.querySelector(`.cell-tools [name=${name}]`);
  }

  forPython() {
    const { code } = this;
    return { code, setup: this.box.dataset.setup, stopped: code === this.stoppedCode };
  }

  start(job, sentence) {
    this.job = job;
    this.#showBusy(true);
    this.say(sentence);
  }

  finish(outcome) {
    this.job = null;
    this.#outcome = outcome;
    if (document.activeElement === this.button("stop")) this.button("run").focus();
    this.#showBusy(false);
  }

  /** `staleness` says why the output cannot be trusted, or is empty. */
  showState(staleness) {
    this.button("reset").hidden = !this.edited;
    const stale = Boolean(staleness) && !this.output.empty;
    this.box.toggleAttribute("data-stale", stale);
    if (this.job) return;
    // A run that never began leaves the output stale, and the reason matters more.
    const trouble = this.#outcome === "Done." ? "" : this.#outcome;
    this.say(trouble || (stale ? staleness : staleness ? "" : this.#outcome));
    this.#outcome = "";
  }

  say(sentence) {
    const status = this.box.querySelector(".cell-status");
    if (status.textContent !== sentence) status.textContent = sentence;
  }

  #showBusy(busy) {
    this.box.ariaBusy = this.button("run").ariaDisabled = this.button("reset").ariaDisabled = busy ? "true" : null;
    this.button("stop").hidden = !busy;
  }

  #reset() {
    if (this.job) return;
    this.output.restore();
    this.basis = this.firstBasis;
    this.button("run").focus();
    this.onReset();
  }
}
