// The frame that a replay shows, and all that points at it: the table, the slider, the chart and the list of moves.
/** @import { Timeline } from "../../lib/timeline.js" */
/** @import { AnalysisState, Frame, Summary } from "../../lib/types.js" */
/** @import { TryMove } from "./insights.js" */
/** @import { LoadRetry } from "./retry.js" */
import { h, show } from "../../lib/dom.js";
import { present } from "../../lib/values.js";
import { button } from "../basics.js";
import { drawTable } from "../table/table.js";
import { MoveList, storyOf } from "./moves.js";
import { drawOptions, drawOptionsOnTable } from "./options.js";
import { Overview } from "./overview.js";
import { RetryDialog } from "./retry.js";

export class Stepper {
  index = 0;
  board = h("div.board");
  told = h("p.told", { tabindex: 0, "aria-live": "polite" });
  slider = h("input", { type: "range", min: 0, "aria-label": "Move" });
  /** Says so while the table is the one before the move, with the best moves marked. */
  marked = h("div.marked", { role: "status" });
  /** @type {RetryDialog | undefined} */
  #retrying;

  /**
   * @param {Summary} game
   * @param {Timeline} timeline
   * @param {(frame: Frame) => void} onstep
   * @param {LoadRetry} loadRetry
   * @param {TryMove} [tryMove]
   */
  constructor(game, timeline, onstep, loadRetry, tryMove) {
    this.game = game;
    this.timeline = timeline;
    this.onstep = onstep;
    this.moves = new MoveList(game, (index) => this.go(index));
    this.overview = new Overview(game, this.board, {
      go: (index) => this.go(index),
      showOptions: (index) => this.#showOptions(index),
      retry: (seat) => {
        this.#retrying = new RetryDialog(present(this.overview.estimates), this.timeline.frames, seat, loadRetry);
      },
      tryMove,
    });
    this.slider.addEventListener("input", () => this.go(Number(this.slider.value)));
  }

  get frame() {
    return this.timeline.frames[this.index];
  }

  get atEnd() {
    return this.index === this.timeline.frames.length - 1;
  }

  /** @param {number} to a frame's index; past either end is that end */
  go(to) {
    const { frames } = this.timeline;
    this.index = Math.max(0, Math.min(frames.length - 1, to));
    show(this.board, drawTable(this.game, this.frame.state, { before: frames[this.index - 1]?.state }));
    show(this.marked);
    show(this.told, h("b", null, `${this.frame.origin}. `), storyOf(this.frame));
    this.slider.value = String(this.index);
    this.overview.point(this.index);
    this.moves.point(this.index);
    this.onstep(this.frame);
  }

  /**
   * Draw the timeline as it now is.
   * @param {number} to the index to go to
   */
  redraw(to) {
    const { frames } = this.timeline;
    this.moves.draw(this.timeline);
    this.overview.draw(frames);
    this.#followAnalysis();
    this.slider.max = String(frames.length - 1);
    this.go(to);
  }

  /** @param {AnalysisState} state */
  setAnalysis(state) {
    this.overview.draw(this.timeline.frames, state);
    this.#followAnalysis();
  }

  #followAnalysis() {
    this.moves.mark(this.overview.estimates);
    this.#retrying?.check(this.overview.estimates);
  }

  /** Until the next step. @param {number} index */
  #showOptions(index) {
    const estimates = present(this.overview.estimates);
    const { move, from } = present(estimates.moveAt(index));
    this.go(index);
    show(this.board, drawOptionsOnTable(this.game, this.timeline.frames[from - 1].state, move));
    const back = button("Show the move made", () => this.go(index));
    const caption = h("p.better", null, h("b", null, `The table before move ${move.origin}`), back);
    show(this.marked, caption, drawOptions(estimates, move));
    this.board.scrollIntoView();
    this.board.querySelector(".rank.first")?.scrollIntoView({ block: "nearest" });
  }
}
