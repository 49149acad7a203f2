// Colours for Python that the build has not coloured.
import { classHighlighter, highlightCode } from "@lezer/highlight";
import { parser } from "@lezer/python";
import { all, element } from "./site.js";

/** @param {ParentNode} card */
export const colourCode = (card) => all("code.language-python", card).forEach(colour);

/**
 * Each line starts with an empty element, in which the styles can put its number.
 * @param {HTMLElement} code
 */
export function colour(code) {
  const source = code.textContent;
  code.replaceChildren(element("span", "", "line"));
  /** @type {(text: string, classes: string) => void} */
  const addToken = (text, classes) => code.append(element("span", text, classes));
  highlightCode(source, parser.parse(source), classHighlighter, addToken, () => code.append("\n", element("span", "", "line")));
}
