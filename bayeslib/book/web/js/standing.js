// How far a reader has got: on one exercise, and on a list of them.
// @ts-nocheck
import { standing } from "./answers.js";
import { all } from "./site.js";
import { read, watch } from "./storage.js";

const LABELS = { solved: "✓ Solved", answered: "✎ Answered", started: "Started", "": "" };

export function markStanding(within, entries) {
  const now = standing(entries);
  const className = `standing ${now === "answered" ? "solved" : now}`;
  Object.assign(within.querySelector(".standing"), { textContent: LABELS[now], className });
}

/** Keep each row of a list, and each tally above it, up to date. */
export function followStandings(list, leaving) {
  const recount = () => all(".tally", list).forEach(count);
  for (const row of all("[data-for]", list)) {
    const name = `exercise:${row.dataset.for}`;
    const mark = () => markStanding(row, read(name));
    watch(name, () => (mark(), recount()), leaving);
    mark();
  }
  recount();
}

function count(tally) {
  const rows = all("[data-for]", tally.parentElement);
  const solved = rows.filter((row) => row.querySelector(".solved")).length;
  tally.querySelector(".count").textContent = `${solved} of ${rows.length} solved`;
  tally.querySelector("progress").value = solved;
}
