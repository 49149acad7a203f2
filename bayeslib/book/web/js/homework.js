// The assignment page: open a handout, ask for an id, and show that student's sheet.
import { answersOf, bring, countAnswers, handoutRecord, idsFor, keep, keptWork, nameOf, remove } from "./handouts.js";
import { request, whileWaiting } from "./python.js";
import { showSheet } from "./sheet.js";
import { all, button, counted, element, one } from "./site.js";
import { warn, watch } from "./storage.js";
import { base64, whenChosen, whenDropped } from "./uploads.js";
import { report, say } from "./verdict.js";

/** @typedef {import("./handouts.js").Work} Work */
/** @typedef {Record<string, import("./handouts.js").Answer>} Answers */

const MOST_MEGABYTES = 20;
const SECONDS_TO_OPEN = 60;

/** @type {(page: HTMLElement, leaving: AbortSignal) => Promise<void> | undefined} */
export function mountHomework(page, leaving) {
  const [box] = all("[data-homework]", page);
  if (!box) return;
  const [opener, student, sheet] = all(".opener, .student, .sheet", box);
  const { student: idBox, copy } = student.elements;
  /** @type {Work["handout"]} */
  let handout;
  /** @type {Answers} A file's answers, until there is an id to save them under. */
  let fromFile = {};
  /** @type {Work & {closing: AbortController} | null} */
  let shown = null;
  let steps = Promise.resolve();

  /**
   * Do one thing at a time.
   * @type {(card: HTMLElement, work: () => Promise<object>) => void}
   */
  function step(card, work) {
    box.ariaBusy = "true";
    const last = steps.then(async () => {
      await report(card, whileWaiting("Opening…"), work);
      if (last === steps) box.ariaBusy = null;
    });
    steps = last;
  }

  /** @type {(job: string, ...args: unknown[]) => Promise<any>} */
  const ask = (job, ...args) => request(`homework.${job}`, args, { seconds: SECONDS_TO_OPEN, signal: leaving });

  /** @param {File[]} files */
  async function open([file, ...more]) {
    if (more.length) throw new Error("Open one file at a time.");
    if (file.type.startsWith("image/")) throw new Error(`${file.name} is a picture. Drop it on the box of a written answer.`);
    if (file.size > MOST_MEGABYTES * 1e6) throw new Error(`${file.name} is over ${MOST_MEGABYTES} MB, which is too large to be a handout.`);
    // Python reads the bytes, so the page opens whatever the grader would.
    const opened = await ask("open_file", await base64(file));
    if (opened.fault) throw new Error(`${file.name} ${opened.fault}.`);
    await begin(opened, opened.answers);
    idBox.focus();
    return { message: `${file.name} is open.` };
  }

  /** @type {(work: Work, answers?: Answers) => Promise<object>} */
  async function begin(work, answers = {}) {
    close();
    handout = work.handout;
    fromFile = answers;
    one(".card-title", student).textContent = nameOf(handout);
    idBox.value = work.id || (idsFor(handout)[0] ?? "");
    student.hidden = false;
    say(student);
    if (work.id) say(student, await show());
    return {};
  }

  function close() {
    shown?.closing.abort();
    shown = null;
    sheet.hidden = copy.hidden = true;
    one(".questions", sheet).replaceChildren();
  }

  async function show() {
    if (!idBox.value.trim()) throw new Error("Type your student id.");
    const before = shown;
    close();
    const drawn = await ask("sheet", handout, idBox.value);
    if (!drawn.id) throw new Error("Type your student id, without quotes.");
    const work = { handout, id: drawn.id };
    keep(work);
    warn(opener, handoutRecord(handout));
    const news = take(work, fromFile, `The questions below are for the id ${work.id}.`);
    fromFile = {};
    shown = { ...work, closing: new AbortController() };
    showSheet(sheet, work, drawn, AbortSignal.any([leaving, shown.closing.signal]));
    if (before && before.id !== work.id && Object.keys(answersOf(before)).length) offerCopy(before, work);
    return news;
  }

  /** @type {(from: Work, to: Work) => void} */
  function offerCopy(from, to) {
    Object.assign(copy, { hidden: false, textContent: `Copy my answers from ${from.id}` });
    copy.onclick = () => {
      idBox.focus();
      copy.hidden = true;
      say(student, take(to, answersOf(from), `Copied from ${from.id}. The questions may have other numbers now, so work each answer again.`));
    };
  }

  /** @param {Work} work */
  function savedRow(work) {
    const name = `${nameOf(work.handout)}, id ${work.id}`;
    const resume = () => step(opener, () => begin(work).finally(() => idBox.focus()));
    const erase = () => {
      if (!confirm(`Erase the answers to ${name} from this browser? This cannot be undone.`)) return;
      remove(work);
      say(opener, { message: `${name} is erased from this browser.` });
      one("input", opener).focus();
    };
    const words = element("span", `${name}: ${counted(countAnswers(work), "answer")}`);
    return element("li", [words, button("Continue", resume, name), button("Remove", erase, name)]);
  }

  function render() {
    const saved = keptWork();
    one(".saved-work", opener).hidden = !saved.length;
    one("ul", opener).replaceChildren(...saved.map(savedRow));
    // Work that is removed, in any tab, must not stay on the screen or be added to.
    if (!shown || idsFor(shown.handout).includes(shown.id)) return;
    close();
    student.hidden = true;
    say(opener, { message: "The assignment that was open has been erased from this browser." });
  }

  watch("homework:", render, leaving);
  whenChosen(one("input", opener), (files) => step(opener, () => open(files)));
  whenDropped((files) => step(opener, () => open(files)), leaving);
  // Or a notebook could be downloaded under an id that the box no longer shows.
  student.oninput = () => {
    sheet.hidden = true;
    say(student, { message: shown ? "Press “Show my questions” for this id. Your answers are saved." : "" });
  };
  student.onsubmit = (/** @type {Event} */ event) => {
    event.preventDefault();
    step(student, show);
  };
  const [latest] = keptWork();
  if (latest) step(opener, () => begin(latest));
  return steps;
}

/**
 * Add answers from elsewhere. Gives the message, with a word on any that differ from this browser's.
 * @type {(work: Work, answers: Answers, message: string) => object}
 */
function take(work, answers, message) {
  const differing = bring(work, answers).map((number) => `question ${number}`).join(", ");
  const aside = `This browser had a different answer to ${differing}. It stays, with the other set aside below it.`;
  return differing ? { status: "partial", message: `${message} ${aside}` } : { message };
}
