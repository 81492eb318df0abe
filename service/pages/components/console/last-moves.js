// Moves as a list to tap, and the way from a card on the table to the move that showed it.
/** @import { Card, Frame, State, Zone } from "../../lib/types.js" */
import { h } from "../../lib/dom.js";
import { shownBy } from "../../lib/move-words.js";
import { badge, button, list } from "../basics.js";

/** @typedef {{ card: Card, zone: Zone }} Placed */

/**
 * Newest first. The setup is no move, and is left out.
 * @param {Frame[]} frames
 * @param {(frame: Frame) => unknown} pick
 */
export function drawMoves(frames, pick) {
  const moves = frames.filter((frame) => frame.text).toReversed();
  const rows = moves.map((frame) => {
    const story = h("span", null, frame.story, " ", frame.guess && badge("missed", "warn"));
    return button([h("b", null, frame.origin), " ", story], () => pick(frame));
  });
  return rows.length ? list("ul.bare.last-moves", rows) : h("p.quiet", null, "No moves yet.");
}

/**
 * The moves that may have brought a card to the table, oldest first: one, unless it has left its place and has twins.
 * @param {Frame[]} frames
 * @param {Placed} placed
 */
export function sourcesOf(frames, { card, zone }) {
  /** @param {Frame | undefined} frame */
  const copies = (frame) =>
    (frame ? cardsOf(frame.state) : [])
      .filter((one) => one.card.id === card.id && one.card.guess === card.guess)
      .reduce((sum, one) => sum + (one.card.count ?? 1), 0);
  const sources = frames.filter(
    (frame, place) =>
      frame.guess === Boolean(card.guess) &&
      !frame.seat &&
      (shownBy(frame.text).face === card.id || (place > 0 && copies(frame) > copies(frames[place - 1]))),
  );
  const here = sources.findLast(({ text }) => [zone.id, card.at ?? zone.id].includes(shownBy(text).at));
  return here ? [here] : sources;
}

/** @type {(state: State) => Placed[]} */
export const cardsOf = (state) => state.table.zones.flatMap((zone) => zone.cards.map((card) => ({ card, zone })));

/**
 * The missed card that a move takes, uses or pays with, if there is one.
 * @param {State} state
 * @param {string} text
 */
export function missedIn(state, text) {
  const [seat, ...rest] = text.split(/\s+/);
  const move = `${rest.join(" ")} `;
  return cardsOf(state).find(
    ({ card, zone }) =>
      card.guess &&
      (!zone.seat || zone.seat === seat) &&
      (card.moves?.some((start) => move.startsWith(`${start} `)) || (zone.seat && rest.includes(card.id))),
  );
}
