// The scores over a game. Each seat has its own dash and pawn as well as its colour.

import { h, svg } from "../../lib/dom.js";
import { nameOf, pawn } from "../seats.js";

const DASHES = ["none", "7 3", "2 3", "9 3 2 3", "4 6", "12 4", "1 5", "6 2 6 6"];
const [WIDTH, HEIGHT] = [600, 90];

/** Gives the chart, and a function that moves its cursor to a frame. */
export function scoreChart(game, frames, go) {
  const scores = frames.flatMap((frame) => Object.values(frame.state.scores));
  const [low, high] = scores.reduce(([low, high], score) => [Math.min(low, score), Math.max(high, score)], [0, 1]);
  const last = Math.max(1, frames.length - 1);
  const x = (index) => ((WIDTH * index) / last).toFixed(1);
  const y = (score) => (HEIGHT - 4 - ((HEIGHT - 8) * (score - low)) / (high - low)).toFixed(1);
  const stroke = (place, d) => svg("path", { d, class: `line seat-${place}`, "stroke-dasharray": DASHES[place] });
  const lines = game.seats.map((seat, place) =>
    stroke(
      place,
      frames.map(({ state }, index) => `${index ? `H${x(index)}V` : "M0 "}${y(state.scores[seat])}`).join(""),
    ),
  );
  const cursor = svg("line", { y1: 0, y2: HEIGHT, class: "cursor" });
  function onclick(event) {
    const box = event.currentTarget.getBoundingClientRect();
    go(Math.round(((event.clientX - box.left) / box.width) * last));
  }
  const chart = svg(
    "svg",
    {
      viewBox: `0 0 ${WIDTH} ${HEIGHT}`,
      preserveAspectRatio: "none",
      class: "chart",
      role: "img",
      "aria-label": `Scores over the game, from ${low} to ${high}`,
      onclick,
    },
    lines,
    cursor,
  );
  const legend = game.seats.map((seat, place) =>
    h(
      "span",
      null,
      pawn(game, seat),
      nameOf(game, seat),
      svg("svg", { width: 28, height: 8, "aria-hidden": "true" }, stroke(place, "M0 4H28")),
    ),
  );
  return [
    h("div.charted", null, h("span.scale", { "aria-hidden": "true" }, high), chart, h("p.legend", null, legend)),
    (index) => ["x1", "x2"].forEach((end) => cursor.setAttribute(end, x(index))),
  ];
}
