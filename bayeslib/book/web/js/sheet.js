// One student's questions of one assignment, and the notebook that they hand in.
import { checkOn, inWords, keptAnswers, withUndated } from "./answers.js";
import { Card } from "./card.js";
import { colourCode } from "./editor.js";
import { answerRecord, nameOf } from "./handouts.js";
import { showMarkdown, typeset } from "./maths.js";
import { ask, renewPython, request } from "./python.js";
import { inUse, replaced } from "./record.js";
import { same } from "./shapes.js";
import { element, one, saveFile } from "./site.js";
import { change, read, watch } from "./storage.js";
import { say } from "./verdict.js";

/** @typedef {{typed: import("./answers.js").Typed, whole: boolean}} Answer `whole` says that it is a cell's code. */
/** @typedef {{id: string, title: string, points: string, fields: string, whole: string, notes: string}} Drawn */

/** @type {Record<string, string>} */
const STANDINGS = { pending: "✎ Ready", partial: "◐ Partly ready", invalid: "? Cannot be read", unchecked: "Not checked" };

export class Sheet {
  #closing = new AbortController();
  #ranHandoutsCode = false;
  /** @type {Record<string, Answer> | null} */
  #downloaded = null;
  #answered = 0;
  #box;
  #overview;
  #exercises;

  /**
   * @param {HTMLElement} box
   * @param {HTMLTemplateElement} template
   * @param {import("./handouts.js").Handout} handout
   * @param {{id: string, notes: string, questions: Drawn[]}} drawn What homework.sheet gave for it.
   */
  constructor(box, template, handout, { id, notes, questions }) {
    this.handout = handout;
    this.id = id;
    this.#box = box;
    this.#overview = one(".overview", box);
    this.#exercises = questions.map((each) => each.id);
    showNotes(box, notes);
    one("ol", this.#overview).replaceChildren();
    for (const [index, each] of questions.entries()) this.#add(template, each, index + 1);
    this.#tally();
    say(this.#overview);
    one("[name=download]", box).onclick = () => this.#download();
    box.hidden = false;
  }

  /** What is typed, by exercise. */
  get answers() {
    const begun = this.#exercises.map((id) => this.#stateOf(id)).filter(({ typed }) => inWords(typed));
    return Object.fromEntries(begun.map(({ id, typed, whole }) => [id, { typed, whole }]));
  }

  /**
   * Take answers from elsewhere, and give the numbers of the questions that had different ones.
   * @param {Record<string, Answer>} answers
   */
  bring(answers) {
    return this.#exercises.flatMap((id, index) => {
      if (!Object.hasOwn(answers, id)) return [];
      const { typed, whole } = answers[id];
      change(this.#recordOf(id), (entries) => withUndated(entries, { place: whole ? "code" : "fields", typed }));
      return inWords(this.#stateOf(id).typed) === inWords(typed) ? [] : [index + 1];
    });
  }

  /** Pages take markup from Python, so none may meet one in which a stranger's code has run. */
  cleanPython() {
    if (this.#ranHandoutsCode) renewPython();
    this.#ranHandoutsCode = false;
  }

  close() {
    this.#closing.abort();
    this.cleanPython();
  }

  /** @param {string} id */
  #recordOf(id) {
    return answerRecord(this.handout, this.id, id);
  }

  /** @param {string} id */
  #stateOf(id) {
    const entries = read(this.#recordOf(id));
    const whole = inUse(entries, "shown") === "code";
    const place = whole ? "code" : "fields";
    const typed = inUse(entries, "typed", place);
    const verdict = checkOn(entries, place, typed, "")?.verdict;
    const status = (!verdict?.stopped && verdict?.status) || (inWords(typed) ? "unchecked" : "unanswered");
    return { id, place, whole, typed: typed ?? "", status, aside: keptAnswers(entries, place).length > 0 };
  }

  /**
   * @param {HTMLTemplateElement} template
   * @param {Drawn} drawn
   * @param {number} number
   */
  #add(template, drawn, number) {
    const form = /** @type {HTMLFormElement} */ (one("form", template.content).cloneNode(true));
    const title = Object.assign(one(".card-title", form), { textContent: drawn.title, id: `title-${number}` });
    form.id = `question-${number}`;
    form.dataset.exercise = drawn.id;
    one("[role=group]", form).setAttribute("aria-labelledby", title.id);
    one(".eyebrow", form).textContent = `Question ${number} · ${drawn.points}`;
    one(".questions", this.#box).append(form);
    showNotes(form, drawn.notes);

    const row = one("ol", this.#overview).appendChild(element("li", ""));
    const link = Object.assign(element("a", drawn.title), { href: `#${title.id}` });
    row.append(element("span", number, "number"), link, element("span", "", "standing"));

    const name = this.#recordOf(drawn.id);
    const card = new Card(form, {
      name,
      edition: "",
      judge: (place, typed) => this.#check(drawn.id, { typed, whole: place === "code" }),
      preview: (markdown, into) => {
        this.cleanPython();
        return showMarkdown(markdown, into);
      },
    });
    one("[name=afresh]", form).onclick = () => {
      title.focus();
      change(name, (entries) => replaced(entries, "shown", "", "fields"));
    };
    const render = () => {
      const { place, whole, status } = this.#stateOf(drawn.id);
      if (place !== card.place) {
        one("[data-part]", form).innerHTML = whole ? drawn.whole : drawn.fields;
        card.adopt(place);
      }
      card.render();
      one("[name=afresh]", form).hidden = !whole;
      form.dataset.status = status;
      for (const within of [form, row]) {
        Object.assign(one(".standing", within), { textContent: STANDINGS[status] ?? "" }).dataset.status = status;
      }
    };
    render();
    watch(name, render, this.#closing.signal);
    watch(name, () => this.#tally(), this.#closing.signal);
  }

  /**
   * @param {string} exercise
   * @param {Answer} answer
   */
  async #check(exercise, answer) {
    /** @param {string} name */
    const job = (name) => request(name, [this.handout, this.id, exercise, answer], { signal: this.#closing.signal });
    // Once a stranger's code has run, Python's word on this is worth nothing.
    if (!this.#ranHandoutsCode && (await job("homework.runs_code"))) this.#ranHandoutsCode = true;
    return job("homework.check");
  }

  #tally() {
    const value = this.#exercises.filter((id) => this.#stateOf(id).status === "pending").length;
    const max = this.#exercises.length;
    one(".tally span", this.#overview).textContent = `${value} of ${max} ready`;
    Object.assign(one("progress", this.#overview), { max, value });
    const { answers } = this;
    if (Object.keys(answers).length !== this.#answered) this.#box.dispatchEvent(new Event("answered"));
    this.#answered = Object.keys(answers).length;
    if (!this.#downloaded || same(answers, this.#downloaded)) return;
    this.#downloaded = null;
    say(this.#overview, { status: "partial", message: "Your answers have changed since you downloaded them. Download the notebook again." });
  }

  async #download() {
    this.#downloaded = this.answers;
    const answers = Object.fromEntries(this.#exercises.map((id) => [id, this.#stateOf(id)]));
    const name = `${nameOf(this.handout)}-${this.id}.ipynb`.replace(/[^\p{L}\p{N} .@_-]/gu, "_");
    say(this.#overview, { message: "Writing your notebook…" });
    try {
      const { text, message } = await ask("homework.notebook", this.handout, this.id, answers);
      saveFile(name, text, "application/x-ipynb+json");
      say(this.#overview, { status: message && "partial", message: `Hand in ${name}, from your downloads. ${message}` });
    } catch (error) {
      this.#downloaded = null;
      say(this.#overview, { message: /** @type {Error} */ (error).message });
    }
  }
}

/** @type {(within: HTMLElement, markup: string) => void} */
function showNotes(within, markup) {
  const notes = one(".notes", within);
  notes.innerHTML = markup;
  if (markup) notes.prepend(element("span", "Also in the notebook", "eyebrow"));
  typeset(notes);
  colourCode(notes);
}
