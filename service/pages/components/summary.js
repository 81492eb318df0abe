// A game in a few words.
/** @import { Summary } from "../lib/types.js" */
import { badge } from "./basics.js";
import { nameOf } from "./seats.js";

/** @param {Summary} game */
export const gameTitle = (game) => game.title || game.seats.map((seat) => nameOf(game, seat)).join(" · ");

/** @param {Summary} game */
export const badges = (game) => [
  badge(game.status === "finished" ? `finished: ${game.reason}` : "playing", game.status === "playing" ? "good" : ""),
  badge(game.mode === "table" ? "real cards" : "seeded"),
  game.confirmed && badge("confirmed"),
  game.disputes > 0 && badge("disputed", "warn"),
  game.seed_known && badge("seed known", "warn"),
  game.damaged && badge("damaged", "warn"),
  game.imported && badge("imported"),
];
