// The assignment page: open a handout, ask for an id, and show that student's sheet.
import { countAnswers, handoutRecord, idsFor, keep, keptWork, nameOf, remove } from "./handouts.js";
import { request, whenPythonStarts, whileWaiting } from "./python.js";
import { Sheet } from "./sheet.js";
import { base64, button, element, root } from "./site.js";
import { warn, watch } from "./storage.js";
import { say } from "./verdict.js";

const MOST_MEGABYTES = 20;
const SECONDS_TO_OPEN = 60;

export function mountHomework(page, leaving) {
  const box = page.querySelector("[data-homework]");
  return box && new Desk(box, leaving).idle;
}

const isPhotographOnProse = ({ target, dataTransfer }) => dataTransfer.items[0].type.startsWith("image/") && target.closest?.(".prose");

class Desk {
  #box;
  #opener;
  #student;
  #leaving;
  #handout;
  #sheet;
  #fromFile = {}; // A file's answers, until there is an id to save them under.
  #steps = Promise.resolve();

  constructor(box, leaving) {
    this.#box = box;
    this.#leaving = leaving;
    this.#opener = box.querySelector(".opener");
    this.#student = box.querySelector(".student");
    this.#listen();
    this.#listKept();
    const [latest] = keptWork();
    if (latest) this.#step(this.#opener, () => this.#resume(latest));
  }

  get idle() {
    return this.#steps;
  }

  #listen() {
    const chooser = this.#opener.querySelector("input");
    const open = (files) => files.length && this.#step(this.#opener, () => this.#open(files));
    chooser.onchange = () => {
      open([...chooser.files]);
      chooser.value = ""; // Or choosing the same file again would do nothing.
    };
    for (const type of ["dragover", "dragleave", "drop"]) {
      const dragged = (event) => {
        if (!event.dataTransfer.types.includes("Files")) return;
        event.preventDefault();
        if (isPhotographOnProse(event)) return this.#box.classList.remove("dragging");
        event.stopPropagation(); // An editor would take the file as text.
        this.#box.classList.toggle("dragging", type === "dragover");
        if (type === "drop") open([...event.dataTransfer.files]);
      };
      addEventListener(type, dragged, { signal: this.#leaving, capture: true });
    }
    // Or a notebook could be downloaded under an id that the box no longer shows.
    this.#student.oninput = () => {
      this.#box.querySelector(".sheet").hidden = true;
      say(this.#student, { message: this.#sheet ? "Press “Show my questions” for this id. Your answers are saved." : "" });
    };
    this.#student.onsubmit = (event) => {
      event.preventDefault();
      this.#step(this.#student, () => this.#show(this.#student.elements.student.value));
    };
    this.#box.querySelector(".sheet").addEventListener("answered", () => this.#listKept());
    this.#leaving.addEventListener("abort", () => this.#sheet?.close());
  }

  /** Do one thing at a time. The card says that it is under way, and why it failed if it does. */
  #step(card, work) {
    this.#box.ariaBusy = "true";
    const step = (this.#steps = this.#steps.then(async () => {
      say(card, { message: whileWaiting("Opening…") });
      try {
        await work();
      } catch ({ message }) {
        say(card, { status: "wrong", message });
        card.querySelector(".verdict").scrollIntoView({ block: "nearest" });
        if (root.dataset.python === "unavailable") whenPythonStarts(() => this.#leaving.aborted || this.#step(card, work));
      }
      if (step === this.#steps) this.#box.ariaBusy = null;
    }));
  }

  #ask(job, ...args) {
    return request(`homework.${job}`, args, { seconds: SECONDS_TO_OPEN, signal: this.#leaving });
  }

  async #open([file, ...more]) {
    if (more.length) throw new Error("Open one file at a time.");
    if (file.type.startsWith("image/")) throw new Error(`${file.name} is a picture. Drop it on the box of a written answer.`);
    if (file.size > MOST_MEGABYTES * 1e6) {
      throw new Error(`${file.name} is over ${MOST_MEGABYTES} MB, which is too large to be a handout.`);
    }
    const encoded = await base64(file); // Python reads the bytes, so the page opens whatever the grader would.
    this.#sheet?.cleanPython();
    const { fault, handout, id, answers } = await this.#ask("open_file", encoded);
    if (fault) throw new Error(`${file.name} ${fault}.`);
    this.#begin(handout, id || (idsFor(handout)[0] ?? ""));
    this.#fromFile = answers;
    say(this.#opener, { message: `${file.name} is open.` });
    if (id) await this.#show(id);
    this.#student.elements.student.focus();
  }

  async #resume({ handout, id }) {
    this.#begin(handout, id);
    await this.#show(id);
    say(this.#opener);
  }

  #begin(handout, id) {
    this.#closeSheet();
    this.#handout = handout;
    this.#fromFile = {};
    this.#student.querySelector(".card-title").textContent = nameOf(handout);
    this.#student.elements.student.value = id;
    this.#student.hidden = false;
    say(this.#student);
  }

  #closeSheet() {
    this.#sheet?.close();
    this.#sheet = null;
    this.#box.querySelector(".sheet").hidden = this.#student.elements.copy.hidden = true;
    this.#box.querySelector(".questions").replaceChildren();
  }

  async #show(typedId) {
    if (!typedId.trim()) throw new Error("Type your student id.");
    const before = this.#sheet && { id: this.#sheet.id, answers: this.#sheet.answers };
    this.#closeSheet();
    const drawn = await this.#ask("sheet", this.#handout, typedId);
    if (!drawn.id) throw new Error("Type your student id, without quotes.");
    keep(this.#handout, drawn.id);
    warn(this.#opener, handoutRecord(this.#handout));
    watch(handoutRecord(this.#handout), () => this.#closeIfRemoved(), this.#leaving);
    this.#sheet = new Sheet(this.#box.querySelector(".sheet"), this.#box.querySelector("template"), this.#handout, drawn);
    this.#bring(this.#fromFile, `The questions below are for the id ${drawn.id}.`);
    this.#fromFile = {};
    if (before && before.id !== drawn.id && Object.keys(before.answers).length) this.#offerCopy(before);
  }

  /** Work that is removed, in any tab, must not stay on the screen or be added to. */
  #closeIfRemoved() {
    if (this.#sheet && !idsFor(this.#sheet.handout).includes(this.#sheet.id)) {
      this.#closeSheet();
      this.#student.hidden = true;
      say(this.#opener, { message: "The assignment that was open has been erased from this browser." });
    }
    this.#listKept();
  }

  #bring(answers, said) {
    const differing = this.#sheet.bring(answers).map((number) => `question ${number}`).join(", ");
    const aside = `This browser had a different answer to ${differing}. It stays, with the other set aside below it.`;
    say(this.#student, differing ? { status: "partial", message: `${said} ${aside}` } : { message: said });
  }

  #offerCopy({ id, answers }) {
    const { copy, student } = this.#student.elements;
    Object.assign(copy, { hidden: false, textContent: `Copy my answers from ${id}` });
    copy.onclick = () => {
      student.focus();
      copy.hidden = true;
      this.#bring(answers, `Copied from ${id}. The questions may have other numbers now, so work each answer again.`);
    };
  }

  #listKept() {
    const rows = keptWork().map((work) => {
      const count = countAnswers(work.handout, work.id);
      const name = `${nameOf(work.handout)}, id ${work.id}`;
      const resume = async () => (await this.#resume(work), this.#student.elements.student.focus());
      const row = element("li", "");
      row.append(
        element("span", `${name}: ${count} ${count === 1 ? "answer" : "answers"}`),
        Object.assign(button("Continue", () => this.#step(this.#opener, resume)), { ariaLabel: `Continue ${name}` }),
        Object.assign(button("Remove", () => this.#remove(work, name)), { ariaLabel: `Remove ${name}` }),
      );
      return row;
    });
    this.#opener.querySelector(".saved-work").hidden = !rows.length;
    this.#opener.querySelector("ul").replaceChildren(...rows);
  }

  #remove({ handout, id }, name) {
    if (!confirm(`Erase the answers to ${name} from this browser? This cannot be undone.`)) return;
    remove(handout, id);
    this.#listKept();
    say(this.#opener, { message: `${name} is erased from this browser.` });
    this.#opener.querySelector("input").focus();
  }
}
