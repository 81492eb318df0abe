// A member's figure, game by game.
import { dayInWords } from "../../lib/days.js";
import { h, svg } from "../../lib/dom.js";
import { last } from "../../lib/values.js";

const [WIDTH, HEIGHT, MARGIN] = [600, 100, 8];

/**
 * @param {string} label what it shows, for someone who cannot see it
 * @param {number[]} figures at least two
 * @param {{ played_on: string }[]} games
 * @param {number} top the scale reaches from 0 to this, and further if the figures do
 * @param {(figure: number) => string} inWords
 */
export function lineChart(label, figures, games, top, inWords) {
  const [low, high] = figures.reduce(([low, high], one) => [Math.min(low, one), Math.max(high, one)], [0, top]);
  /** @param {number} figure */
  const y = (figure) => (HEIGHT - MARGIN - ((HEIGHT - 2 * MARGIN) * (figure - low)) / (high - low)).toFixed(1);
  const line = figures.map((figure, place) => `${((WIDTH * place) / (figures.length - 1)).toFixed(1)} ${y(figure)}`);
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
  const days = [games[0], last(games)].map(({ played_on }) => dayInWords(played_on));
  return h("div.line-chart", null, axis("div.up", [high, low].map(inWords)), chart, axis("div.along", days));
}
