// One student's questions of one assignment, and the notebook that they hand in.
import { colourCode } from "./editor.js";
import { nameOf, savedAnswer } from "./handouts.js";
import { showMarkdown, typeset } from "./maths.js";
import { ask, renewPython, request } from "./python.js";
import { Question } from "./question.js";
import { same } from "./shapes.js";
import { element, saveFile } from "./site.js";
import { say } from "./verdict.js";

export class Sheet {
  #closing = new AbortController();
  #ranHandoutsCode = false;
  #answered;
  #downloaded;
  #box;

  /** `drawn` is what homework.sheet gave for this handout. */
  constructor(box, template, handout, drawn) {
    Object.assign(this, { handout, id: drawn.id });
    this.#box = box;
    showNotes(box, drawn.notes);
    this.#overview.querySelector("ol").replaceChildren();
    box.querySelector(".questions").replaceChildren();
    this.questions = drawn.questions.map((each, index) => this.#add(template, each, index + 1));
    this.#tally();
    say(this.#overview);
    box.querySelector('[name="download"]').onclick = () => this.#download();
    box.hidden = false;
  }

  get #overview() {
    return this.#box.querySelector(".overview");
  }

  /** What is typed, by exercise. */
  get answers() {
    return Object.fromEntries(this.questions.filter(({ answer }) => answer).map(({ id, answer }) => [id, answer]));
  }

  /** Take answers from elsewhere, and give the numbers of the questions that had different ones. */
  bring(answers) {
    const differs = (question) => Object.hasOwn(answers, question.id) && question.bring(answers[question.id]);
    return this.questions.flatMap((question, index) => (differs(question) ? [index + 1] : []));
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

  #add(template, drawn, number) {
    const form = template.content.firstElementChild.cloneNode(true);
    const title = Object.assign(form.querySelector(".card-title"), { textContent: drawn.title, id: `title-${number}` });
    form.id = `question-${number}`;
    form.dataset.exercise = drawn.id;
    form.firstElementChild.setAttribute("aria-labelledby", title.id);
    form.querySelector(".eyebrow").textContent = `Question ${number} · ${drawn.points}`;
    this.#box.querySelector(".questions").append(form);
    showNotes(form, drawn.notes);

    const row = this.#overview.querySelector("ol").appendChild(element("li", ""));
    const link = Object.assign(element("a", drawn.title), { href: `#${title.id}` });
    row.append(element("span", number, "number"), link, element("span", "", "standing"));

    const question = new Question(form, drawn, {
      saved: (warn) => savedAnswer(this.handout, this.id, drawn.id, warn),
      check: (answer) => this.#check(drawn.id, answer),
      preview: (markdown, into) => (this.cleanPython(), showMarkdown(markdown, into)),
      signal: this.#closing.signal,
    });
    const mark = () => {
      for (const within of [form, row]) {
        Object.assign(within.querySelector(".standing"), { textContent: question.standing }).dataset.status = question.status;
      }
    };
    mark();
    question.addEventListener("change", () => (mark(), this.#tally(), this.#warnIfChanged()));
    return question;
  }

  async #check(exercise, answer) {
    const job = (name) => request(name, [this.handout, this.id, exercise, answer], { signal: this.#closing.signal });
    // Once a stranger's code has run, Python's word on this is worth nothing.
    if (!this.#ranHandoutsCode && (await job("homework.runs_code"))) this.#ranHandoutsCode = true;
    return job("homework.check");
  }

  #tally() {
    const value = this.questions.filter(({ status }) => status === "pending").length;
    const max = this.questions.length;
    this.#overview.querySelector(".tally span").textContent = `${value} of ${max} ready`;
    Object.assign(this.#overview.querySelector("progress"), { max, value });
    const answered = Object.keys(this.answers).length;
    if (answered !== this.#answered) this.#box.dispatchEvent(new Event("answered"));
    this.#answered = answered;
  }

  #warnIfChanged() {
    if (!this.#downloaded || same(this.answers, this.#downloaded)) return;
    this.#downloaded = null;
    say(this.#overview, { status: "partial", message: "Your answers have changed since you downloaded them. Download the notebook again." });
  }

  async #download() {
    this.#downloaded = this.answers;
    const begun = this.questions.filter(({ answer }) => answer);
    const answers = begun.map(({ id, answer, status }) => [id, { ...answer, status }]);
    const name = `${nameOf(this.handout)}-${this.id}.ipynb`.replace(/[^\p{L}\p{N} .@_-]/gu, "_");
    say(this.#overview, { message: "Writing your notebook…" });
    try {
      const { text, message } = await ask("homework.notebook", this.handout, this.id, Object.fromEntries(answers));
      saveFile(name, text, "application/x-ipynb+json");
      say(this.#overview, { status: message && "partial", message: `Hand in ${name}, from your downloads. ${message}` });
    } catch ({ message }) {
      this.#downloaded = null;
      say(this.#overview, { message });
    }
  }
}

function showNotes(within, markup) {
  const notes = within.querySelector(".notes");
  notes.innerHTML = markup;
  if (markup) notes.prepend(element("span", "Also in the notebook", "eyebrow"));
  typeset(notes);
  colourCode(notes);
}
