// The signed receipts that this browser has been given, and whether the host still stands by them.
/** @import { Schemas } from "./types.js" */
import { api } from "./api.js";
import { ApiError, expected } from "./errors.js";
import { store, stored } from "./storage.js";

/** @typedef {{ id: string, receipt(at?: number): Promise<string> }} LogClient a game's or a tournament's */

export const hostKey = async () => (await api().get("/key")).key;

/** @param {string} note */
export const versionOf = (note) => Number(note.split("\n")[1]);
/** @param {string} note */
export const hashOf = (note) => note.split("\n")[2];
/** @param {string} note */
const timeOf = (note) => Date.parse(note.split("\n")[3]);

/** @param {string} id */
export const keptFor = (id) => stored(`receipts ${id}`);

/** Whether the host's log no longer fits a receipt that it gave. @param {string} id */
export const isDisowned = (id) => Boolean(keptFor(id)?.disowned.length);

/** A tournament's games that there is a receipt for, even those that it no longer lists. @param {string} tournament */
export const keptGames = (tournament) =>
  Object.keys(localStorage).flatMap((key) => {
    const game = key.replace(/^receipts /, "");
    const seating = game === key ? undefined : keptFor(game)?.seating;
    return seating?.tournament === tournament ? [{ game, round: seating.round }] : [];
  });

/**
 * The host's receipt, or its answer that there is no such log or entry. A deletion that it admits contradicts nothing.
 * @type {(client: LogClient, at?: number) => Promise<string | ApiError>}
 */
const signedNow = (client, at) =>
  client.receipt(at).catch((error) => {
    if (expected(error).status !== 404 || expected(error).gone) throw error;
    return expected(error);
  });

/**
 * Whether the host's log fits a receipt. It is undefined for a viewer who is kept behind that entry.
 * @param {string} note
 * @param {string | ApiError} signed the host's answer for that entry
 */
function fits(note, signed) {
  if (!(signed instanceof ApiError)) return hashOf(signed) === hashOf(note);
  const { until } = signed.problem;
  return until && timeOf(note) >= Date.parse(until) ? undefined : false;
}

/**
 * A later receipt replaces a kept one only if the host still stands by that, or the proof would go with the cheat.
 * Gives the version that the host signed now, or 0 if it has no such log.
 * @param {LogClient} client
 * @param {string[]} given receipts that have just come, oldest first, and so need not be fetched
 * @param {Pick<Schemas["Seating"], "tournament" | "round"> | null} [place] a game's
 */
export async function keepReceipt(client, given = [], place) {
  const before = keptFor(client.id);
  const now = given.at(-1) ?? (await signedNow(client));
  const fresh = now instanceof ApiError ? [] : [now];
  const [standing, disowned] = [[...fresh], /** @type {string[]} */ ([])];
  for (const note of new Set(before ? [...before.disowned, before.latest] : [])) {
    const known = now instanceof ApiError ? now : [...given, now].find((one) => versionOf(one) === versionOf(note));
    const holds = fits(note, known ?? (await signedNow(client, versionOf(note))));
    ((holds ?? !before?.disowned.includes(note)) ? standing : disowned).push(note);
  }
  const latest = standing.toSorted((one, other) => versionOf(other) - versionOf(one)).at(0) ?? before?.latest;
  if (!latest) return 0;
  const key = before?.key ?? (await hostKey());
  const seating = place ? { tournament: place.tournament, round: place.round } : before?.seating;
  // Another tab may have been quicker.
  if (keptFor(client.id)?.latest === before?.latest) store(`receipts ${client.id}`, { key, latest, disowned, seating });
  return Math.max(0, ...fresh.map(versionOf));
}
