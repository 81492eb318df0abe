// Finding the token that opens a game or a tournament.
/** @import { ApiError } from "./errors.js" */
/** @import { Author, Game } from "./types.js" */
import { Client } from "./api.js";
import { expected, OFFLINE } from "./errors.js";
import { isForTournament, scopeOf, tokens } from "./tokens.js";

/**
 * The newest token that can do more than view wins. Having none is the last resort.
 * @template C
 * @template {{ you: Author }} Detail
 * @param {string[]} candidates
 * @param {(token: string | undefined) => Promise<[C, Detail]>} open
 */
async function strongest(candidates, open) {
  /** @type {ApiError | undefined} */
  let refusal;
  let viewing;
  for (const token of [...candidates, undefined]) {
    if (viewing && !token) break;
    try {
      const found = await open(token);
      if (found[1].you.role !== "viewer") return found;
      viewing ??= found;
    } catch (error) {
      const failure = expected(error);
      if (![401, 403].includes(failure.status)) throw failure;
      refusal ??= failure;
    }
  }
  if (viewing) return viewing;
  throw refusal;
}

/**
 * A client for a game, and its detail.
 * @param {string} id
 * @param {Game} [kept] stands in for the detail while the server is out of reach
 */
export function reachGame(id, kept) {
  const fitting = tokens().filter((token) => [id, ""].includes(scopeOf(token)) || isForTournament(token));
  return strongest(fitting, async (token) => {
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
  const fitting = tokens().filter((token) => [id, ""].includes(scopeOf(token)));
  return strongest(fitting, async (token) => {
    const client = new Client(token, "/v1/tournaments/{id}", id);
    return [client, await client.get("")];
  });
}
