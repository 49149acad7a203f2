import assert from "node:assert/strict";
import { test } from "node:test";

import { attemptsOf, bestAnswer, checksOf, keptAnswers, standing, withUndated } from "../../bayeslib/book/web/js/answers.js";
import { added, entry, inUse, merged, retyped } from "../../bayeslib/book/web/js/record.js";

/** @typedef {import("../../bayeslib/book/web/js/record.js").Entry} Entry */

/** @type {(typed: string, status: string, at: number, edition?: string, more?: object) => Entry} */
const check = (typed, status, at, edition = "now", more = {}) => entry("check", "0", { typed, verdict: { status, ...more }, edition }, at);

/** @param {Entry[]} entries */
const readable = (entries) => keptAnswers(entries, null).map(({ place, typed }) => `${place} ${typed}`);

/** @param {number} seed */
function seeded(seed) {
  let state = seed;
  return (/** @type {number} */ below) => {
    state = (state * 48271) % 2147483647;
    return state % below;
  };
}

test("merging in any order gives one record, and only typing over a text loses it", (context) => {
  const pick = seeded(1);
  context.mock.method(Date, "now", () => pick(20)); // Clocks that disagree, and often tie.
  for (let round = 0; round < 200; round++) {
    /** @type {Entry[][]} */
    const devices = [[], [], []];
    for (let step = 0; step < 25; step++) {
      const [at, place, text] = [pick(3), String(pick(2)), [null, "a", "b", "c", "d"][pick(5)]];
      const [before, other, action] = [devices[at], devices[pick(3)], pick(3)];
      const inBox = inUse(before, "typed", place);
      devices[at] = [retyped(before, place, inBox, text), added(before, "typed", place, text), merged(before, other)][action];
      if (action < 2) assert.equal(inUse(devices[at], "typed", place), text);
      const lost = readable(before).filter((each) => !readable(devices[at]).includes(each));
      assert.deepEqual(lost.filter((each) => action !== 0 || each !== `${place} ${inBox}`), []);
    }
    const [one, two, three] = devices;
    const all = merged(merged(one, two), three);
    assert.deepEqual(merged(merged(three, one), merged(two, one)), all);
    assert.deepEqual(new Set(readable(all)), new Set(devices.flatMap(readable)));
  }
});

test("typing through a kept answer, or over a box that is behind another tab's, loses neither", () => {
  const kept = [entry("typed", "0", "0.9", 1), entry("typed", "0", "0.", 2)];
  assert.deepEqual(readable(retyped(retyped(kept, "0", "0.", "0.9"), "0", "0.9", "0.95")), ["0 0.95", "0 0.9"]);
  assert.deepEqual(readable(retyped(kept, "0", "stale", "mine")), ["0 mine", "0 0.", "0 0.9"]);
});

test("checking an old answer does not make it newer than one in a file", () => {
  const here = [entry("typed", "0", "old", 1), check("old", "pending", 9)];
  assert.equal(inUse(merged(here, [entry("typed", "0", "new", 5)]), "typed", "0"), "new");
});

test("every check keeps its time, and a slip its last", () => {
  const slip = { slip: "reversed" };
  const entries = merged([check("1", "mistake", 3, "now", slip)], [check("1", "mistake", 7, "now", slip), check("2", "correct", 9)]);
  assert.deepEqual(checksOf(entries).map(({ at }) => at), [3, 7, 9]);
  assert.deepEqual(attemptsOf(entries)[0].slips, { reversed: 7 });
});

test("only the same answer failing a changed question undoes a right one, and it is still kept", () => {
  const solved = [check("1", "correct", 1, "then"), entry("typed", "0", "2", 2)];
  assert.equal(standing([...solved, check("2", "wrong", 3)]), "solved");
  assert.equal(standing([...solved, check("1", "invalid", 3, "now", { stopped: true })]), "solved");
  const undone = [...solved, check("1", "wrong", 3)];
  assert.equal(standing(undone), "started");
  assert.deepEqual(keptAnswers(undone, "0", true), [{ place: "0", typed: "1", right: false }]);
});

test("a download has the right answer, and knows of one that is partly right or set aside", () => {
  const typed = entry("typed", "0", "2", 2);
  const usual = { draw: 0, typed: "2", right: false, partly: false, checked: true, aside: false };
  assert.deepEqual(bestAnswer([check("1", "correct", 1), typed], "now"), { ...usual, typed: "1", right: true, aside: true });
  assert.deepEqual(bestAnswer([typed, check("2", "wrong", 3, "now", { credit: 0.5 })], "now"), { ...usual, partly: true });
  assert.deepEqual(bestAnswer([typed, entry("typed", "0", null, 3)], "now"), { ...usual, typed: "", checked: false, aside: true });
});

test("a notebook's answer fills an empty card, and is otherwise kept once", () => {
  const filled = withUndated([], { place: "code", typed: "x = 1" });
  assert.equal(inUse(filled, "shown"), "code");
  const both = withUndated(filled, { place: "fields", typed: "2" });
  assert.deepEqual(keptAnswers(both, inUse(both, "shown")), [{ place: "fields", typed: "2" }]);
  assert.deepEqual(withUndated(both, { place: "fields", typed: "2 " }), both);
});
