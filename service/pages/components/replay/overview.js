// The game as a whole: its chart with a verdict on the move shown, and its summary. It fetches nothing.
/** @import { AnalysisState, Frame, Summary } from "../../lib/types.js" */
/** @import { Actions } from "./insights.js" */
import { h, show } from "../../lib/dom.js";
import { button } from "../basics.js";
import { drawChart } from "./chart.js";
import { Estimates } from "./estimates.js";
import { drawAnalysisState, drawSummary, drawVerdict } from "./insights.js";

export class Overview {
  #heading = h("div.chart-heading");
  #plot = h("div");
  #news = h("div.analysing");
  #verdict = h("div.verdict", { hidden: true });
  chart = h("div", null, this.#heading, this.#plot, this.#news, this.#verdict);
  summary = h("div.insights", { hidden: true });
  /** @type {Estimates | undefined} */
  estimates;
  /** @type {AnalysisState} */
  #state = {};
  /** @type {Frame[]} */
  #frames = [];
  #index = 0;
  #wantsScores = false;
  /** @type {((index: number) => void) | undefined} */
  #pointChart;

  /**
   * @param {Summary} game
   * @param {HTMLElement} board where the table is drawn
   * @param {Actions} actions
   */
  constructor(game, board, actions) {
    this.game = game;
    this.board = board;
    this.actions = actions;
  }

  /**
   * @param {Frame[]} frames
   * @param {AnalysisState} [state] by default, as it was
   */
  draw(frames, state = this.#state) {
    const same = frames === this.#frames && state.analysis === this.#state.analysis;
    [this.#frames, this.#state] = [frames, state];
    if (!same) {
      const estimates = (this.estimates = Estimates.of(this.game, frames, state.analysis));
      this.summary.hidden = this.#verdict.hidden = !estimates;
      show(this.summary, estimates && drawSummary(estimates, frames, { ...this.actions, go: (to) => this.#visit(to) }));
      this.#drawChart();
    }
    show(this.#news, drawAnalysisState(state, Boolean(this.estimates)));
  }

  /** @param {number} index */
  point(index) {
    this.#index = Math.min(index, this.#frames.length - 1);
    this.#pointChart?.(this.#index);
    show(this.#verdict, this.estimates && drawVerdict(this.estimates, this.#frames, this.#index, this.actions));
  }

  /**
   * The summary is far down the page, where a step would go unseen.
   * @param {number} index
   */
  #visit(index) {
    this.actions.go(index);
    this.board.scrollIntoView();
  }

  #drawChart() {
    const chances = this.#wantsScores ? undefined : this.estimates;
    const flip = () => {
      this.#wantsScores = !this.#wantsScores;
      this.#drawChart();
    };
    const other = this.estimates && button(chances ? "Show scores" : "Show chances", flip, { class: "link" });
    show(this.#heading, h("h2", null, chances ? "Winning chances, estimated" : "Scores"), other);
    const { element, point } = drawChart(this.game, this.#frames, chances, this.actions.go);
    show(this.#plot, element);
    this.#pointChart = point;
    this.point(this.#index);
  }
}
