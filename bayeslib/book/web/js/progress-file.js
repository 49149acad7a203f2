// The progress page's buttons: save to a file, restore from one, and erase everything.
import { one, saveFile } from "./site.js";
import { eraseEverything } from "./storage.js";
import { progressFile, restoreFile } from "./transfer.js";
import { say } from "./verdict.js";

const SURE = "Erase all your answers, homework, guesses and edited code from this browser? This cannot be undone.";
const ADDED = "The file’s work has been added to what was here. Where the two differ, the later is in use, and the other is kept below it.";

/** @param {number} count */
const items = (count) => `${count} saved ${count === 1 ? "item" : "items"}`;

/** @param {HTMLElement} card */
export function manageFile(card) {
  const chooser = /** @type {HTMLInputElement} */ (one("[type=file]", card));
  one("[name=save]", card).onclick = () => save(card);
  one("[name=open]", card).onclick = () => chooser.click();
  chooser.onchange = async () => {
    if (chooser.files?.length) await restore(card, chooser.files[0]);
    chooser.value = ""; // So that the same file can be chosen again.
  };
  one("[name=erase]", card).onclick = () => {
    if (!confirm(SURE)) return;
    eraseEverything();
    say(card, { message: "Everything is erased. Now close the book’s tabs, and delete any files that you downloaded." });
  };
}

/** @param {HTMLElement} card */
function save(card) {
  const { text, saved, leftOut } = progressFile();
  const less = leftOut ? ` It leaves out ${items(leftOut)} that this version of the book cannot read.` : "";
  if (!saved && !leftOut) return say(card, { message: "There is nothing to save yet." });
  const name = `progress-${new Date().toLocaleDateString("sv")}.json`; // Swedish dates sort: 2030-01-31.
  saveFile(name, text, "application/json");
  say(card, { message: `Look for ${name} among your downloads.${less}` });
}

/**
 * @param {HTMLElement} card
 * @param {File} file
 */
async function restore(card, file) {
  card.ariaBusy = "true";
  try {
    const { changed, blocked } = await restoreFile(file);
    const more = changed ? ADDED : "The file has nothing to add to what is here.";
    const less = ` It left out ${items(blocked)}, because this browser’s own copy cannot be read. Reset that chapter, and restore again.`;
    say(card, { status: "correct", heading: "✓ Restored", message: blocked ? more + less : more });
  } catch (error) {
    say(card, { status: "wrong", heading: "✗ Not restored", message: /** @type {Error} */ (error).message });
  }
  card.ariaBusy = null;
}
