// An exercise for practice: a card, with its draws, its hints, its solution and a cell to work in.
import { checksOf, placesOf, rightOn, rightsOf } from "./answers.js";
import { Card } from "./card.js";
import { Cell } from "./cell.js";
import { ask } from "./python.js";
import { inUse, replaced } from "./record.js";
import { all, bundle, fromTemplate, one } from "./site.js";
import { markStanding } from "./standing.js";
import { change, erase, memo, read, watch } from "./storage.js";

/** @typedef {Record<string, string>} Parts A draw's question, hints and solution, as HTML. */

/** @type {Parts} */
const NOT_DRAWN = { question: '<p class="small">Your numbers will show here once Python has drawn them.</p>', hints: "", solution: "" };
const CHANGED = { message: "This exercise has changed since you solved it. Check your answer again." };

/**
 * A card in a `slot` of the mixed set comes empty, and keeps to its one draw.
 * @type {(form: HTMLFormElement, leaving: AbortSignal, slot?: string) => {reset: () => void}}
 */
export function mountExercise(form, leaving, slot) {
  const { exercise = "", edition = "", draw: first = "" } = form.dataset;
  const name = `exercise:${exercise}`;
  const copy = memo(slot ?? exercise);
  /** @type {Map<string, Parts>} */
  const drawn = new Map();
  /** @type {string[]} The draws for which Python is being waited on. */
  const drawing = [];
  const below = fromTemplate("#working");
  /** @type {Cell | undefined} */
  let working;
  let shown = "";
  const card = new Card(form, {
    name,
    edition,
    judge: (place, typed) => ask("exercises.check", exercise, Number(place), typed),
    knowsRight: true,
    onlyPlace: slot && first,
  });

  /**
   * Have Python write out a draw or, `onward`, the next. Unless it fails or the card has moved on, `use` that.
   * @type {(onward: boolean, use: (draw: string) => void) => Promise<void>}
   */
  async function fetchDraw(onward, use) {
    const from = shown;
    card.note = null;
    drawing.push(from);
    render();
    try {
      const { draw, ...parts } = await ask("exercises.redraw", exercise, Number(from), onward);
      drawn.set(String(draw), parts);
      if (from === shown && !leaving.aborted) use(String(draw));
    } catch (error) {
      card.note = { status: "invalid", message: /** @type {Error} */ (error).message };
    }
    drawing.splice(drawing.indexOf(from), 1);
    render();
  }

  /** @param {string} draw */
  function turnTo(draw) {
    const others = inUse(read(name), "typed", draw) === null ? "The question above has new numbers." : "You have had these numbers before.";
    card.note = { message: draw === first ? "These are the first numbers." : others };
    change(name, (entries) => replaced(entries, "shown", "", draw));
  }

  /** @param {string} draw */
  function show(draw) {
    const parts = drawn.get(draw);
    showSolution(false);
    for (const part of all("[data-part]", form)) part.innerHTML = (parts ?? NOT_DRAWN)[part.dataset.part];
    adopt(draw);
    if (!parts) fetchDraw(false, () => show(draw));
    else if (slot || draw !== first) copy.write({ bundle, exercise, draw, parts });
  }

  /** @param {string} draw */
  function adopt(draw) {
    shown = draw;
    card.adopt(drawn.has(draw) ? draw : null);
    working?.setQuestion(exercise, Number(draw));
    // An answer in figures may take some code to work out.
    if (form.querySelector(".boxes")) form.after(below);
  }

  /** @param {boolean} open */
  function showSolution(open) {
    one(".solution", form).toggleAttribute("open", open);
    one("[name=solution]", form).ariaExpanded = String(open);
  }

  function render() {
    const entries = read(name).filter(({ place }) => !slot || place === first);
    const draw = inUse(entries, "shown") ?? first;
    if (draw !== shown) show(draw);
    const [hints, given] = [all(".hints > div", form), inUse(entries, "hints", draw) ?? 0];
    for (const [index, hint] of hints.entries()) hint.hidden = index >= given;
    one("[name=hint]", form).ariaDisabled = String(given >= hints.length);
    one("[name=solution]", form).ariaDisabled = String(!drawn.has(draw));
    form.querySelector("[name=restore]")?.toggleAttribute("hidden", draw === first);
    markStanding(form, entries);
    const isOutdated = (rightOn(entries, draw)?.edition ?? edition) !== edition;
    card.render(drawing.includes(draw) ? "Drawing the numbers…" : "", isOutdated ? CHANGED : {});
  }

  one("[name=hint]", form).onclick = () => {
    const count = inUse(read(name), "hints", shown) + 1;
    if (count <= all(".hints > div", form).length) change(name, (entries) => replaced(entries, "hints", shown, count));
  };
  one("[name=solution]", form).onclick = () => drawn.has(shown) && showSolution(!form.querySelector(".solution[open]"));
  form.querySelector("[name=redraw]")?.addEventListener("click", () => fetchDraw(true, turnTo));
  form.querySelector("[name=restore]")?.addEventListener("click", () => {
    one("[name=redraw]", form).focus();
    turnTo(first);
  });
  below.ontoggle = () => {
    working ??= new Cell(one(".runnable", below), `cell:${exercise}:working`, leaving);
    working.setQuestion(exercise, Number(shown));
  };

  const copied = copy.read();
  if (copied?.bundle === bundle && copied.exercise === exercise) drawn.set(copied.draw, copied.parts);
  if (!slot) {
    drawn.set(first, Object.fromEntries(all("[data-part]", form).map((part) => [part.dataset.part, part.innerHTML])));
    adopt(first);
  }
  watch(name, render, leaving);
  for (const { place, typed } of toCheckAgain(read(name), edition)) card.check(place, typed);

  return {
    reset() {
      copy.erase();
      card.note = null;
      showSolution(false);
      erase(name);
    },
  };
}

/**
 * The checks that a reload cut short, and the right answers to a question that has changed.
 * @type {(entries: import("./record.js").Entry[], edition: string) => import("./answers.js").Check[]}
 */
function toCheckAgain(entries, edition) {
  if (inUse(entries, "restored")) return [];
  const cutShort = placesOf(entries).flatMap((place) => checksOf(entries, place).slice(-1)).filter(({ verdict }) => !verdict);
  return [...cutShort, ...rightsOf(entries).filter((right) => right.edition !== edition)];
}
