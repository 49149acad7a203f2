// Tests of plain data, which may have come from storage or from a file.
/** @typedef {(value: any) => boolean} Test */

/** @type {Test} */
export const isCount = (value) => Number.isSafeInteger(value) && value >= 0;
/** @type {Test} */
export const isText = (value) => typeof value === "string";
/** @type {Test} */
export const isObject = (value) => typeof value === "object" && value !== null && !Array.isArray(value);

/** @type {(test: Test) => Test} */
export const objectOf = (isValue) => (value) => isObject(value) && Object.values(value).every(isValue);
/** @type {(test: Test) => Test} */
export const listOf = (isItem) => (value) => Array.isArray(value) && value.every(isItem);
/** @type {(test: Test) => Test} */
export const optional = (isValue) => (value) => value === null || value === undefined || isValue(value);

/**
 * Whether two values hold the same, in whatever order their keys are.
 * @type {(one: any, other: any) => boolean}
 */
export function same(one, other) {
  if (!one || !other || typeof one !== "object" || typeof other !== "object") return one === other;
  return Object.keys({ ...one, ...other }).every((key) => same(one[key], other[key]));
}
