// The handouts that this browser keeps, and the ids that each was opened with.
import { keptAnswers } from "./answers.js";
import { inUse, ofKind, replaced } from "./record.js";
import { change, erase, names, read } from "./storage.js";

/** @typedef {{stamp: string, points: Record<string, number>}} Handout */

/** @param {Handout} handout */
export const nameOf = ({ stamp }) => stamp.slice(0, stamp.lastIndexOf("#"));

/** @type {(handout: Handout) => string} */
export const handoutRecord = ({ stamp }) => `homework:${stamp}`;

/** @type {(handout: Handout, id: string, exercise: string) => string} */
export const answerRecord = ({ stamp }, id, exercise) => `homework:${stamp}:${id}:${exercise}`;

/** @type {(handout: Handout, id: string) => string[]} */
const answerRecords = (handout, id) => Object.keys(handout.points).map((exercise) => answerRecord(handout, id, exercise));

/** @type {(handout: Handout, id: string) => number} */
export const countAnswers = (handout, id) => answerRecords(handout, id).filter((name) => keptAnswers(read(name), null).length).length;

/**
 * The ids that have been used with a handout, the latest first.
 * @param {Handout} handout
 */
export const idsFor = (handout) => ofKind(read(handoutRecord(handout)), "opened").map(({ place }) => place).reverse();

/**
 * Make this the work that the page comes back to. An id with no answers is forgotten.
 * @type {(handout: Handout, id: string) => void}
 */
export function keep(handout, id) {
  change(handoutRecord(handout), (entries) => {
    const used = ofKind(entries, "opened").filter(({ place }) => countAnswers(handout, place));
    return replaced(replaced(used, "handout", "", handout), "opened", id, true);
  });
}

/** Each handout with each of its ids, the latest first. */
export function keptWork() {
  const work = names().flatMap((name) => {
    const entries = name.startsWith("homework:") ? read(name) : [];
    const handout = inUse(entries, "handout");
    return handout ? ofKind(entries, "opened").map(({ place, at }) => ({ handout, id: place, at })) : [];
  });
  return work.sort((one, other) => other.at - one.at);
}

/** @type {(handout: Handout, id: string) => void} */
export function remove(handout, id) {
  for (const name of answerRecords(handout, id)) erase(name);
  if (idsFor(handout).every((each) => each === id)) erase(handoutRecord(handout));
  else change(handoutRecord(handout), (entries) => entries.filter(({ place }) => place !== id));
}
