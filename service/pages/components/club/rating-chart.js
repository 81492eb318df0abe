// A member's rating, game by game.
/** @import { Schemas } from "../../lib/types.js" */
import { last } from "../../lib/values.js";
import { lineChart } from "./line-chart.js";
import { counted, ratingInWords } from "./words.js";

/**
 * The line begins at 0, which is a newcomer's rating.
 * @param {Schemas["RatingPoint"][]} points at least one
 */
export function ratingChart(points) {
  const ratings = [0, ...points.map(({ rating }) => rating)];
  const label = `Rating over ${counted(points.length, "game")}, now ${ratingInWords(last(ratings))}`;
  return lineChart(label, ratings, points, 1, ratingInWords);
}
