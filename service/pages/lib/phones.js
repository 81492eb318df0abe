// The address that every link and code begins with: the one at which phones reach the server.
import { api } from "./api.js";
import { expected } from "./errors.js";
import { store, stored } from "./storage.js";
import { strongestFirst } from "./tokens.js";

/** What the server has said of itself. @type {string[]} */
let told = [];

/** @param {string} origin */
export const isLocal = (origin) =>
  /^(127\.[\d.]+|0\.0\.0\.0|(.+\.)?localhost|\[::1?\])$/.test(new URL(origin).hostname);

/** A browser on another device than the server's already has an address that works. */
export async function learnAddress() {
  if (!isLocal(location.origin)) return;
  for (const token of strongestFirst()) {
    const answer = await api(token).get("/addresses").catch(expected);
    if ("addresses" in answer) told = answer.addresses;
    if ("addresses" in answer || answer.passing) return;
  }
}

export const knownAddresses = () => (told.length ? told : [location.origin]);

/** An address that was typed in holds until the server's own changes, as it does at the next venue. */
export function phoneAddress() {
  const [[known], typed] = [knownAddresses(), stored("phone address")];
  return typed?.replaces === known ? typed.address : known;
}

/**
 * Take an address as a person types it, and say whether it was one. Nothing goes back to the server's own.
 * @param {string} text
 */
export function setPhoneAddress(text) {
  const [replaces] = knownAddresses();
  const typed = text.trim() || replaces;
  const url = typed.includes("://") ? typed : `http://${typed}`;
  if (!/^https?:\/\/\S+$/i.test(url) || !URL.canParse(url)) return false;
  store("phone address", { replaces, address: new URL(url).origin });
  return true;
}

/** @type {(path: string, token?: string) => string} */
export const linkWith = (path, token) =>
  `${phoneAddress()}/#${path}${token ? `${path.includes("?") ? "&" : "?"}token=${encodeURIComponent(token)}` : ""}`;
