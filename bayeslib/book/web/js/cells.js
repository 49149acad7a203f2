// A page's live cells. What Python is given, and so every result, is the page from the top down.
import { Cell } from "./cell.js";
import { keepEdits, offerNotebook } from "./edits.js";
import { acceptFiles, files, filesEdition } from "./files.js";
import { request, whileWaiting } from "./python.js";
import { all, element } from "./site.js";

const SECONDS_ALLOWED = 120;
const EDITED = "Edited. Run it to bring the output up to date.";
const STALE = "This output may be out of date, as something above has changed. Run the cell again.";
const NEW_FILES = "This output may be out of date, as your files have changed. Run the cell again.";

export function mountCells(page, leaving) {
  const download = page.querySelector(".chapter-download");
  if (!download) return;
  const cells = all("[data-cell]", page).map((box, place) => new Cell(box, place + 1, leaving));
  const upTo = (cell) => cells.slice(0, cell.number);

  // An output's basis is what it was made from. The book's own output reads no file.
  const basisOf = (cell, text, edition) => ({ texts: upTo(cell).map(text), edition });
  for (const cell of cells) cell.basis = cell.firstBasis = basisOf(cell, (each) => each.original);

  function staleness(cell) {
    const { texts, edition = filesEdition(), overtaken } = cell.basis;
    if (texts.at(-1) !== cell.code) return EDITED;
    if (overtaken || texts.some((text, place) => text !== cells[place].code)) return STALE;
    return edition === filesEdition() ? "" : NEW_FILES;
  }

  const refresh = () => cells.forEach((cell) => cell.showState(staleness(cell)));

  async function run(target) {
    if (target.job) return;
    const job = new AbortController();
    const sent = upTo(target).map((cell) => cell.forPython());
    const edition = filesEdition();
    const before = cells.map((cell) => cell.output.text);
    const begun = [];
    const begin = (cell) => {
      begun.push(cell);
      cell.basis = basisOf(cell, (each) => sent[each.number - 1].code, edition);
      cell.stoppedCode = null;
      cell.output.clear({ announce: cell === target });
    };
    const heard = (message) => {
      const [kind, content] = JSON.parse(message);
      if (kind !== "cell") return begun.at(-1).output.add(kind, content);
      begin(cells[content - 1]);
      target.say(begun.includes(target) ? "Running…" : `Running cell ${content} first…`);
    };

    target.start(job, whileWaiting("Running…"));
    let outcome = "Done.";
    try {
      const signal = AbortSignal.any([job.signal, leaving]);
      const ranWell = await request("cells.run", [sent, files()], { signal, heard, seconds: SECONDS_ALLOWED });
      if (!ranWell) outcome = "";
    } catch (error) {
      const cell = begun.at(-1);
      const reason = error.name === "AbortError" ? "Stopped." : error.message;
      outcome = cell ? "" : reason;
      if (cell) {
        cell.stoppedCode = sent[cell.number - 1].code;
        cell.output.note(reason);
        if (cell !== target) {
          begin(target);
          const link = Object.assign(element("a", `Cell ${cell.number}`), { href: `#${cell.box.id}` });
          target.output.note(link, " was stopped before this cell could run. Run will now leave it out, until you change it or run it.");
        }
      }
    }
    // Unseeded random numbers can change an output when no code has changed.
    const changed = begun.some((cell) => cell.output.text !== before[cell.number - 1]);
    for (const cell of changed ? cells.slice(target.number) : []) {
      if (cell.basis !== cell.firstBasis) cell.basis = { ...cell.basis, overtaken: true };
    }
    for (const cell of begun) cell.output.settle();
    target.finish(outcome);
    refresh();
  }

  for (const cell of cells) cell.onRun = () => run(cell);
  keepEdits(download, cells, refresh, leaving);
  offerNotebook(download, cells);
  acceptFiles(cells, refresh, leaving);
}
