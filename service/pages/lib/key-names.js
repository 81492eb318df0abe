// What each key is called. The browser remembers it for a while, to name its keys offline too.
/** @import { Game, Stored, Tournament } from "./types.js" */
import { api, Client } from "./api.js";
import { expected } from "./errors.js";
import { nameOf } from "./move-words.js";
import { isFresh, store, stored } from "./storage.js";
import { holderName, isForTournament, isMember, memberSeat, scopeOf, seatOf, slotOf, tokens } from "./tokens.js";

/** Tells the page of a `change` in what keys are called. */
export const keyNames = new EventTarget();

/** @param {string} token */
const known = (token) => stored("key names")?.find((one) => one.slot === slotOf(token));

/** Who holds a key, such as "the judge" or "Ana (player 1)". @param {string} token */
export function personName(token) {
  const person = known(token)?.person;
  return person ? `${person} (${holderName(token)})` : holderName(token);
}

/** The game or tournament that a key is for. @param {string} token */
export function placeName(token) {
  if (!scopeOf(token)) return "every game and tournament";
  if (isMember(token)) return "their page and games";
  return known(token)?.place ?? (isForTournament(token) ? "a tournament" : "a game");
}

/** Name every key of this game or tournament as the server now does. @param {Game | Tournament} detail */
export function learnNames(detail) {
  const own = tokens().filter((token) => scopeOf(token) === detail.id);
  const learnt = own.map((token) => ({ slot: slotOf(token), seen: Date.now(), ...namesIn(detail, token) }));
  keepNames(learnt);
}

/** A member's key has the member's name, which only the server can tell. @param {Game} game */
export function learnRenaming(game) {
  learnNames(game);
  for (const token of tokens()) if (memberSeat(token, game.id)) void refreshName(token).catch(expected);
}

/** @type {(token: string, person: string) => void} */
export const learnMember = (token, person) => keepNames([{ slot: slotOf(token), seen: Date.now(), place: "", person }]);

/** @param {Stored["key names"]} learnt */
function keepNames(learnt) {
  const others = (stored("key names") ?? []).filter(({ slot }) => !learnt.some((one) => one.slot === slot));
  store("key names", [...learnt, ...others]);
  keyNames.dispatchEvent(new Event("change"));
}

/** @type {(detail: Game | Tournament, token: string) => { place: string, person?: string }} */
function namesIn(detail, token) {
  if ("rounds" in detail) return { place: detail.name };
  const seat = seatOf(token, detail);
  const place = detail.title || detail.seats.map((one) => nameOf(detail, one)).join(" · ");
  return { place, person: seat && nameOf(detail, seat) };
}

/**
 * Ask the server about a key. Gives false only if it is sure that the key is dead, and throws if there is no answer.
 * @param {string} token
 */
export async function refreshName(token) {
  const id = scopeOf(token);
  try {
    if (!id) {
      await api(token).get("/games", { query: { limit: 1 } });
      return true;
    }
    if (isMember(id)) {
      learnMember(token, (await api(token).get("/members/{id}", { path: { id } })).name);
      return true;
    }
    const tournament = isForTournament(token) && new Client(token, "/v1/tournaments/{id}", id);
    learnNames(await (tournament ? tournament.get("") : new Client(token, "/v1/games/{id}", id).get("")));
    return true;
  } catch (error) {
    const { passing, status } = expected(error);
    if (passing) throw error;
    const dead = [401, 404, 410].includes(status);
    // What is gone takes its names with it, and so may a member whose link has stopped working.
    if (dead && (status !== 401 || isMember(id))) pruneNames([id]);
    return !dead;
  }
}

/** A name may have been erased since, so it goes with its key or when it is old. */
export function pruneNames(/** @type {string[]} */ erased = []) {
  const slots = tokens()
    .filter((token) => !erased.includes(scopeOf(token)))
    .map(slotOf);
  /** @param {{ slot: string, seen: number }} one */
  const isKept = (one) => isFresh(one) && slots.includes(one.slot);
  store("key names", (stored("key names") ?? []).filter(isKept));
  store("member seats", (stored("member seats") ?? []).filter(isKept));
}
