// Records in localStorage, one per key so that two tabs never write over each other's answers.
import { withoutPictures } from "./written.js";

const PREFIX = "bayeslib:";
const ANSWERS = /^(exercise|homework:.*):/;
const UNTOUCHED = "It has been left as it is. New answers here are not saved until you reset the chapter.";
const TROUBLES = {
  later: `Your answer was saved by a later version of this book. ${UNTOUCHED}`,
  damaged: `Your saved answer cannot be read. ${UNTOUCHED}`,
  refused: "This browser is not saving your answers. They will be lost when you leave the book or reload.",
  crowded:
    "This browser has no room for all of this answer’s pictures. Your text is saved, but a picture will be lost " +
    "when you leave the book or reload. Remove one, or download your notebook now.",
};

/** What could not be stored, by name. It serves for the rest of the visit. */
const unsaved = new Map();
const thisTab = new EventTarget();
const announce = (name, writer) => thisTab.dispatchEvent(new CustomEvent(name, { detail: writer }));

export class Saved {
  #name;
  #isValid;
  #warn;
  #upgrades;

  /** `warn` is given a sentence, or "" when all is well. `opened` describes the other two. */
  constructor(name, isValid, warn, upgrades = []) {
    this.#name = name;
    this.#isValid = isValid;
    this.#warn = warn;
    this.#upgrades = upgrades;
  }

  read() {
    return this.#told(this.#inspect());
  }

  /** As `read`, but what was written on this visit counts even if it could not be stored. */
  latest() {
    return this.#told(unsaved.get(this.#name) ?? this.#inspect());
  }

  write(fields) {
    const record = { ...fields, format: this.#upgrades.length + 1, at: Date.now() };
    const trouble = this.#inspect().trouble ?? store(this.#name, record);
    if (trouble) unsaved.set(this.#name, { record, trouble });
    else unsaved.delete(this.#name);
    this.#changed(trouble);
  }

  erase() {
    unsaved.delete(this.#name);
    this.#changed(put(this.#name, null));
  }

  /** Call back when anything else changes the record, or may have while this page was put away. */
  watch(changed, signal) {
    thisTab.addEventListener(this.#name, ({ detail }) => detail !== this && changed(), { signal });
    addEventListener("storage", ({ key }) => [null, PREFIX + this.#name].includes(key) && changed(), { signal });
    addEventListener("pageshow", ({ persisted }) => persisted && changed(), { signal });
  }

  #told({ record, trouble }) {
    this.#warn(TROUBLES[trouble] ?? "");
    return record;
  }

  #changed(trouble) {
    this.#told({ trouble });
    announce(this.#name, this);
  }

  #inspect() {
    const text = get(this.#name);
    return text === null ? {} : opened(parsed(text), this.#isValid, this.#upgrades);
  }
}

/**
 * The `record` in today's format, or else the `trouble` with it. `isValid` knows today's shape.
 * Each of `upgrades` takes a record on by one format, starting from 1, or gives nothing.
 */
export function opened(stored, isValid, upgrades = []) {
  const format = upgrades.length + 1;
  if (stored?.format > format) return { trouble: "later" };
  if (!Number.isInteger(stored?.format) || stored.format < 1) return { trouble: "damaged" };
  const record = upgrades.slice(stored.format - 1).reduce((old, upgrade) => old && upgrade(old), stored);
  return record && isValid(record) ? { record: { ...record, format } } : { trouble: "damaged" };
}

/** Every record as it is stored, by name. One that is not JSON is null. */
export function everything() {
  const names = attempt(() => Object.keys(localStorage), [])
    .filter((key) => key.startsWith(PREFIX) && key !== `${PREFIX}theme`)
    .map((key) => key.slice(PREFIX.length));
  const stored = names.map((name) => [name, parsed(get(name))]);
  return new Map([...stored, ...[...unsaved].map(([name, { record }]) => [name, record])]);
}

/** Store all of a Map's records or, if the browser refuses one, none. Says whether it did. */
export function storeAll(records) {
  const before = [...records.keys()].map((name) => [name, get(name)]);
  if ([...records].some(([name, record]) => put(name, JSON.stringify(record)))) {
    for (const [name] of before) put(name, null); // First, so that there is room.
    for (const [name, text] of before) put(name, text);
    return false;
  }
  for (const name of records.keys()) unsaved.delete(name);
  for (const name of records.keys()) announce(name);
  return true;
}

/** A copy of what Python can work out again. It is no part of the reader's work, and stays here. */
export const memo = (name) => ({
  read: () => attempt(() => JSON.parse(localStorage.getItem(`bayeslib-memo:${name}`))),
  write: (value) => attempt(() => localStorage.setItem(`bayeslib-memo:${name}`, JSON.stringify(value))),
  erase: () => attempt(() => localStorage.removeItem(`bayeslib-memo:${name}`)),
});

/** A `warn` that writes in the card's notice, without making a screen reader repeat itself. */
export const noticeIn = (card) => (sentence) => {
  const notice = card.querySelector(".notice");
  if (notice.textContent !== sentence) notice.textContent = sentence;
};

const parsed = (text) => attempt(() => JSON.parse(text));
// Forbidden storage holds nothing. The reader hears of it when there is something to save.
const get = (name) => attempt(() => localStorage.getItem(PREFIX + name));

/** Store a record. For want of room an answer gives up its new pictures, then the rest, but never its text. */
function store(name, record) {
  const trouble = put(name, JSON.stringify(record));
  if (!trouble || !ANSWERS.test(name)) return trouble;
  const fits = (isSpared) => !put(name, JSON.stringify(withoutPictures(record, "[picture not saved]", isSpared)));
  return fits((source) => get(name)?.includes(source)) || fits(() => false) ? "crowded" : trouble;
}

/** Store the text, or for null erase it. Gives the trouble, if there is any. */
const put = (name, text) =>
  attempt(() => (text === null ? localStorage.removeItem(PREFIX + name) : localStorage.setItem(PREFIX + name, text)), "refused");

function attempt(act, otherwise = null) {
  try {
    return act();
  } catch {
    return otherwise;
  }
}
