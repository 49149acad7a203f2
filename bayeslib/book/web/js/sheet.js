// One student's questions of one assignment, and the notebook that they hand in.
import { Card } from "./card.js";
import { colourCode } from "./colour.js";
import { answerRecord, answersOf, nameOf, stateOf } from "./handouts.js";
import { typeset } from "./maths.js";
import { ask, isTainted, request, whileWaiting } from "./python.js";
import { replaced } from "./record.js";
import { same } from "./shapes.js";
import { element, fromTemplate, link, one, saveFile } from "./site.js";
import { showTally } from "./standing.js";
import { change, watch } from "./storage.js";
import { report, say } from "./verdict.js";

/** @typedef {import("./handouts.js").Work} Work */
/** @typedef {{id: string, title: string, points: string, fields: string, whole: string, notes: string}} Drawn */

/** @type {Record<string, string>} */
const STANDINGS = { pending: "✎ Ready", partial: "◐ Partly ready", invalid: "? Cannot be read", unchecked: "Not checked" };

/** @type {(sheet: HTMLElement, work: Work, drawn: {notes: string, questions: Drawn[]}, closing: AbortSignal) => void} */
export function showSheet(sheet, work, { notes, questions }, closing) {
  const overview = one(".overview", sheet);
  /** @type {object | null} */
  let downloaded = null;

  function tally() {
    showTally(overview, questions.map(({ id }) => stateOf(work, id).status === "pending"), "ready");
    if (!downloaded || same(answersOf(work), downloaded)) return;
    downloaded = null;
    say(overview, { status: "partial", message: "Your answers have changed since you downloaded them. Download the notebook again." });
  }

  async function download() {
    const answers = answersOf(work);
    const states = Object.fromEntries(questions.map(({ id }) => [id, stateOf(work, id)]));
    const name = `${nameOf(work.handout)}-${work.id}.ipynb`.replace(/[^\p{L}\p{N} .@_-]/gu, "_");
    const { text, message } = await ask("homework.notebook", work.handout, work.id, states);
    saveFile(name, text);
    downloaded = answers;
    return { status: message && "partial", message: `Hand in ${name}, from your downloads. ${message}` };
  }

  showNotes(sheet, notes);
  one("ol", overview).replaceChildren(...questions.map((each, index) => addQuestion(sheet, work, each, index + 1, closing)));
  say(overview);
  watch("homework:", tally, closing);
  one("[name=download]", sheet).onclick = () => report(overview, whileWaiting("Writing your notebook…"), download).then(tally);
  sheet.hidden = false;
}

/**
 * Add a question's card to the sheet. Gives its row for the overview.
 * @type {(sheet: HTMLElement, work: Work, drawn: Drawn, number: number, closing: AbortSignal) => HTMLElement}
 */
function addQuestion(sheet, work, drawn, number, closing) {
  const name = answerRecord(work, drawn.id);
  const form = one(".questions", sheet).appendChild(fromTemplate("template", sheet));
  const title = Object.assign(one(".card-title", form), { textContent: drawn.title, id: `title-${number}` });
  const row = element("li", [element("span", String(number), "number"), link(drawn.title, `#${title.id}`), element("span", "", "standing")]);
  form.id = `question-${number}`;
  form.dataset.exercise = drawn.id;
  one("[role=group]", form).setAttribute("aria-labelledby", title.id);
  one(".eyebrow", form).textContent = `Question ${number} · ${drawn.points}`;
  showNotes(form, drawn.notes);

  const card = new Card(form, {
    name,
    edition: "",
    async judge(place, typed) {
      const args = [work.handout, work.id, drawn.id, { typed, whole: place === "code" }];
      const untrusted = isTainted || (await request("homework.runs_code", args, { signal: closing }));
      return request("homework.check", args, { signal: closing, untrusted });
    },
  });

  function render() {
    const { place, whole, status } = stateOf(work, drawn.id);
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
  }

  one("[name=afresh]", form).onclick = () => {
    title.focus();
    change(name, (entries) => replaced(entries, "shown", "", "fields"));
  };
  watch(name, render, closing);
  return row;
}

/** @type {(within: HTMLElement, markup: string) => void} */
function showNotes(within, markup) {
  const notes = one(".notes", within);
  notes.innerHTML = markup;
  if (markup) notes.prepend(element("span", "Also in the notebook", "eyebrow"));
  typeset(notes);
  colourCode(notes);
}
