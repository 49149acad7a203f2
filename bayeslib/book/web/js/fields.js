// Read and fill a card's fields. An answer is text, or an object of answers by row or by part.
import { all } from "./site.js";
import { holderOf } from "./written.js";

export const CODE = "textarea:not(.prose)";

const parts = (scope) => all(".part", scope).map((part) => [part.dataset.label, part]);
const rows = (scope) => all('[data-row]:not([data-row=""])', scope);
const radios = (scope) => all("[type=radio]", scope);
const soleField = (scope) => holderOf(scope.querySelector("textarea, [data-row]"));

export function readAnswer(scope) {
  if (parts(scope).length) return Object.fromEntries(parts(scope).map(([label, part]) => [label, readAnswer(part)]));
  if (radios(scope).length) return scope.querySelector(":checked")?.value ?? "";
  if (!rows(scope).length) return soleField(scope).value;
  return Object.fromEntries(rows(scope).map((box) => [box.dataset.row, box.value]));
}

/** With no answer, or one of another shape, the fields go back to how they began. */
export function fillAnswer(form, typed) {
  form.reset();
  for (const box of all(".prose", form)) holderOf(box).value = "";
  fill(form, typed);
  for (const textarea of all(CODE, form)) textarea.dispatchEvent(new Event("restored"));
}

function fill(scope, typed) {
  if (parts(scope).length) {
    for (const [label, part] of parts(scope)) fill(part, typed?.[label]);
  } else if (rows(scope).length) {
    for (const box of rows(scope)) box.value = typed?.[box.dataset.row] ?? "";
  } else if (radios(scope).length) {
    for (const radio of radios(scope)) radio.checked = radio.value === typed;
  } else if (typeof typed === "string") {
    soleField(scope).value = typed;
  }
}

/** Whether every field is as it began. */
export const isUntouched = (form) =>
  all("textarea, input", form).every((field) => (field.type === "radio" ? !field.checked : holderOf(field).value === field.defaultValue));
