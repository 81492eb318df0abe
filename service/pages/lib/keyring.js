// Taking in a key from a link, and listing what all the browser's keys can read.
/** @import { Summary } from "./types.js" */
import { api } from "./api.js";
import { expected } from "./errors.js";
import { keptTables, pruneTables } from "./kept-tables.js";
import { pruneNames } from "./key-names.js";
import { store } from "./storage.js";
import { adminKey, isAppKey, scopeOf, signIn, signOut, tokens } from "./tokens.js";

/**
 * Sign in with a key, if the server knows it. One that is kept already needs no network.
 * @param {string} token
 */
export async function admit(token) {
  if (isAppKey(token) || (!tokens().includes(token) && !(await isValid(token)))) return false;
  signIn(token);
  return true;
}

/** Drop the names and tables that are old, or whose keys are gone. */
export function prune() {
  pruneNames();
  pruneTables();
}

/** Drop what the browser keeps of these games, tournaments and members, once names in them are erased. @param {string[]} ids */
export function dropCopies(ids) {
  pruneNames(ids);
  store(
    "last tables",
    keptTables().filter(({ game }) => !ids.some((id) => [game.id, game.seating?.tournament].includes(id))),
  );
}

/** @param {string} token */
async function isValid(token) {
  // Nothing else can be sent in a header.
  if (!/^[ -~\xa0-\xff]+$/.test(token)) return false;
  try {
    await api(token).get("/games", { query: { limit: 1 } });
    return true;
  } catch (error) {
    if (expected(error).passing || expected(error).gone) throw error;
    return false;
  }
}

/**
 * @typedef {{ ruleset?: string, name?: string[], winner?: string[], status?: Summary["status"],
 *   mode?: Summary["mode"], disputed?: boolean, since?: string, until?: string, member?: string[], after?: string }} Search
 * @typedef {{ game: Summary, token: string | undefined }} Listed
 */

/** A game's place in the list, in the form of the server's `next`. @param {Listed} listed */
const placeOf = ({ game }) => `${game.created}_${game.id}`;

/**
 * A page of the games that any key can read, newest first, each with a key that reads it.
 * @param {Search} query
 * @returns {Promise<{ found: Listed[], next: string | undefined }>}
 */
export async function readableGames(query) {
  const admin = adminKey();
  const members = tokens().filter((token) => query.member?.includes(scopeOf(token)));
  const keys = admin ? [admin] : query.member ? members : [undefined, ...tokens()];
  const pages = await Promise.all(keys.map((token) => pageFor(token, query)));
  if (admin && adminKey() !== admin) return readableGames(query);
  // Beyond the end of any key's page, that key may have games that are yet to come.
  const next = pages
    .flatMap((page) => page.next ?? [])
    .sort()
    .at(-1);
  const merged = new Map(pages.flatMap((page) => page.found).map((listed) => [listed.game.id, listed]));
  const found = [...merged.values()].filter((listed) => !next || placeOf(listed) >= next);
  return { found: found.sort((one, other) => (placeOf(one) < placeOf(other) ? 1 : -1)), next };
}

/**
 * @param {string | undefined} token
 * @param {Search} query
 */
async function pageFor(token, query) {
  try {
    const { games, next } = await api(token).get("/games", { query });
    return { found: games.map((game) => ({ game, token })), next };
  } catch (error) {
    // A key that this server no longer knows must not hide the other games.
    if (!token || ![401, 404, 410].includes(expected(error).status)) throw error;
    if (expected(error).gone !== "deleted") signOut(token);
    return { found: [], next: null };
  }
}
