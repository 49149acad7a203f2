// Read and fill a card's fields. An answer is text, or an object of answers by row or by part.
// @ts-nocheck
import { all } from "./site.js";
import { holderOf } from "./written.js";

export const CODE = "textarea:not(.prose)";

const parts = (scope) => all(".part", scope).map((part) => [part.dataset.label, part]);
const rows = (scope) => all('[data-row]:not([data-row=""])', scope);
const options = (scope) => all(".options input", scope);
const soleField = (scope) => holderOf(scope.querySelector("textarea, [data-row]"));

export function readAnswer(scope) {
  if (parts(scope).length) return Object.fromEntries(parts(scope).map(([label, part]) => [label, readAnswer(part)]));
  if (options(scope).length) return all(":checked", scope).map(({ value }) => value).join(", ");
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
  } else if (options(scope).length) {
    for (const option of options(scope)) option.checked = String(typed).split(", ").includes(option.value);
  } else if (typeof typed === "string") {
    soleField(scope).value = typed;
  }
}

/** Whether every field is as it began. */
export const isUntouched = (form) =>
  all("textarea, input", form).every((field) => (field.matches(".options *") ? !field.checked : holderOf(field).value === field.defaultValue));
