// The tokens that this browser has been given. One that names no game or tournament is the admin key.
import { store, stored } from "./storage.js";

/** @param {string} token */
const parts = (token) => token.match(/^([a-z0-9-]+)\.([a-z0-9]+)\.\d+\.[0-9a-f]{40}$/) ?? [token, "", "admin"];

/** @param {string} token */
export const scopeOf = (token) => parts(token)[1];

/** @param {string} token */
export const holderOf = (token) => parts(token)[2];

/** @param {string} token */
export const isForTournament = (token) => scopeOf(token).startsWith("t-");

export const tokens = () => stored("tokens") ?? [];
export const adminKey = () => tokens().find((token) => !scopeOf(token));

/** @param {string} token */
export function signIn(token) {
  const others = tokens().filter((other) => scopeOf(other) !== scopeOf(token) || holderOf(other) !== holderOf(token));
  store("tokens", [token, ...others]);
}

/** @param {string} token */
export function signOut(token) {
  const others = tokens().filter((other) => other !== token);
  store("tokens", others);
}

/** @type {(path: string, token: string, origin?: string) => string} */
export const linkWith = (path, token, origin = location.origin) =>
  `${origin}/#${path}?token=${encodeURIComponent(token)}`;
