// A game in a few words.
/** @import { Summary } from "../lib/types.js" */
import { isBot } from "../lib/bots.js";
import { nameOf } from "../lib/move-words.js";
import { badge } from "./basics.js";
import { namesOf } from "./seats.js";

/** How a game ended, if not by its own rules. @type {Record<string, string | undefined>} */
const ENDINGS = {
  time: "time was called",
  forfeit: "by forfeit",
  abandoned: "abandoned",
  void: "declared void",
  reported: "as reported",
};

/** A game's own reasons are ids, and all mean this. @param {string} reason */
export const endingOf = (reason) => ENDINGS[reason] ?? "played to the end";

/** How much of a finished game is on record. @type {Record<string, string>} */
export const RECORDED = {
  complete: "fully recorded",
  partial: "partly recorded",
  "result-only": "only the result recorded",
};

/** @param {Summary} game */
export const gameTitle = (game) => game.title || game.seats.map((seat) => nameOf(game, seat)).join(" · ");

/**
 * "Won by Ana (time was called)". An ending by the game's own rules needs no remark.
 * @param {Summary} game
 * @param {Pick<Summary, "winners" | "reason">} result
 */
export const outcome = (game, { winners, reason }) =>
  `${winners.length ? `Won by ${namesOf(game, winners)}` : "Nobody won"}${ENDINGS[reason] ? ` (${ENDINGS[reason]})` : ""}`;

/**
 * For a player who did not play a finished game to its end. An older summary does not say why.
 * @param {Pick<Summary, "statuses" | "forfeited">} game
 * @param {string} seat
 */
export function statusBadge({ statuses = {}, forfeited = [] }, seat) {
  if (Object.hasOwn(statuses, seat)) return badge(statuses[seat], "warn");
  return forfeited.includes(seat) && badge("forfeited", "warn");
}

/** @type {(game: Summary, seat: string) => HTMLElement | false} */
export const botBadge = (game, seat) => isBot(game, seat) && badge(`${game.bot_level ?? "hard"} bot`);

/** @param {Summary} game */
export const badges = (game) => [
  game.status === "playing" ? badge("playing", "good") : badge("finished"),
  ENDINGS[game.reason] && badge(ENDINGS[game.reason] ?? ""),
  badge(game.mode === "table" ? "real cards" : "dealt on screen"),
  game.confirmed && badge("confirmed"),
  game.disputes > 0 && badge("disputed", "warn"),
  game.seed_known && badge("seed known", "warn"),
  game.damaged && badge("damaged", "warn"),
  game.needs && badge(`needs ${game.needs}`, "warn"),
  game.imported && badge("imported"),
];
