// The answers that a card keeps but is not showing, each with a button that brings it back.
import { isText, same } from "./shapes.js";
import { element } from "./site.js";
import { withoutPictures } from "./written.js";

const listed = new WeakMap();

/** Whatever these attempts hold besides the answer in the fields of the draw that is `shown`. */
export const otherAnswers = (attempts, shown) =>
  attempts.flatMap(({ draw, typed, right, aside }) => {
    const onOthers = draw !== shown;
    const isRight = (answer) => same(answer, right?.typed);
    const answers = [right?.typed, ...[typed, ...aside].filter((answer) => !isRight(answer))];
    return answers
      .filter((answer) => answer && (onOthers || !same(answer, typed)))
      .map((answer) => ({ draw, typed: answer, right: isRight(answer), onOthers }));
  });

export function showKept(card, answers, bringBack) {
  const kept = card.querySelector(".kept");
  if (same(answers, listed.get(kept))) return;
  listed.set(kept, answers);
  kept.hidden = !answers.length;
  const more = answers.length > 1 ? `, with ${answers.length - 1} more` : "";
  kept.firstElementChild.textContent = `Your ${answers.some(({ right }) => right) ? "right" : "earlier"} answer is kept${more}`;
  kept.lastElementChild.replaceChildren(
    ...answers.map((answer) => {
      const title = `${answer.right ? "✓ Right" : "Typed"} on ${answer.onOthers ? "other numbers" : "this question"}`;
      return keptItem(title, asText(answer.typed), { "Bring it back": () => bringBack(answer) });
    }),
  );
}

/** A list's item that shows a reader's text. `actions` holds what each button does, by its words. */
export function keptItem(title, text, actions) {
  const item = element("li", "");
  const buttons = Object.entries(actions).map(([words, onclick]) => Object.assign(element("button", words), { type: "button", onclick }));
  item.append(element("span", title, "small"), ...buttons, element("pre", withoutPictures(text)));
  return item;
}

function asText(typed) {
  if (isText(typed)) return typed;
  const lines = Object.entries(typed).map(([label, each]) => `${label}:${isText(each) ? " " : "\n"}${asText(each)}`);
  return lines.join("\n");
}
