// Small things that the language lacks.

/**
 * A value that the code has made sure of, where the type checker cannot see that.
 * @template T
 * @param {T | null | undefined} value
 */
export function present(value) {
  if (value == null) throw new TypeError("A value is missing that should be there.");
  return value;
}

/** @type {<T>(items: readonly T[]) => T} */
export const last = (items) => present(items.at(-1));

/**
 * Pairs of a key and its items, in the order of their first appearance.
 * @template T, Key
 * @param {readonly T[]} items
 * @param {(item: T) => Key} keyOf
 */
export function grouped(items, keyOf) {
  /** @type {Map<Key, T[]>} */
  const groups = new Map();
  for (const item of items) groups.set(keyOf(item), [...(groups.get(keyOf(item)) ?? []), item]);
  return [...groups];
}

/** @param {number} milliseconds */
export const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));
