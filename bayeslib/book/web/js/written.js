// The box for a written answer, with its preview and its pictures.
import { showMarkdown } from "./maths.js";
import { join, MOST_KILOBYTES, photographIn, sourceOf, split } from "./pictures.js";
import { button, element, one } from "./site.js";
import { whenChosen } from "./uploads.js";

const MOST_PICTURES = 4;
const PAUSE_BEFORE_PREVIEW = 400;
const TOOLS = `
  <p class="small">You can write Markdown, with formulas such as <code>$P(A \\mid B)$</code>, and add or paste up to
    ${MOST_PICTURES} photographs. Each is shrunk to ${MOST_KILOBYTES}&nbsp;kB.</p>
  <ul class="pictures" aria-label="Your pictures"></ul>
  <div class="actions">
    <button type="button" class="add">Add a photograph</button>
    <button type="button" class="toggle" aria-expanded="false">Preview</button>
  </div>
  <p class="small news" aria-live="polite"></p>
  <div class="preview" role="group" aria-label="Preview of your answer" tabindex="0" hidden></div>`;

/** @type {WeakMap<Element, {value: string}>} */
const answers = new WeakMap();

/**
 * What holds a field's `value`. For a written answer that has the pictures too.
 * @param {HTMLInputElement | HTMLTextAreaElement} field
 */
export const holderOf = (field) => answers.get(field) ?? field;

/** @param {HTMLTextAreaElement} box */
export function equipProse(box) {
  const tools = Object.assign(element("div", "", "written"), { innerHTML: TOOLS });
  const preview = one(".preview", tools);
  /** @type {string[]} */
  let pictures = [];
  let timer = 0;

  const answer = {
    get value() {
      return join({ text: box.value, pictures });
    },
    set value(markdown) {
      ({ text: box.value, pictures } = split(markdown));
      one(".pictures", tools).replaceChildren(...pictures.map(thumbnail));
      previewAfter(PAUSE_BEFORE_PREVIEW);
    },
  };

  /** @param {string} news */
  const say = (news, isFault = false) => Object.assign(one(".news", tools), { textContent: news }).classList.toggle("fault", isFault);

  /** @param {string[]} changed */
  function setPictures(changed) {
    answer.value = join({ text: box.value, pictures: changed });
    box.dispatchEvent(new Event("input", { bubbles: true }));
  }

  /** @param {Iterable<File>} files */
  async function add([...files]) {
    const faults = [];
    for (const file of files) {
      say(`Adding ${file.name}…`);
      try {
        const picture = await photographIn(file);
        if (pictures.length >= MOST_PICTURES) throw new Error(`An answer can have ${MOST_PICTURES} pictures. Remove one first.`);
        setPictures([...pictures, picture]);
      } catch (error) {
        faults.push(`${file.name} was not added. ${/** @type {Error} */ (error).message}`);
      }
    }
    say(faults.join(" ") || "Added. Press Preview to see that it can be read.", faults.length > 0);
  }

  /** @type {(event: Event, carried: DataTransfer | null) => void} */
  function receive(event, carried) {
    // A word processor offers a picture of the text that was copied, as well as the text.
    if (!carried?.files.length || ["text/plain", "text/html"].every((type) => carried.types.includes(type))) return;
    event.preventDefault();
    add(carried.files);
  }

  /** @type {(picture: string, index: number) => HTMLElement} */
  function thumbnail(picture, index) {
    const remove = () => {
      one(".add", tools).focus();
      setPictures(pictures.with(index, ""));
      say(`Picture ${index + 1} is removed.`);
    };
    const image = Object.assign(new Image(), { src: sourceOf(picture), alt: `Picture ${index + 1}` });
    return element("li", [image, button(`Remove picture ${index + 1}`, remove)]);
  }

  /** @param {number} pause */
  function previewAfter(pause) {
    clearTimeout(timer);
    const show = () => preview.isConnected && showMarkdown(answer.value, preview).catch(({ message }) => preview.replaceChildren(message));
    if (!preview.hidden) timer = window.setTimeout(show, pause);
  }

  answers.set(box, answer);
  box.after(tools);
  box.onpaste = (event) => receive(event, event.clipboardData);
  box.ondrop = (event) => receive(event, event.dataTransfer);
  box.oninput = () => {
    if (sourceOf(box.value)) setPictures(pictures); // Pasted Markdown can hold some.
    say("");
    previewAfter(PAUSE_BEFORE_PREVIEW);
  };
  one(".add", tools).onclick = () => {
    // Outside the form, where choosing a file would count as typing.
    const chooser = Object.assign(element("input", ""), { type: "file", accept: "image/*", multiple: true, hidden: true });
    whenChosen(chooser, (files) => add(files).then(() => chooser.remove()));
    one("main", document).appendChild(chooser).click();
  };
  one(".toggle", tools).onclick = () => {
    preview.hidden = !preview.hidden;
    one(".toggle", tools).ariaExpanded = String(!preview.hidden);
    preview.textContent = "Waiting for Python…";
    previewAfter(0);
  };
}
