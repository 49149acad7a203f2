// The one editor, for cells and for answers: a text area with no ink lies over the coloured letters.
// So the page looks, prints and loads as it was built, and a phone keeps its own way of typing.
import { colour } from "./colour.js";
import { element } from "./site.js";

const INDENT = "    ";
export const KEYS = "Shift+Enter runs the code. Once you have typed or clicked here, Tab indents; to leave, press Esc and then Tab.";

/**
 * `box` is in a `.code-box`, after the letters if the build has coloured them. A script that sets its value sends it "restored".
 * @type {(box: HTMLTextAreaElement, run: () => void) => void}
 */
export function editCode(box, run) {
  const pre = box.previousElementSibling ?? document.createElement("pre");
  const built = [...pre.childNodes];
  box.before(pre);
  pre.ariaHidden = "true";
  const attributes = { autocomplete: "off", autocapitalize: "off", autocorrect: "off", spellcheck: "false", "aria-description": KEYS };
  for (const [name, value] of Object.entries(attributes)) box.setAttribute(name, value);

  function paint() {
    if (built.length && box.value === box.defaultValue) return pre.replaceChildren(...built);
    const code = element("code", `${box.value} `); // Without the space, an empty last line would take no room.
    colour(code);
    pre.replaceChildren(code);
  }

  paint();
  box.addEventListener("restored", paint);

  // Someone who is only tabbing through the chapter must not change it.
  let tabIndents = false;
  box.addEventListener("pointerdown", () => (tabIndents = true));
  box.addEventListener("blur", () => (tabIndents = false));
  box.addEventListener("input", () => {
    tabIndents = true;
    paint();
  });
  box.addEventListener("keydown", (event) => {
    const { key, shiftKey, ctrlKey, metaKey, isComposing } = event;
    if (key === "Escape") tabIndents = false;
    if (isComposing || !(key === "Enter" || (key === "Tab" && tabIndents))) return;
    event.preventDefault();
    if (key === "Tab") shiftLines(box, shiftKey);
    else if (shiftKey || ctrlKey || metaKey) run();
    else newLine(box);
  });
}

/**
 * The only way to type for the reader that leaves Undo working.
 * @param {string} text
 */
const type = (text) => document.execCommand("insertText", false, text);

/** @param {HTMLTextAreaElement} box */
const lineStart = ({ value, selectionStart }) => value.slice(0, selectionStart).lastIndexOf("\n") + 1;

/** @param {HTMLTextAreaElement} box */
function newLine(box) {
  const line = box.value.slice(lineStart(box), box.selectionStart);
  type(`\n${line.match(/^ */)?.[0]}${/^[^#]*[:([{]\s*$/.test(line) ? INDENT : ""}`);
}

/** @type {(box: HTMLTextAreaElement, leftwards: boolean) => unknown} */
function shiftLines(box, leftwards) {
  const { selectionStart: from, selectionEnd: to, value } = box;
  if (from === to && !leftwards) return type(INDENT);
  const start = lineStart(box);
  const end = `${value}\n`.indexOf("\n", Math.max(from, to - 1));
  const lines = value.slice(start, end);
  const shifted = leftwards ? lines.replace(/^ {1,4}/gm, "") : lines.replace(/^(?=.)/gm, INDENT);
  if (shifted === lines) return;
  box.setSelectionRange(start, end);
  type(shifted);
  const caret = Math.max(start, from + shifted.length - lines.length);
  if (from === to) box.setSelectionRange(caret, caret);
  else box.setSelectionRange(start, start + shifted.length);
}
