// A reader's work on one exercise. It needs no card, so a check is saved wherever the reader has gone.
import { ask } from "./python.js";
import { amended, attemptOn, attemptsOf, BLANK, isRecord, judged, UPGRADES } from "./record.js";
import { same } from "./shapes.js";
import { Saved } from "./storage.js";
import { withoutPictures } from "./written.js";

/** The checks that this tab's Python has yet to answer. */
const underway = new Set();

const notChecked = ({ message }) => ({ status: "invalid", heading: "? Not checked", message, stopped: true });

export class Work {
  #saved;
  #changed = () => {};

  /** `edition` is the digest of the question as it now stands. */
  constructor(id, edition, warn = () => {}) {
    this.id = id;
    this.edition = edition;
    this.#saved = new Saved(`exercise:${id}`, isRecord, warn, UPGRADES);
  }

  get record() {
    return this.#saved.latest() ?? BLANK;
  }

  watch(changed, signal) {
    this.#changed = changed;
    this.#saved.watch(changed, signal);
  }

  /** Change one attempt and, with `fields`, the record itself. */
  amend(draw, change, fields = {}) {
    this.#saved.write({ ...amended(this.record, draw, change), ...fields });
    this.#changed();
  }

  erase() {
    this.#saved.erase();
    this.#changed();
  }

  isChecking(draw, typed) {
    return underway.has(this.#ticket(draw, typed)) && this.#isAsked(draw, typed);
  }

  async check(draw, typed) {
    const ticket = this.#ticket(draw, typed);
    const begun = underway.has(ticket);
    underway.add(ticket);
    this.amend(draw, ({ asked }) => ({ asked: [...asked.filter((each) => !same(each, typed)), typed] }));
    if (begun) return;
    const verdict = await ask("exercises.check", this.id, draw, withoutPictures(typed ?? "")).catch(notChecked);
    underway.delete(ticket);
    if (!this.#isAsked(draw, typed)) return; // It was reset meanwhile.
    this.amend(draw, (attempt) => judged(attempt, { typed, verdict, edition: this.edition, at: Date.now() }));
  }

  /** Finish the checks that a reload cut short, and try each right answer on a question that has changed. */
  resume() {
    for (const { draw, asked, right } of attemptsOf(this.record)) {
      for (const typed of asked) this.check(draw, typed);
      if (right && right.edition !== this.edition && !right.restored) this.check(draw, right.typed);
    }
  }

  #isAsked(draw, typed) {
    return attemptOn(this.record, draw).asked.some((each) => same(each, typed));
  }

  #ticket(draw, typed) {
    return JSON.stringify([this.id, draw, typed]);
  }
}
