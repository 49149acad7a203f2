// All that the site stores, as the text of one file, and back. Restoring only ever adds.
import { entry, FORMAT, merged } from "./record.js";
import { isObject, same } from "./shapes.js";
import { isUnreadable, names, read, storeAll } from "./storage.js";
import { opened } from "./upgrade.js";

const FILE_FORMAT = 1;
const MARK = "bayeslib progress";
const MOST_MEGABYTES = 20; // More than a browser will store for one site.
const FROM_A_FILE = entry("restored", "", true, 0); // Code from a file is never run until the reader asks.

const REFUSALS = {
  huge: `This file is over ${MOST_MEGABYTES} MB, which is too large to be a progress file.`,
  wrong: "This is not a progress file. Choose the one that “Save progress to a file” made, such as progress-2030-01-31.json.",
  damaged: "This progress file is damaged or cut short. Save it again on the device that it came from.",
  later: "This file was saved by a later version of the book. Reload this page and try again, or open it in that version.",
  refused: "This browser would not store the file’s progress. Its storage may be full, or switched off.",
};

/** @param {keyof typeof REFUSALS} cause */
const refusal = (cause) => new Error(`${REFUSALS[cause]} Nothing here has changed.`);

/** The file's `text`, and how many records were `saved`, or `leftOut` because they cannot be read. */
export function progressFile() {
  const readable = names().filter((name) => read(name).length);
  const records = Object.fromEntries(readable.map((name) => [name, { format: FORMAT, entries: read(name) }]));
  const text = JSON.stringify({ is: MARK, format: FILE_FORMAT, records });
  return { text, saved: readable.length, leftOut: names().filter(isUnreadable).length };
}

/** @param {Blob} file */
async function recordsIn(file) {
  if (file.size > MOST_MEGABYTES * 1e6) throw refusal("huge");
  let content;
  try {
    content = JSON.parse(new TextDecoder("utf-8", { fatal: true }).decode(await file.arrayBuffer()));
  } catch {
    throw refusal((await file.slice(0, 100).text()).includes(MARK) ? "damaged" : "wrong");
  }
  if (content?.is !== MARK) throw refusal("wrong");
  if (content.format > FILE_FORMAT) throw refusal("later");
  if (content.format !== FILE_FORMAT || !isObject(content.records)) throw refusal("damaged");
  return Object.entries(content.records).map(([name, stored]) => opened(name, stored));
}

/**
 * Merge a file's records with this browser's, or throw and change nothing.
 * Gives how many `changed`, and how many were `blocked` by one here that cannot be read.
 * @param {Blob} file
 */
export async function restoreFile(file) {
  const changes = new Map();
  let blocked = 0;
  for (const { name, entries, trouble } of await recordsIn(file)) {
    if (trouble) throw refusal(trouble);
    const here = changes.get(name) ?? read(name);
    if (isUnreadable(name)) blocked++;
    else if (!same(merged(here, entries), here)) changes.set(name, merged(here, entries, [FROM_A_FILE]));
  }
  if (!storeAll(changes)) throw refusal("refused");
  return { changed: changes.size, blocked };
}
