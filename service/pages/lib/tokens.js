// The tokens that this browser has been given. One that names no game or tournament is the admin key.
import { store, stored } from "./storage.js";

/** @param {string} token */
const parts = (token) => token.match(/^([a-z0-9-]+)\.([a-z0-9]+)\.\d+\.[0-9a-f]{40}$/) ?? [token, "", "admin"];

/** @param {string} token */
export const scopeOf = (token) => parts(token)[1];

/** @param {string} token */
export const holderOf = (token) => parts(token)[2];

/** @param {string} id */
export const isTournament = (id) => id.startsWith("t-");

/** @param {string} token */
export const isForTournament = (token) => isTournament(scopeOf(token));

export const tokens = () => stored("tokens") ?? [];
export const adminKey = () => tokens().find((token) => !scopeOf(token));

/** Whether a key can add so much as a note. @param {string | undefined} token */
export const mayWrite = (token) => token !== undefined && holderOf(token) !== "share";

/** The strongest first. A holder is one of these, with a number if there are several. */
const HOLDERS = ["admin", "organiser", "judge", "scribe", "table", "seat", "viewer", "share"];

/** @param {string} token */
const rankOf = (token) => HOLDERS.indexOf(holderOf(token).replace(/\d+$/, ""));

/** Of two that are as strong, the newer comes first. */
export const strongestFirst = () => tokens().sort((one, other) => rankOf(one) - rankOf(other));

/** What a token stands for, which stays the same when it is replaced. @param {string} token */
const slotOf = (token) => `${scopeOf(token)}.${holderOf(token)}`;

/** @returns {string[]} */
const tabSlots = () => JSON.parse(sessionStorage.getItem("tab keys") ?? "[]");

/** @param {string[]} slots */
const keepTabSlots = (slots) => sessionStorage.setItem("tab keys", JSON.stringify(slots));

/** The keys that came by a link in this tab, the newest first. */
export const tabKeys = () => tabSlots().flatMap((slot) => tokens().filter((token) => slotOf(token) === slot));

/** Let this tab go by the strongest key again. */
export const releaseTab = () => keepTabSlots([]);

/**
 * Keep a key that is known to be valid, and use it in this tab.
 * @param {string} token
 */
export function signIn(token) {
  store("tokens", [token, ...tokens().filter((other) => slotOf(other) !== slotOf(token))]);
  keepTabSlots([slotOf(token), ...tabSlots().filter((slot) => slot !== slotOf(token))]);
}

/** @param {string} token */
export function signOut(token) {
  const others = tokens().filter((other) => other !== token);
  store("tokens", others);
}

/** @param {string} token */
export const holderName = (token) =>
  holderOf(token) === "share" ? "shared link" : holderOf(token).replace(/\d+$/, " $&");

/**
 * Whether the browser has a stronger key for a game than the one that this tab's link gave it.
 * @param {(string | undefined)[]} scopes the game, and its tournament
 */
export function hasStrongerKey(scopes) {
  /** @param {string} token */
  const fits = (token) => ["", ...scopes].includes(scopeOf(token));
  const [own, best] = [tabKeys().find(fits), strongestFirst().find(fits)];
  return own !== undefined && best !== undefined && rankOf(best) < rankOf(own);
}
