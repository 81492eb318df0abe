// A choice's best moves: as a numbered list, and as the same numbers on the table as it was before the choice.
/** @import { AnalysedMove, State, Summary } from "../../lib/types.js" */
/** @import { Estimates } from "./estimates.js" */
import { h } from "../../lib/dom.js";
import { touches } from "../../lib/steps.js";
import { badge, list } from "../basics.js";
import { drawRank } from "../table/card.js";
import { drawTable } from "../table/table.js";
import { percent } from "./estimates.js";

/**
 * @param {Estimates} estimates
 * @param {AnalysedMove} move
 */
export function drawOptions({ analysis }, move) {
  const rows = move.options.map(({ text, chance }, place) => [
    drawRank(place + 1),
    h("span.option", null, analysis.options[move.seq][place], " ", text === move.text && badge("played")),
    h("b", { title: "The chance of winning with this move" }, percent(chance)),
  ]);
  return list("ol.options", rows);
}

/**
 * @param {Summary} game
 * @param {State} before
 * @param {AnalysedMove} move
 */
export const drawOptionsOnTable = (game, before, { options }) =>
  drawTable(game, before, {
    ranks: (card, zone) => options.flatMap(({ text }, place) => (touches(game, text, card, zone) ? place + 1 : [])),
  });

/**
 * What the best move gains, if it is better by enough to show.
 * @param {Estimates} estimates
 * @param {AnalysedMove} move
 */
export function drawGain({ analysis }, { seq, loss }) {
  return percent(loss) !== "0%" && analysis.gains[seq] && h("p.gain", null, analysis.gains[seq]);
}
