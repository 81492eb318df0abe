// A replay laid out: the table beside the moves. It fetches nothing, so a page with no server shows it too.
/** @import { Child } from "../../lib/elements.js" */
/** @import { Place, Timeline } from "../../lib/timeline.js" */
/** @import { Frame, Summary } from "../../lib/types.js" */
/** @import { TryMove } from "./insights.js" */
/** @import { LoadRetry } from "./retry.js" */
import { addressKeeper } from "../../lib/address.js";
import { h, show } from "../../lib/dom.js";
import { playback } from "./playback.js";
import { Stepper } from "./stepper.js";

/**
 * The move that an address asks for, or 0.
 * @param {URLSearchParams} query
 */
export const wantedMove = (query) => Number(query.get("move")?.match(/^\d{1,6}$/)?.[0] ?? 0);

export class Viewer {
  /** Called after each step. */
  onstep = () => {};
  /** The move that was asked for and is not there, until the next step. @type {number | undefined} */
  missed;
  #absent = h("p.absent", { role: "status" });

  /**
   * @param {Summary} game
   * @param {Timeline} timeline
   * @param {AbortSignal} signal
   * @param {LoadRetry} loadRetry
   * @param {TryMove} [tryMove]
   */
  constructor(game, timeline, signal, loadRetry, tryMove) {
    this.signal = signal;
    this.setAddress = addressKeeper(signal);
    this.stepper = new Stepper(game, timeline, (frame) => this.#stepped(frame), loadRetry, tryMove);
  }

  /** @param {Child[]} extras go under the list of moves */
  draw(...extras) {
    const { stepper } = this;
    const dock = h(
      "div.dock.stepping",
      null,
      this.#absent,
      stepper.marked,
      stepper.told,
      playback(stepper, this.signal),
    );
    const side = h("div.side", null, dock, stepper.overview.chart, stepper.moves.element, extras);
    return h("div.split.replaying", null, stepper.board, side, stepper.overview.summary);
  }

  /**
   * Draw the timeline as it now is, at a place.
   * @param {Place} place
   */
  open({ index, undone, unknown }) {
    this.stepper.redraw(index);
    this.missed = undone ?? unknown;
    if (undone) show(this.#absent, `Move ${undone} was taken back. This is the table before it.`);
    if (unknown) show(this.#absent, `There is no move ${unknown} to show. This is the latest.`);
    if (this.missed) this.setAddress({ move: String(this.missed) });
  }

  /**
   * Whoever is at the end follows the game. Anyone else stays on their move, wherever an amendment has put it.
   * @param {Timeline} timeline
   */
  moveOn(timeline) {
    const { stepper, missed } = this;
    if (timeline === stepper.timeline) return;
    const place = !missed && stepper.atEnd ? { index: Infinity } : timeline.locate(missed ?? stepper.frame.origin);
    stepper.timeline = timeline;
    this.open(place);
  }

  /** @param {Frame} frame */
  #stepped({ origin }) {
    this.setAddress({ move: String(origin) });
    this.missed = undefined;
    show(this.#absent);
    this.onstep();
  }
}
