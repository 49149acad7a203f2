// One exercise's card: its buttons change a record, and the card shows the record.
import { colourCode, upgrade } from "./editor.js";
import { CODE, fillAnswer, isUntouched, readAnswer } from "./fields.js";
import { otherAnswers, showKept } from "./kept.js";
import { showMarkdown, typeset } from "./maths.js";
import { ask, whenPythonStarts, whileWaiting } from "./python.js";
import { attemptOn, attemptsOf, replaced, verdictOn } from "./record.js";
import { same } from "./shapes.js";
import { all, bundle } from "./site.js";
import { markStanding } from "./standing.js";
import { memo, noticeIn } from "./storage.js";
import { say } from "./verdict.js";
import { Work } from "./work.js";
import { equipProse } from "./written.js";

const NOT_DRAWN = { question: '<p class="small">Your numbers will show here once Python has drawn them.</p>', hints: "", solution: "" };
const CHANGED = { message: "This exercise has changed since you solved it. Check your answer again." };

export class Exercise {
  #form;
  #work;
  #firstDraw;
  #slot;
  #memo;
  #drawn = new Map(); // Each draw's question, hints and solution, as HTML.
  #drawing = []; // The draws for which Python is being waited on.
  #shown;
  #note; // News that is not in the record. It shows until the reader does something.
  #mending; // The last verdict, which stays to be read while the answer is mended.
  #said;

  /** A card in a `slot` of the mixed set comes empty, and keeps to its one draw. */
  constructor(form, leaving, slot) {
    const { exercise, edition, draw } = form.dataset;
    this.#form = form;
    this.#work = new Work(exercise, edition, noticeIn(form));
    this.#firstDraw = Number(draw);
    this.#slot = slot;
    this.#memo = memo(slot ?? exercise);
    const copy = this.#memo.read();
    if (copy?.bundle === bundle && copy.exercise === exercise) this.#drawn.set(copy.draw, copy.parts);
    if (!slot) this.#adopt();
    this.#listen();
    this.#work.watch(() => this.#render(), leaving);
    this.#render();
    if (!slot) this.#work.resume();
    else for (const typed of this.#attempt.asked) this.#work.check(this.#shown, typed);
  }

  reset() {
    this.#memo.erase();
    this.#note = this.#mending = null;
    this.#showSolution(false);
    this.#work.erase();
  }

  /** Take over the built page's question, and whatever was typed before this script ran. */
  #adopt() {
    const parts = this.#parts.map((part) => [part.dataset.part, part.innerHTML]);
    this.#drawn.set((this.#shown = this.#firstDraw), Object.fromEntries(parts));
    const typed = this.#typed;
    if (typed !== null) this.#work.amend(this.#shown, (attempt) => replaced(attempt, typed));
    this.#enliven();
  }

  #listen() {
    const form = this.#form;
    const onceDrawn = (act) => () => this.#drawn.has(this.#shown) && act();
    const onClick = (name, act) => form.elements[name]?.addEventListener("click", act);
    onClick("hint", onceDrawn(() => this.#amend(({ hints }) => ({ hints: Math.min(hints + 1, this.#hints.length) }))));
    onClick("solution", onceDrawn(() => this.#showSolution(!form.querySelector(".solution").open)));
    onClick("starter", onceDrawn(() => this.#putStarterBack()));
    onClick("redraw", () => this.#redraw());
    onClick("restore", () => (form.elements.redraw.focus(), this.#turnTo(this.#firstDraw)));
    form.addEventListener("input", () => this.#edited());
    form.addEventListener("submit", (event) => event.preventDefault());
    form.addEventListener("submit", onceDrawn(() => this.#check()));
  }

  get #parts() {
    return all("[data-part]", this.#form);
  }

  get #hints() {
    return all(".hints > div", this.#form);
  }

  get #typed() {
    return isUntouched(this.#form) ? null : readAnswer(this.#form);
  }

  get #attempt() {
    return attemptOn(this.#work.record, this.#shown);
  }

  #verdictOf(attempt) {
    return verdictOn(attempt, attempt.typed, this.#work.edition);
  }

  #amend(change, draw = this.#shown) {
    this.#work.amend(draw, change, this.#slot ? {} : { draw });
  }

  #edited() {
    const verdict = this.#verdictOf(this.#attempt);
    if (verdict) this.#mending = verdict.status === "correct" ? null : verdict;
    this.#note = null;
    this.#amend(() => ({ typed: this.#typed }));
  }

  #check() {
    this.#edited();
    this.#mending = null;
    this.#work.check(this.#shown, this.#typed);
  }

  #putStarterBack() {
    if (this.#form.elements.starter.ariaDisabled === "true") return;
    for (const code of all(CODE, this.#form)) code.value = code.defaultValue;
    const typed = this.#typed;
    fillAnswer(this.#form, typed);
    this.#note = { message: "The starter code is back." };
    this.#amend((attempt) => replaced(attempt, typed));
  }

  #bringBack({ draw, typed }) {
    this.#form.querySelector(".primary").focus();
    this.#note = this.#mending = null;
    this.#amend((attempt) => replaced(attempt, typed), draw);
  }

  async #redraw() {
    const from = this.#shown;
    const draw = await this.#fetch(from, true);
    if (draw !== undefined && from === this.#shown) this.#turnTo(draw);
    else this.#render();
  }

  #turnTo(draw) {
    const attempt = attemptOn(this.#work.record, draw);
    const others = attempt.typed === null ? "The question above has new numbers." : "You have had these numbers before.";
    this.#note = { message: draw === this.#firstDraw ? "These are the first numbers." : others };
    this.#amend(() => ({}), draw);
  }

  /** Have Python write out a draw or, `onward`, the next. Gives that draw, or nothing if it failed. */
  async #fetch(from, onward) {
    this.#note = null;
    this.#drawing.push(from);
    this.#render();
    try {
      const { draw, ...parts } = await ask("exercises.redraw", this.#work.id, from, onward);
      this.#drawn.set(draw, parts);
      return draw;
    } catch ({ message }) {
      this.#note = { status: "invalid", message };
    } finally {
      this.#drawing.splice(this.#drawing.indexOf(from), 1);
    }
  }

  /** Fill an empty card as soon as Python can, which may be only after the reader tries it again. */
  async #fill(draw) {
    const failed = (await this.#fetch(draw, false)) === undefined;
    if (draw !== this.#shown) return;
    if (failed) whenPythonStarts(() => this.#fill(draw));
    else this.#show(draw);
    this.#render();
  }

  #show(draw) {
    const parts = this.#drawn.get(draw);
    this.#shown = draw;
    this.#mending = null;
    this.#showSolution(false);
    for (const part of this.#parts) part.innerHTML = (parts ?? NOT_DRAWN)[part.dataset.part];
    if (!parts) return this.#fill(draw);
    if (this.#slot || draw !== this.#firstDraw) this.#memo.write({ bundle, exercise: this.#work.id, draw, parts });
    typeset(this.#form);
    this.#enliven();
  }

  #enliven() {
    all(CODE, this.#form).forEach(upgrade);
    equipProse(this.#form, showMarkdown);
    colourCode(this.#form);
  }

  #render() {
    const form = this.#form;
    const { record } = this.#work;
    const draw = this.#slot ? this.#firstDraw : (record.draw ?? this.#firstDraw);
    if (draw !== this.#shown) this.#show(draw);
    const drawn = this.#drawn.has(draw);
    const attempt = attemptOn(record, draw);
    if (drawn && !same(this.#typed, attempt.typed)) fillAnswer(form, attempt.typed);
    this.#hints.forEach((each, index) => (each.hidden = index >= attempt.hints));

    const { hint, solution, starter, restore } = form.elements;
    form.querySelector(".primary").ariaDisabled = solution.ariaDisabled = String(!drawn);
    hint.ariaDisabled = String(attempt.hints >= this.#hints.length);
    starter.hidden = !form.querySelector(CODE);
    starter.ariaDisabled = String(all(CODE, form).every(({ value, defaultValue }) => value === defaultValue));
    if (restore) restore.hidden = draw === this.#firstDraw;

    const attempts = attemptsOf(record).filter((each) => !this.#slot || each.draw === draw);
    markStanding(form, attempts);
    showKept(form, otherAnswers(attempts, draw), (answer) => this.#bringBack(answer));
    this.#report(attempt);
  }

  #report(attempt) {
    const form = this.#form;
    const verdict = this.#verdictOf(attempt);
    const doing = this.#drawing.includes(this.#shown)
      ? "Drawing the numbers…"
      : this.#work.isChecking(this.#shown, attempt.typed) && "Checking…";
    const waiting = doing && { message: whileWaiting(doing) };
    const outdated = attempt.right && attempt.right.edition !== this.#work.edition;
    const failure = this.#note?.status && this.#note;
    const said = waiting || failure || (verdict ?? this.#note ?? this.#mending ?? (outdated ? CHANGED : {}));
    // A screen reader would read it out again at every key.
    if (!same(said, this.#said)) say(form, (this.#said = said));
    form.querySelector(".verdict").classList.toggle("old", said === this.#mending);
    form.dataset.status = verdict?.status ?? "unanswered";
    form.ariaBusy = doing ? "true" : null;
  }

  #showSolution(open) {
    this.#form.querySelector(".solution").open = open;
    this.#form.elements.solution.ariaExpanded = String(open);
  }
}
