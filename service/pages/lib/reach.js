// Finding the token that opens a game or a tournament.
/** @import { ApiError } from "./errors.js" */
/** @import { Author, Game } from "./types.js" */
import { Client } from "./api.js";
import { expected, OFFLINE } from "./errors.js";
import { isForTournament, scopeOf, strongestFirst, tabKeys } from "./tokens.js";

/**
 * A tab keeps the role that its link gave it. Otherwise the strongest key counts, and having none is the last resort.
 * @template C
 * @template {{ you: Author, seating?: Game["seating"] }} Detail
 * @param {string} id
 * @param {(token: string) => boolean} mayFit
 * @param {(token: string | undefined) => Promise<[C, Detail]>} open
 */
async function reach(id, mayFit, open) {
  const own = tabKeys().filter(mayFit);
  /** @type {ApiError | undefined} */
  let refusal;
  let viewing;
  let guest;
  for (const token of new Set([...own, ...strongestFirst().filter(mayFit), undefined])) {
    if (!token && (viewing || guest)) break;
    const ofTab = token !== undefined && own.includes(token);
    try {
      const found = await open(token);
      // Any key opens a public game, even one of another tournament.
      if (!token || !["", id, found[1].seating?.tournament].includes(scopeOf(token))) guest ??= found;
      else if (ofTab || found[1].you.role !== "viewer") return found;
      else viewing ??= found;
    } catch (error) {
      const failure = expected(error);
      // A tab whose link has stopped working must not become someone else's.
      if (![401, 403].includes(failure.status) || (ofTab && scopeOf(token) === id)) throw failure;
      refusal ??= failure;
    }
  }
  const found = viewing ?? guest;
  if (found) return found;
  throw refusal;
}

/**
 * A client for a game, and its detail.
 * @param {string} id
 * @param {Game} [kept] stands in for the detail while the server is out of reach
 */
export function reachGame(id, kept) {
  /** @param {string} token */
  const mayFit = (token) =>
    [id, "", kept?.seating?.tournament].includes(scopeOf(token)) || (!kept && isForTournament(token));
  return reach(id, mayFit, async (token) => {
    const client = new Client(token, "/v1/games/{id}", id);
    // With a table to show, a silent network is not waited for.
    const signal = kept && AbortSignal.timeout(2000);
    const game = await client.get("", { signal }).catch((error) => {
      if (expected(error).status !== OFFLINE || !kept) throw error;
      return kept;
    });
    return [client, game];
  });
}

/**
 * A client for a tournament, and its detail.
 * @param {string} id
 */
export function reachTournament(id) {
  /** @param {string} token */
  const mayFit = (token) => [id, ""].includes(scopeOf(token));
  return reach(id, mayFit, async (token) => {
    const client = new Client(token, "/v1/tournaments/{id}", id);
    return [client, await client.get("")];
  });
}
