// The mixed set. Only the list of its questions is its own: answers go to each exercise's record.
import { attemptsOf, rightOn } from "./answers.js";
import { Exercise } from "./exercise.js";
import { ask, whileWaiting } from "./python.js";
import { inUse, replaced } from "./record.js";
import { same } from "./shapes.js";
import { all } from "./site.js";
import { slipsMade } from "./slips.js";
import { change, erase, read, warn, watch } from "./storage.js";
import { say } from "./verdict.js";

const NAME = "mixed:set";

function drawsSeen(record) {
  const shown = inUse(record, "shown");
  return [...attemptsOf(record).map(({ draw }) => draw), ...(shown === null ? [] : [Number(shown)])];
}

export class MixedSet {
  #box;
  #panel;
  #exercises;
  #leaving;
  #questions;
  #cards;

  /** `exercises` are the book's, as `slipsMade` takes them, each with its `edition` and `source`. */
  constructor(box, exercises, leaving) {
    this.#box = box;
    this.#panel = box.querySelector(".overview");
    this.#exercises = exercises;
    this.#leaving = leaving;
    watch(NAME, () => this.render(), leaving);
    this.#panel.querySelector("button").onclick = () => this.#deal();
  }

  render() {
    warn(this.#panel, NAME);
    const questions = (inUse(read(NAME), "set") ?? []).filter(({ id }) => this.#find(id));
    if (!same(questions, this.#questions)) this.#layOut(questions);
    const solved = questions.map(({ id, draw }) => Boolean(rightOn(this.#find(id).record, String(draw))));
    all(".source", this.#box).forEach((source, index) => (source.hidden = !solved[index]));
    const count = solved.filter(Boolean).length;
    this.#panel.querySelector(".tally").hidden = !questions.length;
    this.#panel.querySelector(".count").textContent = `${count} of ${questions.length} in this set`;
    Object.assign(this.#panel.querySelector("progress"), { max: questions.length || 1, value: count });
    this.#panel.querySelector("button").textContent = questions.length ? "New mixed set" : "Start a mixed set";
  }

  #find(id) {
    return this.#exercises.find((each) => each.id === id);
  }

  #layOut(questions) {
    this.#questions = questions;
    this.#cards?.abort();
    this.#cards = new AbortController();
    const gone = AbortSignal.any([this.#leaving, this.#cards.signal]);
    const forms = questions.map((question, index) => this.#form(question, index + 1));
    this.#box.querySelector(".questions").replaceChildren(...forms);
    forms.forEach((form, index) => new Exercise(form, gone, `mixed:${index + 1}`));
  }

  #form({ id, draw }, number) {
    const { edition, source } = this.#find(id);
    const form = document.importNode(this.#box.querySelector("template").content.firstElementChild, true);
    Object.assign(form.dataset, { exercise: id, edition, draw });
    form.id = `question-${number}`;
    form.querySelector(".card-title").textContent = form.firstElementChild.ariaLabel = `Question ${number}`;
    Object.assign(form.querySelector(".source a"), { href: source.href, textContent: source.title });
    return form;
  }

  async #deal() {
    const panel = this.#panel;
    if (panel.ariaBusy) return;
    panel.ariaBusy = "true";
    say(panel, { message: whileWaiting("Choosing the questions…") });
    const favoured = slipsMade(this.#exercises).map(({ inviting }) => inviting);
    const seen = this.#exercises.map(({ id, record }) => [id, drawsSeen(record)]);
    try {
      const questions = await ask("progress.mixed_set", Object.fromEntries(seen), favoured, Math.random());
      erase(NAME); // A list that cannot be read holds none of the reader's work.
      change(NAME, (entries) => replaced(entries, "set", "", questions));
      say(panel, { message: questions.length ? "Your questions are below." : "No exercise in this book has fresh numbers." });
    } catch ({ message }) {
      say(panel, { status: "invalid", message });
    }
    panel.ariaBusy = null;
  }
}
