// A result sheet in words, the same on every page.
/** @import { Schemas } from "../../lib/types.js" */

/** @typedef {Schemas["SeatResult"]} SeatResult */

/** @type {(points: number) => string} */
export const withSign = (points) => (points < 0 ? `−${-points}` : `+${points}`);

/**
 * The total, with the score and the rulings apart where there are any: "17 (20 −3 by ruling)".
 * @param {SeatResult} seat
 */
export const totalOf = ({ score, adjustment, total }) =>
  adjustment ? `${total} (${score} ${withSign(adjustment)} by ruling)` : `${total}`;

/**
 * The place, and why it is last if that is not for the score.
 * @param {SeatResult} seat
 */
export function placeOf({ place, status }) {
  if (status === "played") return `${place ?? "–"}`;
  return place ? `${place}, ${status}` : status;
}
