// What this browser keeps.
/** @import { Stored } from "./types.js" */

/** @type {<Key extends keyof Stored>(key: Key) => Stored[Key] | null} */
export const stored = (key) => JSON.parse(localStorage.getItem(key) ?? "null");

/** @type {<Key extends keyof Stored>(key: Key, value: Stored[Key]) => void} */
export const store = (key, value) => localStorage.setItem(key, JSON.stringify(value));

/** Whether a copy of the server's names is under a week old. @param {{ seen: number }} copy */
export const isFresh = ({ seen }) => Date.now() - seen < 7 * 24 * 3600 * 1000;
