// A write is remembered with its idempotency key until it is answered, also over a reload, so that it can be looked up.

/**
 * @typedef {object} Try
 * @property {string} deed what it shares with a second try, even a corrected one
 * @property {string} values what it shares with a second try that is the same
 * @property {string} key
 * @property {unknown} body
 * @property {number} since
 * @property {boolean} [accepted] the server has said that it counts
 */

/** Later than this, whoever fills in the form again means something new. */
const KEPT_FOR = 60 * 60 * 1000;

/** Tells the page of a `repeat`: a write that was not made again, as its first try had arrived. */
export const retries = new EventTarget();

// crypto.randomUUID is not there over plain HTTP.
export const newId = () =>
  [...crypto.getRandomValues(new Uint8Array(12))].map((byte) => byte.toString(16).padStart(2, "0")).join("");

/** @returns {Try[]} */
const tries = () =>
  JSON.parse(sessionStorage.getItem("unanswered") ?? "[]").filter(
    (/** @type {Try} */ { since }) => Date.now() - since < KEPT_FOR,
  );

/** @type {(deed: string, instead: Try[]) => void} */
const replace = (deed, instead) =>
  sessionStorage.setItem("unanswered", JSON.stringify([...tries().filter((one) => one.deed !== deed), ...instead]));

/** @param {string} deed */
export const unanswered = (deed) => tries().find((one) => one.deed === deed);

/** @param {Try} one */
export const remember = (one) => replace(one.deed, [one]);

/** @param {Try} one */
export const forget = (one) => replace(one.deed, []);

/**
 * What tells one write from another. The version is left out, since the game may have moved on by that very write.
 * @param {string} url
 * @param {unknown} body
 */
export const valuesOf = (url, body) =>
  JSON.stringify([
    url,
    body instanceof File ? [body.name, body.size, body.lastModified] : { ...Object(body), expected_version: undefined },
  ]);

/** @type {Map<string, Promise<unknown>>} */
const underWay = new Map();

/**
 * Writes of one deed go in turn, or the second would take the first for lost while its answer is on the way.
 * @template T
 * @param {string} deed
 * @param {() => Promise<T>} write
 */
export function inTurn(deed, write) {
  const mine = Promise.allSettled([underWay.get(deed)]).then(write);
  underWay.set(deed, mine);
  return mine;
}
