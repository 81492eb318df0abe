// The frame that a replay shows, and all that points at it: the table, the slider, the chart and the list of moves.
/** @import { Timeline } from "../../lib/timeline.js" */
/** @import { Frame, Game } from "../../lib/types.js" */
import { h, show } from "../../lib/dom.js";
import { drawTable } from "../table/table.js";
import { scoreChart } from "./chart.js";
import { MoveList, storyOf } from "./moves.js";

export class Stepper {
  index = 0;
  board = h("div.board");
  told = h("p.told", { tabindex: 0, "aria-live": "polite" });
  chart = h("div");
  slider = h("input", { type: "range", min: 0, "aria-label": "Move" });
  /** @type {((index: number) => void) | undefined} */
  #pointChart;

  /**
   * @param {Game} game
   * @param {Timeline} timeline
   * @param {(frame: Frame) => void} onstep
   */
  constructor(game, timeline, onstep) {
    this.game = game;
    this.timeline = timeline;
    this.onstep = onstep;
    this.moves = new MoveList(game, (index) => this.go(index));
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
    show(this.told, h("b", null, `${this.frame.origin}. `), storyOf(this.game, this.frame));
    this.slider.value = String(this.index);
    this.#pointChart?.(this.index);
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
    const { element, point } = scoreChart(this.game, frames, (index) => this.go(index));
    show(this.chart, element);
    this.#pointChart = point;
    this.slider.max = String(frames.length - 1);
    this.go(to);
  }
}
