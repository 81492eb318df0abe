// A write keeps its idempotency key until it is answered, so that sending it again can never store it twice.

/** @typedef {{ key: string, body: unknown, since: number }} Attempt */

const KEPT_FOR = 60 * 60 * 1000;
// Sent again, these are the same deed even if the game has moved on. It may have moved on by that very deed.
const WHATEVER_THE_VERSION = /\/(rulings|amendments|notes|disputes|conclusions|withdrawals)$/;

// crypto.randomUUID is not there over plain HTTP.
export const newId = () =>
  [...crypto.getRandomValues(new Uint8Array(12))].map((byte) => byte.toString(16).padStart(2, "0")).join("");

/**
 * The key and body to send: those of the same write's unanswered attempt in this tab, if there is one.
 * @param {string | undefined} token
 * @param {string} url
 * @param {unknown} body
 */
export function attempt(token, url, body) {
  const name = `unanswered ${JSON.stringify([token, url, essence(url, body)])}`;
  /** @type {Attempt | null} */
  const earlier = JSON.parse(sessionStorage.getItem(name) ?? "null");
  const made = earlier && Date.now() - earlier.since < KEPT_FOR ? earlier : { key: newId(), body, since: Date.now() };
  sessionStorage.setItem(name, JSON.stringify(made));
  return {
    key: made.key,
    body: body instanceof File ? body : made.body,
    answered: () => sessionStorage.removeItem(name),
  };
}

/**
 * What tells one write from another.
 * @param {string} url
 * @param {unknown} body
 */
function essence(url, body) {
  if (body instanceof File) return [body.name, body.size, body.lastModified];
  return WHATEVER_THE_VERSION.test(url.split("?")[0]) ? { ...Object(body), expected_version: undefined } : body;
}
