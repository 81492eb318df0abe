// How players are named and marked.
import { h } from "../lib/dom.js";

export const nameOf = (game, seat) => game.names[seat] ?? seat;

/** A sentence with the players' names in place of their seats. */
export const named = (game, text) =>
  text.replace(/[\p{L}\p{N}_-]+/gu, (word) => (Object.hasOwn(game.names, word) ? game.names[word] : word));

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
