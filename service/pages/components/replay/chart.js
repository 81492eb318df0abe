// The scores over a game. Each seat has its own dash and pawn as well as its colour.
/** @import { Frame, Game } from "../../lib/types.js" */
import { h, svg } from "../../lib/dom.js";
import { nameOf, pawn } from "../seats.js";

const DASHES = ["none", "7 3", "2 3", "9 3 2 3", "4 6", "12 4", "1 5", "6 2 6 6"];
const [WIDTH, HEIGHT] = [600, 90];
const CHART = { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, preserveAspectRatio: "none", class: "chart", role: "img" };

/** @type {(place: number, d: string) => SVGElement} */
const stroke = (place, d) => svg("path", { d, class: `line seat-${place}`, "stroke-dasharray": DASHES[place] });

/**
 * Gives the chart, and a function that moves its cursor to a frame.
 * @param {Game} game
 * @param {Frame[]} frames
 * @param {(index: number) => void} go
 */
export function scoreChart(game, frames, go) {
  const scores = frames.flatMap((frame) => Object.values(frame.state.scores));
  const [low, high] = scores.reduce(([low, high], score) => [Math.min(low, score), Math.max(high, score)], [0, 1]);
  const last = Math.max(1, frames.length - 1);
  /** @param {number} index */
  const x = (index) => ((WIDTH * index) / last).toFixed(1);
  /** @param {number} score */
  const y = (score) => (HEIGHT - 4 - ((HEIGHT - 8) * (score - low)) / (high - low)).toFixed(1);
  const lines = game.seats.map((seat, place) => {
    const steps = frames.map(({ state }, index) => `${index ? `H${x(index)}V` : "M0 "}${y(state.scores[seat])}`);
    return stroke(place, steps.join(""));
  });
  const cursor = svg("line", { y1: 0, y2: HEIGHT, class: "cursor" });
  const chart = svg("svg", { ...CHART, "aria-label": `Scores over the game, from ${low} to ${high}` }, lines, cursor);
  chart.addEventListener("click", (event) => {
    const box = chart.getBoundingClientRect();
    go(Math.round(((event.clientX - box.left) / box.width) * last));
  });
  return {
    element: h("div.charted", null, h("span.scale", { "aria-hidden": "true" }, high), chart, drawLegend(game)),
    /** @param {number} index */
    point: (index) => ["x1", "x2"].forEach((end) => cursor.setAttribute(end, x(index))),
  };
}

/** @param {Game} game */
function drawLegend(game) {
  const seats = game.seats.map((seat, place) => {
    const sample = svg("svg", { width: 28, height: 8, "aria-hidden": "true" }, stroke(place, "M0 4H28"));
    return h("span", null, pawn(game, seat), nameOf(game, seat), sample);
  });
  return h("p.legend", null, seats);
}
