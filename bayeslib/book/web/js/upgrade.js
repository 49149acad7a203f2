// Reading a stored record. Those of 0.1.0 and 0.2.0 become entries here, and nothing else knows their shapes.
import { entry, FORMAT, isEntry, merged } from "./record.js";

/** @typedef {import("./record.js").Entry} Entry */
/** @typedef {(old: any) => Entry[]} Upgrade */

// These records dated only their last change, if that. So times below this one stand for an order.
const IN_USE = 2;
const RIGHT = { status: "correct", heading: "✓ Correct", message: "" };

/** @type {(old: {at?: number}) => number} */
const timeOf = ({ at }) => Math.max(at ?? 0, IN_USE);

/**
 * Text that is kept, and stays out of use even if nothing else is typed in its place.
 * @type {(place: string, typed: unknown) => Entry[]}
 */
const setAside = (place, typed) => (typed === null ? [] : [entry("typed", place, typed, 0), entry("typed", place, null, 1)]);

/** @type {(place: string, typed: unknown, old: object) => Entry[]} */
const typedIn = (place, typed, old) => (typed === null ? [] : [entry("typed", place, typed, timeOf(old))]);

/** @type {(place: string, check: any) => Entry} */
const checked = (place, { typed, verdict, edition = "", at = 0 }) => entry("check", place, { typed, verdict, edition }, at);

/**
 * One answer with its verdict, and a right answer to earlier numbers.
 * @type {Upgrade}
 */
function exerciseOfFormat1(old) {
  const { draw, typed, verdict, hints, solved, edition } = old;
  const place = String(draw);
  const entries = [...typedIn(place, typed, old), entry("hints", place, hints, IN_USE)];
  if (verdict) entries.push(checked(place, { typed, verdict, edition, at: 1 }));
  if (solved) {
    entries.push(entry("typed", String(solved.draw), solved.typed, 1));
    entries.push(checked(String(solved.draw), { typed: solved.typed, verdict: RIGHT, edition }));
  }
  // Every card began at draw 0 then. It is kept only for an answer already begun.
  if (draw !== 0 || typed !== null || solved?.draw === 0) entries.push(entry("shown", "", place, IN_USE));
  return entries;
}

/**
 * An attempt for each draw, with its last checks and the time of each slip.
 * @type {Upgrade}
 */
function exerciseOfFormat2(old) {
  const entries = old.draw === null || old.draw === undefined ? [] : [entry("shown", "", String(old.draw), timeOf(old))];
  for (const [place, attempt] of Object.entries(old.attempts)) {
    entries.push(...typedIn(place, attempt.typed, old), entry("hints", place, attempt.hints, timeOf(old)));
    for (const typed of attempt.aside) entries.push(...setAside(place, typed));
    for (const typed of attempt.asked) entries.push(checked(place, { typed, verdict: null, at: timeOf(old) }));
    for (const check of [attempt.checked, attempt.right].filter(Boolean)) entries.push(checked(place, check));
    for (const [slip, at] of Object.entries(attempt.slips)) {
      entries.push(checked(place, { typed: null, verdict: { status: "mistake", slip }, at }));
    }
    if (attempt.right?.restored) entries.push(entry("restored", "", true, 0));
  }
  return entries;
}

/** @type {Upgrade} */
function homeworkAnswer(old) {
  /** @param {{whole?: boolean}} answer */
  const placeOf = ({ whole }) => (whole ? "code" : "fields");
  const { typed = null, verdict, others } = old;
  const entries = [...typedIn(placeOf(old), typed, old), entry("shown", "", placeOf(old), timeOf(old))];
  if (verdict) entries.push(checked(placeOf(old), { typed, verdict, at: timeOf(old) }));
  for (const other of others) entries.push(...setAside(placeOf(other), other.typed));
  return entries;
}

/** @type {(old: {handout: object, ids: string[], opened: number}) => Entry[]} */
const handout = ({ handout, ids, opened }) => [
  entry("handout", "", handout, opened),
  ...ids.map((id, index) => entry("opened", id, true, Math.max(opened - index, 0))),
];

/** @type {Upgrade} */
function cells(old) {
  if (typeof old.typed !== "object") throw new TypeError("Edits are kept by cell.");
  return [
    ...Object.entries(old.typed).flatMap(([id, code]) => typedIn(id, code, old)),
    ...Object.entries(old.reset ?? {}).flatMap(([id, code]) => setAside(id, code)),
  ];
}

/**
 * A whole record that a restore did not put in use.
 * @type {Upgrade}
 */
function otherVersion({ name, record }) {
  const entries = (name.startsWith("cell:") ? cells : homeworkAnswer)(record);
  return entries.filter(({ kind }) => kind === "typed").flatMap(({ place, value }) => setAside(place, value));
}

/** @type {[RegExp, Upgrade][]} */
const UPGRADES = [
  [/^exercise:/, (old) => (old.format === 1 ? exerciseOfFormat1 : exerciseOfFormat2)(old)],
  [/^guess:/, (old) => [entry("guess", "", old.choice, timeOf(old))]],
  [/^mixed:/, (old) => [entry("set", "", old.questions, timeOf(old))]],
  [/^cell:/, cells],
  [/^homework:[^:]*$/, handout],
  [/^homework:/, homeworkAnswer],
  [/^aside:/, otherVersion],
];

/**
 * A record's entries and the name that they now belong under, or else the trouble with it.
 * @type {(name: string, stored: any) => {name: string, entries: Entry[], trouble?: "later" | "damaged"}}
 */
export function opened(name, stored) {
  if (stored?.format > FORMAT) return { name, entries: [], trouble: "later" };
  try {
    const [[, upgrade]] = UPGRADES.filter(([names]) => names.test(name));
    const entries = [1, 2].includes(stored.format) ? upgrade(stored) : stored.entries;
    const home = name.startsWith("aside:") ? stored.name.toString() : name;
    if (entries.every(isEntry)) return { name: home, entries: merged(entries) };
  } catch {
    // It has an unknown name, lacks a field, or is nested too deeply to be looked through.
  }
  return { name, entries: [], trouble: "damaged" };
}
