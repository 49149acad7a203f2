// Write in a card's live region, which screen readers announce.
// @ts-nocheck
import { element } from "./site.js";

export const say = (card, verdict = {}) => write(card.querySelector(".verdict"), verdict);

function write(box, { status = "", heading, message, printed, parts, beside }) {
  box.dataset.tone = status;
  box.replaceChildren();
  if (heading) box.append(element("strong", `${heading}.`), " ");
  if (message) box.append(bounded(element("span", message)));
  if (Object.keys(beside ?? {}).length) box.append(sideBySide(beside));
  box.append(...(parts ?? []).map((part) => write(element("div", "", "of-part"), part)));
  if (printed) box.append(element("span", "Your code printed:", "eyebrow"), bounded(element("samp", printed)));
  return box;
}

/** Long text, as from a loop that prints, scrolls in a box that the keyboard can reach. */
function bounded(text) {
  const isLong = text.textContent.length > 600 || text.textContent.split("\n").length > 10;
  return isLong ? Object.assign(text, { className: "long", tabIndex: 0 }) : text;
}

function sideBySide(texts) {
  const columns = element("div", "", "beside");
  for (const [title, text] of Object.entries(texts)) {
    columns.appendChild(element("div", "")).append(element("span", title, "eyebrow"), text);
  }
  return columns;
}
