// A member's rating, game by game.
/** @import { Schemas } from "../../lib/types.js" */
import { dayInWords } from "../../lib/days.js";
import { h, svg } from "../../lib/dom.js";
import { last } from "../../lib/values.js";
import { counted, ratingInWords } from "./words.js";

const [WIDTH, HEIGHT, MARGIN] = [600, 100, 8];

/**
 * The line begins at 0, which is a newcomer's rating.
 * @param {Schemas["RatingPoint"][]} points at least one
 */
export function ratingChart(points) {
  const ratings = [0, ...points.map(({ rating }) => rating)];
  const [low, high] = ratings.reduce(([low, high], one) => [Math.min(low, one), Math.max(high, one)], [0, 1]);
  /** @param {number} rating */
  const y = (rating) => (HEIGHT - MARGIN - ((HEIGHT - 2 * MARGIN) * (rating - low)) / (high - low)).toFixed(1);
  const line = ratings.map((rating, place) => `${((WIDTH * place) / points.length).toFixed(1)} ${y(rating)}`);
  const label = `Rating over ${counted(points.length, "game")}, now ${ratingInWords(last(ratings))}`;
  const chart = svg(
    "svg",
    { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, preserveAspectRatio: "none", role: "img", "aria-label": label },
    svg("path", { d: `M0 ${y(0)}H${WIDTH}`, class: "zero" }),
    svg("path", { d: `M${line.join("L")}` }),
  );
  /** @type {(spec: string, texts: string[]) => HTMLElement} */
  const axis = (spec, texts) =>
    h(
      spec,
      null,
      texts.map((text) => h("span", null, text)),
    );
  const days = [points[0], last(points)].map(({ played_on }) => dayInWords(played_on));
  return h("div.rating-chart", null, axis("div.up", [high, low].map(ratingInWords)), chart, axis("div.along", days));
}
