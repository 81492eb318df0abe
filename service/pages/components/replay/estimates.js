// An analysis laid over a replay's frames, and its figures in words.
/** @import { Analysis, Frame, Summary, TurningPoint } from "../../lib/types.js" */
import { nameOf } from "../../lib/move-words.js";
import { present } from "../../lib/values.js";

/** @param {number} share */
export const percent = (share) => `${Math.round(100 * share)}%`;

/** @param {number} share */
export function signed(share) {
  const size = percent(Math.abs(share));
  return size === "0%" ? size : `${share > 0 ? "+" : "−"}${size}`;
}

/** @param {Pick<TurningPoint, "kind" | "swing">} point */
export const titleOf = ({ kind, swing }) =>
  kind === "choice" ? "Costly choice" : swing > 0 ? "Good luck" : "Bad luck";

/** @type {Record<TurningPoint["kind"], string>} */
export const SIGNS = { choice: "?", luck: "★" };

export class Estimates {
  /**
   * None if the moves that were analysed are not those of the frames.
   * @param {Summary} game
   * @param {Frame[]} frames
   * @param {Analysis} [analysis]
   */
  static of(game, frames, analysis) {
    return analysis && frames.some(({ seq }) => seq === analysis.head)
      ? new Estimates(game, frames, analysis)
      : undefined;
  }

  /**
   * @param {Summary} game
   * @param {Frame[]} frames
   * @param {Analysis} analysis
   */
  constructor(game, frames, analysis) {
    const indexes = new Map(frames.map(({ seq }, index) => [seq, index]));
    /** @param {number} seq */
    const indexOf = (seq) => present(indexes.get(seq));
    this.game = game;
    this.analysis = analysis;
    /** The index of the last frame that was analysed. */
    this.end = indexOf(analysis.head);
    /** Each move, with the indexes of its first frame and its last. */
    this.moves = analysis.moves.map((move) => ({ move, from: indexOf(move.seq), to: indexOf(move.last) }));
    this.mistakes = this.moves.filter(({ move }) => move.costly);
    /** Each turning point, with its move and the index of the frame that shows it. */
    this.points = analysis.turning_points.map((point) => {
      const whole = present(this.moves.find(({ move }) => move.seq === point.seq));
      return { ...point, ...whole, index: point.kind === "choice" ? whole.from : whole.to };
    });
    /** The seats that have chances of their own. One stands for a cooperative table. */
    this.sides = analysis.cooperative ? game.seats.slice(0, 1) : game.seats;
  }

  /** @param {string} seat */
  sideName(seat) {
    return this.analysis.cooperative ? "the table" : nameOf(this.game, seat);
  }

  /**
   * The move that a frame is part of.
   * @param {number} index
   */
  moveAt(index) {
    return this.moves.find(({ from, to }) => from <= index && index <= to);
  }

  /**
   * None past the end of what was analysed.
   * @param {number} index
   */
  chancesAt(index) {
    if (index > this.end) return undefined;
    return this.moves.filter(({ to }) => to <= index).at(-1)?.move.chances ?? this.analysis.start;
  }

  /** @param {string} seat */
  mistakesOf(seat) {
    return this.mistakes.filter(({ move }) => move.seat === seat);
  }
}
