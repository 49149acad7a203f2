// The slips that a reader has made, counted across the book.
import { attemptsOf } from "./answers.js";
import { element } from "./site.js";

/** A slip is behind the reader after this many right answers, without it, to questions that invite it. */
const CLEAN_RUN = 3;

/**
 * Each slip still being made, commonest first: its `name`, on how many `questions`, the `passage`
 * that teaches it, and the ids of the exercises `inviting` it. Each of `exercises` has an `id`,
 * a `record`, and `slips`, which holds a passage by each slip's name.
 */
export function slipsMade(exercises) {
  const attempts = exercises.flatMap((exercise) => attemptsOf(exercise.record).map((attempt) => ({ ...attempt, exercise })));
  const names = new Set(exercises.flatMap(({ slips }) => Object.keys(slips)));
  const made = [...names].flatMap((name) => {
    const chances = attempts.filter(({ exercise }) => name in exercise.slips);
    const taken = chances.filter(({ slips }) => name in slips).sort((one, other) => other.slips[name] - one.slips[name]);
    if (!taken.length) return [];
    const last = taken[0].slips[name];
    if (chances.filter(({ slips, right }) => !(name in slips) && right?.at > last).length >= CLEAN_RUN) return [];
    const inviting = exercises.filter(({ slips }) => name in slips).map(({ id }) => id);
    return { name, last, questions: taken.length, passage: taken[0].exercise.slips[name], inviting };
  });
  return made.sort((one, other) => other.questions - one.questions || other.last - one.last);
}

export function showSlips(card, made) {
  const recurring = made.filter(({ questions }) => questions > 1);
  const once = made.filter(({ questions }) => questions === 1);
  card.querySelector(".none").hidden = recurring.length > 0;
  card.querySelector(".recurring").replaceChildren(...recurring.map(item));
  card.querySelector("details").hidden = !once.length;
  card.querySelector("summary").textContent = `Made only once (${once.length})`;
  card.querySelector("details ul").replaceChildren(...once.map(item));
}

function item({ name, questions, passage: { href, title } }) {
  const row = element("li", "");
  const count = questions > 1 ? `on ${questions} questions` : "";
  const link = Object.assign(element("a", title), { href });
  row.append(element("strong", name[0].toUpperCase() + name.slice(1)), " ", element("span", count, "small"), link);
  return row;
}
