// The card for an answer, in practice and in homework. Typing and Check change a record, and the card shows it.
import { checkOn, keptAnswers } from "./answers.js";
import { editCode, KEYS } from "./codebox.js";
import { colourCode } from "./colour.js";
import { CODE, fillAnswer, isUntouched, readAnswer } from "./fields.js";
import { showKept } from "./kept.js";
import { typeset } from "./maths.js";
import { withoutPictures } from "./pictures.js";
import { whileWaiting } from "./python.js";
import { added, discarded, inUse, replaced, retyped } from "./record.js";
import { same } from "./shapes.js";
import { all, element, one } from "./site.js";
import { change, read, warn } from "./storage.js";
import { say } from "./verdict.js";
import { equipProse } from "./written.js";

/** @typedef {import("./answers.js").Typed} Typed */
/** @typedef {import("./answers.js").Verdict} Verdict */
/**
 * @typedef {object} Question
 * @property {string} name Its record's.
 * @property {string} edition A verdict holds only while this stays the same.
 * @property {(place: string, typed: Typed) => Promise<Verdict>} judge
 * @property {boolean} [knowsRight] Whether a verdict says that an answer is right, and not only that it can be read.
 * @property {string} [onlyPlace] A card of the mixed set keeps to its draw, and leaves the chapter's card on its own.
 */

/**
 * The checks that this tab's Python has yet to answer, each as its record's name and its time.
 * @type {Set<string>}
 */
const underway = new Set();

/**
 * A check that was withdrawn, as by leaving an assignment, has no verdict.
 * @param {Error} error
 */
const notChecked = ({ name, message }) => (name === "AbortError" ? null : { status: "invalid", heading: "? Not checked", message, stopped: true });

export class Card {
  /** @type {string | null} Which answer the fields are for, if there are fields. */
  place = null;
  /** @type {Verdict | null} News that is not in the record. It shows until the reader does something. */
  note = null;
  /** @type {Verdict | null} The last verdict, which stays to be read while the answer is mended. */
  #mending = null;
  /** @type {Verdict | null} */
  #said = null;
  /** @type {Typed | null} What the fields held before the latest key. */
  #held = null;
  #form;
  #question;

  /**
   * @param {HTMLFormElement} form
   * @param {Question} question
   */
  constructor(form, question) {
    this.#form = form;
    this.#question = question;
    form.addEventListener("input", () => this.#edited());
    form.addEventListener("submit", (event) => {
      event.preventDefault();
      this.note = this.#mending = null;
      if (this.place !== null) this.check(this.place, this.#held);
    });
    one("[name=starter]", form).onclick = () => this.#putStarterBack();
  }

  /**
   * Take over the fields that are now in the form, and whatever was typed in them before this script ran.
   * @param {string | null} place
   */
  adopt(place) {
    this.place = place;
    this.#mending = null;
    for (const box of all(CODE, this.#form)) {
      editCode(box, () => this.#form.requestSubmit());
      box.parentElement.after(element("p", KEYS, "small keys"));
    }
    all(".prose", this.#form).forEach(equipProse);
    typeset(this.#form);
    colourCode(this.#form);
    this.#held = null;
    if (this.#typed !== null) this.#edited();
  }

  /**
   * The verdict is saved wherever the reader has gone, unless the record was erased meanwhile.
   * @param {string} place
   * @param {Typed | null} answer
   */
  async check(place, answer) {
    const { name, edition, judge } = this.#question;
    if (this.#isUnderway(checkOn(read(name), place, answer, edition))) return;
    const typed = withoutPictures(answer);
    const entries = added(read(name), "check", place, { typed, verdict: null, edition });
    const asked = entries[entries.length - 1];
    underway.add(`${name} ${asked.at}`);
    change(name, () => entries);
    const verdict = await judge(place, typed ?? "").catch(notChecked);
    underway.delete(`${name} ${asked.at}`);
    change(name, (now) => now.map((each) => (same(each, asked) ? { ...asked, value: { typed, verdict, edition } } : each)));
  }

  /**
   * Show the record.
   * @param {string} [doing] What else the card is waiting for.
   * @param {Verdict} [otherwise] What to say if there is nothing else.
   */
  render(doing = "", otherwise = {}) {
    const form = this.#form;
    const { name, edition } = this.#question;
    const entries = read(name);
    const typed = this.place === null ? null : inUse(entries, "typed", this.place);
    if (!same(typed, this.#held)) fillAnswer(form, typed);
    this.#held = typed;
    if (!entries.length) this.#mending = null;

    const starter = one("[name=starter]", form);
    starter.hidden = !form.querySelector(CODE);
    starter.ariaDisabled = String(all(CODE, form).every(({ value, defaultValue }) => value === defaultValue));
    one(".primary", form).ariaDisabled = String(this.place === null);
    warn(form, name);
    this.#listKept(entries);

    const check = this.place === null ? undefined : checkOn(entries, this.place, typed, edition);
    const waiting = doing || (this.#isUnderway(check) && "Checking…");
    const failure = this.note?.status ? this.note : null;
    const said = waiting ? { message: whileWaiting(waiting) } : (failure ?? check?.verdict ?? this.note ?? this.#mending ?? otherwise);
    // A screen reader would read it out again at every key.
    if (!same(said, this.#said)) say(form, said);
    this.#said = said;
    one(".verdict", form).classList.toggle("old", said === this.#mending);
    form.dataset.status = check?.verdict?.status ?? "unanswered";
    form.ariaBusy = waiting ? "true" : null;
  }

  /** @param {{at: number}} [check] */
  #isUnderway(check) {
    return underway.has(`${this.#question.name} ${check?.at}`);
  }

  /** @param {import("./record.js").Entry[]} entries */
  #listKept(entries) {
    const { name, knowsRight, onlyPlace } = this.#question;
    const versions = keptAnswers(entries, this.place, knowsRight)
      .filter(({ place }) => place === (onlyPlace ?? place))
      .map((answer) => {
        const where = `${answer.right ? "✓ Right" : "Typed"} on ${answer.place === this.place ? "this question" : "other numbers"}`;
        return { ...answer, title: knowsRight ? where : "Set aside, and not handed in" };
      });
    showKept(one(".kept", this.#form), name, versions, ({ place, typed }) => {
      one(".primary", this.#form).focus();
      this.note = null;
      this.#use(place, typed);
    });
  }

  /** @returns {Typed | null} */
  get #typed() {
    return isUntouched(this.#form) ? null : readAnswer(this.#form);
  }

  #edited() {
    const { name, edition } = this.#question;
    const [place, before, after] = [this.place, this.#held, this.#typed];
    if (place === null || same(before, after)) return;
    const verdict = checkOn(read(name), place, before, edition)?.verdict;
    if (verdict) this.#mending = verdict.status === "correct" ? null : verdict;
    this.note = null;
    this.#held = after;
    change(name, (entries) => this.#showing(place, retyped(entries, place, before, after)));
  }

  /**
   * Put another answer in the fields. What was there is kept.
   * @param {string} place
   * @param {Typed | null} typed
   */
  #use(place, typed) {
    const { name } = this.#question;
    this.#mending = null;
    change(name, (entries) => this.#showing(place, added(discarded(entries, place, typed), "typed", place, typed)));
  }

  /**
   * @param {string} place
   * @param {import("./record.js").Entry[]} entries
   */
  #showing(place, entries) {
    return this.#question.onlyPlace ? entries : replaced(entries, "shown", "", place);
  }

  #putStarterBack() {
    if (this.place === null || one("[name=starter]", this.#form).ariaDisabled === "true") return;
    for (const code of all(CODE, this.#form)) code.value = code.defaultValue;
    this.note = { message: "The starter code is back." };
    this.#use(this.place, this.#typed);
  }
}
