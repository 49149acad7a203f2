// A reader's edits to a page's cells: saved under the text that each began from, and downloaded.
import { keptAnswers } from "./answers.js";
import { showKept } from "./kept.js";
import { added, inUse, retyped } from "./record.js";
import { one, openedAsFile, saveFile } from "./site.js";
import { change, erase, isUnreadable, read, warn, watch } from "./storage.js";

/** @typedef {{id: string, code: string, original: string, edited: boolean, box: HTMLElement, onEdit: () => void, onReset: () => void}} Cell */

const ORPHANED = "You edited a cell that has since changed in the book";
const NOT_FETCHED = ". The notebook could not be fetched. Check your connection and try again.";

/**
 * Save each edit, and put the saved ones in their cells, now and when another tab changes them.
 * @param {HTMLElement} download
 * @param {Cell[]} cells
 * @param {() => void} changed
 * @param {AbortSignal} leaving
 */
export function keepEdits(download, cells, changed, leaving) {
  const name = `cell:${download.dataset.page}:edits`;
  const lost = one(".lost-edits", document);
  /** @type {Map<Cell, string | null>} What each cell held before the latest key. */
  const held = new Map();

  /** @type {(cell: Cell, code: unknown) => void} */
  const use = (cell, code) => change(name, (entries) => added(entries, "typed", cell.id, code));

  function render() {
    const entries = read(name);
    for (const cell of cells) {
      held.set(cell, inUse(entries, "typed", cell.id));
      cell.code = held.get(cell) ?? cell.original;
      const kept = keptAnswers(entries, cell.id).filter(({ place }) => place === cell.id);
      const versions = kept.map((each) => ({ ...each, title: "Typed in this cell" }));
      showKept(one(".kept", cell.box), name, versions, ({ typed }) => {
        one(".primary", cell.box).focus();
        use(cell, typed);
      });
    }
    const orphans = keptAnswers(entries, null).filter(({ place }) => !cells.some(({ id }) => id === place));
    showKept(one(".kept", lost), name, orphans.map((each) => ({ ...each, title: ORPHANED })));
    one("[name=remove]", lost).hidden = !isUnreadable(name);
    warn(lost, name);
    one("span", download).textContent = cells.some((cell) => cell.edited) && !openedAsFile ? ", with your edits" : "";
    changed();
  }

  for (const cell of cells) {
    cell.onReset = () => use(cell, null);
    cell.onEdit = () => {
      change(name, (entries) => retyped(entries, cell.id, held.get(cell), cell.edited ? cell.code : null));
      warn(cell.box, name);
    };
  }
  one("[name=remove]", lost).onclick = () => erase(name);
  watch(name, render, leaving);
  render();
}

/**
 * The link leads to the book's own notebook. If there are edits, they are put in on the way.
 * @param {HTMLElement} download
 * @param {Cell[]} cells
 */
export function offerNotebook(download, cells) {
  const link = /** @type {HTMLAnchorElement} */ (one("a", download));
  link.addEventListener("click", async (event) => {
    const edits = new Map(cells.filter((cell) => cell.edited).map((cell) => [cell.id, cell.code]));
    if (!edits.size || openedAsFile) return;
    event.preventDefault();
    try {
      /** @type {{cells: {id: string, source?: string}[]}} */
      const notebook = await (await fetch(link.href, { cache: "no-cache" })).json();
      for (const [id, source] of edits) {
        // The book may have been rebuilt since this page was opened.
        const blank = { id, cell_type: "code", metadata: {}, execution_count: null, outputs: [] };
        if (!notebook.cells.some((each) => each.id === id)) notebook.cells.push(blank);
        for (const cell of notebook.cells) if (cell.id === id) cell.source = source;
      }
      saveFile(`${download.dataset.page}.ipynb`, JSON.stringify(notebook, null, 1), "application/x-ipynb+json");
    } catch {
      one("span", download).textContent = NOT_FETCHED;
    }
  });
}
