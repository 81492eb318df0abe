// How players are named and marked.
/** @import { Option } from "../lib/elements.js" */
/** @import { Summary } from "../lib/types.js" */
import { h } from "../lib/dom.js";
import { nameOf } from "../lib/move-words.js";

/** @type {(game: Summary, seats: string[]) => string} */
export const namesOf = (game, seats) => seats.map((seat) => nameOf(game, seat)).join(", ");

/**
 * A sentence with the players' names in place of their seats.
 * @type {(game: Pick<Summary, "names" | "seats">, text: string) => string}
 */
export const named = (game, text) =>
  text.replace(/[\p{L}\p{N}_-]+/gu, (word) => (game.seats.includes(word) ? nameOf(game, word) : word));

/** @type {(game: Summary) => Option<string>[]} */
export const seatOptions = (game) => game.seats.map((seat) => [seat, nameOf(game, seat)]);

/**
 * @param {Summary} game
 * @param {string} seat
 */
export function pawn(game, seat) {
  const place = game.seats.indexOf(seat);
  const initial = [...nameOf(game, seat)][0].toUpperCase();
  const shared = game.seats.some((other) => other !== seat && nameOf(game, other).toUpperCase().startsWith(initial));
  return h(
    `span.pawn.seat-${place}`,
    { title: nameOf(game, seat), "aria-hidden": "true" },
    shared ? place + 1 : initial,
  );
}
