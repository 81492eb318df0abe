// The tables that consoles last showed, for opening them offline. Each is of one role, since roles see different cards.
/** @import { Game, LastTable } from "./types.js" */
import { keysFor } from "./reach.js";
import { isFresh, store, stored } from "./storage.js";
import { seesAs } from "./tokens.js";

/** Enough for every seat of a game, and its scribe. */
const MOST = 6;

/** The newest first. An earlier release kept just one, with no date. */
export function keptTables() {
  const old = stored("last table");
  const dated = [...(stored("last tables") ?? []), ...(old ? [{ ...old, seen: Date.now() }] : [])];
  return dated.filter(isFresh);
}

/** @type {(one: Game, other: Game) => boolean} */
export const sameSight = (one, other) =>
  one.id === other.id && one.you.role === other.you.role && one.you.seat === other.you.seat;

/** The table that this tab's role last saw. @param {string} id */
export const keptTable = (id) =>
  keptTables().find(({ game }) => game.id === id && seesAs(keysFor(id, game.seating?.tournament).own, game));

/** @param {LastTable} table */
export function keepTable(table) {
  const others = keptTables().filter(({ game }) => !sameSight(game, table.game));
  store("last tables", [{ ...table, seen: Date.now() }, ...others].slice(0, MOST));
  localStorage.removeItem("last table");
}

/** A table holds names, and a seat's holds its secrets, so it goes with its key or when it is old. */
export function pruneTables() {
  /** @param {LastTable} table */
  const hasKey = ({ game }) => keysFor(game.id, game.seating?.tournament).all.some((token) => seesAs(token, game));
  store("last tables", keptTables().filter(hasKey));
  localStorage.removeItem("last table");
}
