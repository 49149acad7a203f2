// Where this page is, and where the site keeps its files.
// @ts-nocheck
export const root = document.documentElement;
export const openedAsFile = location.protocol === "file:";
export const siteRoot = new URL(root.dataset.content_root, location).href;
export const vendor = new URL(root.dataset.vendor, location).href;
export const bundle = new URL(root.dataset.bundle, location).href;

/** @type {(selector: string, within?: ParentNode) => any[]} */
export const all = (selector, within = document) => [...within.querySelectorAll(selector)];

/** @type {(selector: string, within: ParentNode) => HTMLElement} */
export const one = (selector, within) => within.querySelector(selector);

/** A new element whose text, whoever wrote it, is never read as markup. */
export const element = (tag, textContent, className = "") =>
  Object.assign(document.createElement(tag), { textContent, className });

export const button = (words, onclick) => Object.assign(element("button", words), { type: "button", onclick });

/** A file's bytes, in the form in which Python is sent them. */
export const base64 = (file) =>
  new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result.split(",")[1] ?? "");
    reader.onerror = () => reject(new Error(`${file.name} could not be read. Save it and try again.`));
    reader.readAsDataURL(file.slice(0, file.size, "application/octet-stream"));
  });

/** Put the text among the reader's downloads. */
export function saveFile(download, text, type) {
  const href = URL.createObjectURL(new Blob([text], { type }));
  Object.assign(document.createElement("a"), { href, download }).click();
}
