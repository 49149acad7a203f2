// A chapter's progress, its notebook and its reset.
import { bestAnswer } from "./answers.js";
import { ask, whileWaiting } from "./python.js";
import { all, saveFile } from "./site.js";
import { followStandings } from "./standing.js";
import { read } from "./storage.js";
import { say } from "./verdict.js";

const SURE = "Erase your answers and your guess on this page? This cannot be undone.";

/** `cards` are the page's exercises and guesses. */
export function manage(overview, cards, leaving) {
  followStandings(overview, leaving);
  overview.querySelector('[name="download"]').onclick = () => download(overview);
  overview.querySelector('[name="reset"]').onclick = () => {
    if (!confirm(SURE)) return;
    for (const card of cards) card.reset();
    say(overview, { message: "This chapter’s answers are erased." });
  };
}

async function download(overview) {
  const { chapter } = overview.dataset;
  const answers = all("[data-for]", overview)
    .map(({ dataset }) => [dataset.for, bestAnswer(read(`exercise:${dataset.for}`), dataset.edition)])
    .filter(([, answer]) => answer);
  say(overview, { message: whileWaiting("Writing your notebook…") });
  try {
    const { text, message } = await ask("downloads.notebook", chapter, Object.fromEntries(answers));
    saveFile(`${chapter}.ipynb`, text, "application/x-ipynb+json");
    say(overview, { message: `Look for ${chapter}.ipynb among your downloads. ${message}` });
  } catch ({ message }) {
    say(overview, { message });
  }
}
