// One question of an assignment. Its card says whether the answer can be read, and no more.
import { colourCode, upgrade } from "./editor.js";
import { CODE, fillAnswer, isUntouched, readAnswer } from "./fields.js";
import { typeset } from "./maths.js";
import { all, element } from "./site.js";
import { noticeIn } from "./storage.js";
import { say } from "./verdict.js";
import { equipProse, withoutPictures } from "./written.js";

const STANDINGS = {
  pending: "✎ Ready",
  partial: "◐ Partly ready",
  invalid: "? Cannot be read",
  unchecked: "Not checked",
  unanswered: "",
};

// `whole` says that `typed` is a cell's code. `others` are answers that were set aside for this one.
const blank = () => ({ typed: null, whole: false, verdict: null, others: [] });

export const button = (words, onclick) => Object.assign(element("button", words), { type: "button", onclick });

/** An answer on one line for each row or part, without the spaces that a notebook does not keep. */
function inWords(typed, label = "") {
  if (typeof typed === "string") return typed.trim() && label + typed.trim();
  const lines = Object.keys(typed).map((key) => inWords(typed[key], `${label}${key}: `));
  return lines.filter(Boolean).join("\n");
}

export class Question extends EventTarget {
  record = blank();
  #question;
  #saved;
  #preview;
  #wholeShown;
  #edits = 0; // A reply from Python counts only if the answer has not changed since.

  /** `saved` makes its store from a `warn`, `check` promises the verdict on an answer, and `preview` shows prose. */
  constructor(form, question, { saved, check, preview, signal }) {
    super();
    this.form = form;
    this.id = question.id;
    this.#question = question;
    this.#preview = preview;
    this.#saved = saved(noticeIn(form));
    this.#saved.watch(() => this.#restore(), signal);
    this.#restore();
    form.addEventListener("input", () => this.#edited());
    form.addEventListener("submit", (event) => (event.preventDefault(), this.#check(check)));
    form.elements.afresh.onclick = () => this.#use({ typed: null, whole: false }, true);
  }

  /** What was typed, or nothing. */
  get answer() {
    const { typed, whole } = this.record;
    return typed === null ? null : { typed, whole };
  }

  get status() {
    return this.record.verdict?.status ?? (this.answer ? "unchecked" : "unanswered");
  }

  get standing() {
    return STANDINGS[this.status];
  }

  /** Take an answer from elsewhere. If it differs from one that is here, set it aside and say so. */
  bring(answer) {
    if (!this.answer) return void this.#use(answer);
    if (inWords(answer.typed) === inWords(this.record.typed)) return false;
    this.#change({ others: [...this.#othersBut(answer), answer] });
    return true;
  }

  #othersBut({ typed }) {
    return this.record.others.filter((other) => inWords(other.typed) !== inWords(typed ?? ""));
  }

  #use(answer, focus = false) {
    const others = [...this.#othersBut(answer), this.answer].filter(Boolean);
    this.#change({ ...answer, verdict: null, others });
    this.#fill();
    if (focus) this.form.querySelector(".card-title").focus();
  }

  #edited() {
    this.#edits++;
    // A fault stays to be read while it is mended.
    if (this.form.ariaBusy || this.status === "pending") say(this.form);
    const typed = readAnswer(this.form);
    this.#change({ typed: isUntouched(this.form) || !inWords(typed) ? null : typed, verdict: null });
  }

  async #check(check) {
    if (this.form.ariaBusy) return;
    const edits = this.#edits;
    this.form.ariaBusy = "true";
    say(this.form, { message: "Checking…" });
    const verdict = await check({ typed: withoutPictures(readAnswer(this.form)), whole: this.record.whole }).catch(
      ({ message }) => ({ heading: "? Not checked", message }),
    );
    if (edits === this.#edits) {
      if (verdict.status) this.#change({ verdict });
      say(this.form, verdict);
    }
    this.form.ariaBusy = null;
  }

  #restore() {
    this.record = { ...blank(), ...this.#saved.latest() };
    this.#fill();
    this.#render();
  }

  #fill() {
    this.#edits++;
    this.#showFields(this.record.whole);
    fillAnswer(this.form, this.record.typed);
    say(this.form, this.record.verdict ?? {});
  }

  #showFields(whole) {
    if (whole === this.#wholeShown) return;
    this.#wholeShown = whole;
    const part = this.form.querySelector("[data-part]");
    part.innerHTML = whole ? this.#question.whole : this.#question.fields;
    all(CODE, part).forEach(upgrade);
    equipProse(part, this.#preview);
    this.form.elements.afresh.hidden = !part.querySelector(CODE);
    typeset(part);
    colourCode(part);
  }

  #change(fields) {
    this.record = { ...this.record, ...fields };
    this.#saved.write(this.record);
    this.#render();
  }

  #render() {
    this.form.dataset.status = this.status;
    this.form.querySelector(".others").replaceChildren(...this.record.others.map((each) => this.#offer(each)));
    this.dispatchEvent(new Event("change"));
  }

  #offer(other) {
    const discard = () => {
      this.#change({ others: this.#othersBut(other) });
      this.form.querySelector(".card-title").focus();
    };
    const [offer, actions] = [element("div", ""), element("div", "", "actions")];
    actions.append(button("Use this one", () => this.#use(other, true)), button("Discard it", discard));
    offer.append(element("span", "Set aside, and not handed in", "eyebrow"), element("samp", withoutPictures(inWords(other.typed))), actions);
    return offer;
  }
}
