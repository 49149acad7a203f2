// The box for a written answer, with its preview and its pictures.
// The answer is one string of Markdown with the pictures written into it. The box shows the rest.
const MOST_PICTURES = 4;
const MOST_KILOBYTES = 200;
const LARGEST_MEGABYTES = 30;
// Megapixels and JPEG quality, best first. A full page of writing can be read at one megapixel.
const SHRINKINGS = [[2, 0.7], [2, 0.5], [1.2, 0.5], [0.7, 0.4]];
const PAUSE_BEFORE_PREVIEW = 400;

const SOURCE = /data:image\/(?:gif|jpeg|png|webp);base64,[A-Za-z0-9+/=]*/;
const PICTURE = new RegExp(`!\\[[^[\\]\\n]*\\]\\(${SOURCE.source}(?: "[^"\\n]*")?\\)|${SOURCE.source}`, "g");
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

/** @typedef {{text: string, pictures: string[]}} Draft */
/** @typedef {(markdown: string, into: HTMLElement) => Promise<void>} Render */

/** @param {number} index */
const marker = (index) => `[picture ${index + 1}]`;

/** @param {string} picture */
const sourceOf = (picture) => SOURCE.exec(picture)?.[0] ?? "";

/**
 * An answer's text and its pictures. One that is not at the end leaves a marker in its place.
 * @param {string} markdown
 * @returns {Draft}
 */
export function split(markdown) {
  /** @type {string[]} */
  const pictures = [];
  let text = markdown.replace(PICTURE, (picture) => marker(pictures.push(picture) - 1));
  for (let last = pictures.length - 1; last >= 0; last--) {
    const ending = `\n\n${marker(last)}`;
    if (!`\n\n${text}`.endsWith(ending)) break;
    text = text.slice(0, -ending.length);
  }
  return { text, pictures };
}

/**
 * The answer again. A picture with no marker goes at the end, so that no typing can lose it.
 * @param {Draft} draft
 */
export function join({ text, pictures }) {
  const placed = pictures.reduce((sofar, picture, index) => sofar.replace(marker(index), () => picture), text);
  const others = pictures.filter((_, index) => !text.includes(marker(index)));
  return [placed, ...others].filter(Boolean).join("\n\n");
}

/**
 * A copy of an answer, or of a record that holds answers, with words in place of its pictures.
 * @template T
 * @param {T} value
 * @param {(source: string) => boolean} isSpared
 * @returns {T}
 */
export function withoutPictures(value, words = "[picture]", isSpared = () => false) {
  /** @param {string} picture */
  const replacement = (picture) => (isSpared(sourceOf(picture)) ? picture : words);
  return JSON.parse(JSON.stringify(value, (_, each) => (typeof each === "string" ? each.replace(PICTURE, replacement) : each)));
}

/**
 * The best JPEG of a picture that is within the limit, as Markdown.
 * @param {{width: number, height: number}} size
 * @param {(width: number, height: number, quality: number) => string} encode Gives a data: address.
 */
export function shrunk({ width, height }, encode) {
  for (const [megapixels, quality] of SHRINKINGS) {
    const scale = Math.min(1, Math.sqrt((megapixels * 1e6) / (width * height)));
    const source = encode(Math.ceil(width * scale), Math.ceil(height * scale), quality);
    if (SOURCE.test(source) && source.length * 0.75 <= MOST_KILOBYTES * 1000) return `![Photograph](${source})`;
  }
  throw new Error(`It cannot be shrunk to ${MOST_KILOBYTES} kB and still be read. Crop it to your working.`);
}

/** @param {File} file */
async function photographIn(file) {
  if (file.size > LARGEST_MEGABYTES * 1e6) throw new Error(`It is over ${LARGEST_MEGABYTES} MB.`);
  const image = await createImageBitmap(file).catch(() => {
    throw new Error("This browser cannot read it as a picture. Use a JPEG or a PNG.");
  });
  return shrunk(image, (width, height, quality) => {
    const canvas = Object.assign(document.createElement("canvas"), { width, height });
    const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
    // A JPEG would turn a transparent background black.
    Object.assign(pen, { fillStyle: "white", imageSmoothingQuality: "high" }).fillRect(0, 0, width, height);
    pen.drawImage(image, 0, 0, width, height);
    return canvas.toDataURL("image/jpeg", quality);
  });
}

/** @type {WeakMap<Element, WrittenBox>} */
const boxes = new WeakMap();

/**
 * What holds a field's `value`: its WrittenBox if it has one, and otherwise the field.
 * @param {HTMLInputElement | HTMLTextAreaElement} field
 */
export const holderOf = (field) => boxes.get(field) ?? field;

/**
 * Give each box for prose its tools.
 * @param {Element} within
 * @param {Render} render
 */
export function equipProse(within, render) {
  for (const box of within.querySelectorAll("textarea")) {
    if (box.matches(".prose")) boxes.set(box, new WrittenBox(box, render));
  }
}

class WrittenBox {
  /** @type {string[]} */
  #pictures = [];
  #tools = Object.assign(document.createElement("div"), { className: "written", innerHTML: TOOLS });
  #chooser = Object.assign(document.createElement("input"), { type: "file", accept: "image/*", multiple: true, hidden: true });
  #box;
  #render;
  #timer = 0;

  /**
   * @param {HTMLTextAreaElement} box
   * @param {Render} render
   */
  constructor(box, render) {
    this.#box = box;
    this.#render = render;
    box.after(this.#tools);
    box.addEventListener("input", () => this.#typed());
    box.addEventListener("paste", (event) => this.#pasted(event));
    box.addEventListener("drop", (event) => this.#dropped(event));
    this.#part("add").onclick = () => this.#tools.appendChild(this.#chooser).click();
    this.#part("toggle").onclick = () => this.#togglePreview();
    this.#chooser.oninput = (event) => event.stopPropagation(); // The answer has yet to change.
    this.#chooser.onchange = () => {
      this.#add([...(this.#chooser.files ?? [])]);
      this.#chooser.value = ""; // Or choosing the same file again would do nothing.
      this.#chooser.remove();
    };
  }

  get value() {
    return join({ text: this.#box.value, pictures: this.#pictures });
  }

  set value(markdown) {
    const { text, pictures } = split(markdown);
    this.#box.value = text;
    this.#pictures = pictures;
    this.#part("pictures").replaceChildren(...pictures.map((picture, index) => this.#thumbnail(picture, index)));
    this.#previewSoon();
  }

  /** @param {string} name */
  #part(name) {
    return /** @type {HTMLElement} */ (this.#tools.querySelector(`.${name}`));
  }

  /** @param {string} news */
  #say(news, isFault = false) {
    Object.assign(this.#part("news"), { textContent: news }).classList.toggle("fault", isFault);
  }

  #typed() {
    const answer = this.value;
    if (SOURCE.test(this.#box.value)) this.value = answer; // Pasted Markdown can hold pictures.
    this.#say("");
    this.#previewSoon();
  }

  /** @param {string[]} pictures */
  #setPictures(pictures) {
    this.value = join({ text: this.#box.value, pictures });
    this.#box.dispatchEvent(new Event("input", { bubbles: true }));
  }

  /** @param {ClipboardEvent} event */
  #pasted(event) {
    const { files = [], types = [] } = event.clipboardData ?? {};
    // A word processor offers a picture of the text that was copied, as well as the text.
    if (!files.length || ["text/plain", "text/html"].every((type) => types.includes(type))) return;
    event.preventDefault();
    this.#add([...files]);
  }

  /** @param {DragEvent} event */
  #dropped(event) {
    if (!event.dataTransfer?.files.length) return;
    event.preventDefault();
    event.stopPropagation(); // A chapter would take it for a data file.
    this.#add([...event.dataTransfer.files]);
  }

  /** @param {File[]} files */
  async #add(files) {
    const faults = [];
    for (const file of files) {
      this.#say(`Adding ${file.name}…`);
      try {
        const picture = await photographIn(file);
        if (this.#pictures.length >= MOST_PICTURES) throw new Error(`An answer can have ${MOST_PICTURES} pictures. Remove one first.`);
        this.#setPictures([...this.#pictures, picture]);
      } catch (error) {
        faults.push(`${file.name} was not added. ${/** @type {Error} */ (error).message}`);
      }
    }
    this.#say(faults.join(" ") || "Added. Press Preview to see that it can be read.", faults.length > 0);
  }

  /**
   * @param {string} picture
   * @param {number} index
   */
  #thumbnail(picture, index) {
    const image = Object.assign(new Image(), { src: sourceOf(picture), alt: `Picture ${index + 1}` });
    const remove = Object.assign(document.createElement("button"), { type: "button", textContent: `Remove picture ${index + 1}` });
    remove.onclick = () => {
      this.#part("add").focus();
      this.#setPictures(this.#pictures.with(index, ""));
      this.#say(`Picture ${index + 1} is removed.`);
    };
    const item = document.createElement("li");
    item.append(image, remove);
    return item;
  }

  #togglePreview() {
    const preview = this.#part("preview");
    preview.hidden = !preview.hidden;
    this.#part("toggle").ariaExpanded = String(!preview.hidden);
    preview.textContent = "Waiting for Python…";
    this.#preview();
  }

  #previewSoon() {
    clearTimeout(this.#timer);
    this.#timer = window.setTimeout(() => this.#preview(), PAUSE_BEFORE_PREVIEW);
  }

  #preview() {
    const preview = this.#part("preview");
    if (preview.hidden || !preview.isConnected) return;
    this.#render(this.value, preview).catch(({ message }) => preview.replaceChildren(message));
  }
}
