// The winning chances or the scores over a game. Each seat has its own dash and pawn as well as its colour.
/** @import { Child } from "../../lib/elements.js" */
/** @import { Frame, Summary } from "../../lib/types.js" */
/** @import { Estimates } from "./estimates.js" */
import { h, show, svg } from "../../lib/dom.js";
import { nameOf } from "../../lib/move-words.js";
import { pawn } from "../seats.js";
import { percent, SIGNS, titleOf } from "./estimates.js";

const DASHES = ["none", "7 3", "2 3", "9 3 2 3", "4 6", "12 4", "1 5", "6 2 6 6"];
const [WIDTH, HEIGHT, MARGIN] = [600, 90, 4];
const CHART = { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, preserveAspectRatio: "none", class: "chart", role: "img" };
// The room that a mark needs, as shares of the chart on a phone.
const MARK = { x: 0.07, y: 0.19 };

/**
 * One line. `path` runs over the chart's box, and `valueAt` gives its figure at a frame, for the legend.
 * @typedef {{ label: Child, path: string, valueAt: (index: number) => Child }} Series
 * @typedef {{ x: number, y: number }} Spot as shares of the chart, from its top left
 * @typedef {{ label: string, top: string | number, series: Series[], marks?: HTMLElement[] }} Plot
 */

/** @type {(place: number, d: string) => SVGElement} */
const stroke = (place, d) => svg("path", { d, class: `line seat-${place}`, "stroke-dasharray": DASHES[place] });

/** @type {(frames: Frame[], index: number) => number} */
const x = (frames, index) => Math.round((10 * WIDTH * index) / Math.max(1, frames.length - 1)) / 10;

/** @param {number} share of the height, from the bottom */
const y = (share) => Math.round(10 * (HEIGHT - MARGIN - (HEIGHT - 2 * MARGIN) * share)) / 10;

/**
 * Gives the chart, and a function that moves its cursor to a frame. Without `estimates` it shows the scores.
 * @param {Summary} game
 * @param {Frame[]} frames
 * @param {Estimates | undefined} estimates
 * @param {(index: number) => void} go
 */
export function drawChart(game, frames, estimates, go) {
  const { label, top, series, marks } = estimates ? chances(game, frames, estimates, go) : scores(game, frames);
  const cursor = svg("line", { y1: 0, y2: HEIGHT, class: "cursor" });
  const lines = series.map(({ path }, place) => stroke(place, path));
  const chart = svg("svg", { ...CHART, "aria-label": label }, lines, cursor);
  chart.addEventListener("click", (event) => {
    const box = chart.getBoundingClientRect();
    go(Math.round(((event.clientX - box.left) / box.width) * (frames.length - 1)));
  });
  const values = series.map(() => h("b.value"));
  const legend = series.map(({ label }, place) => {
    const sample = svg("svg", { width: 28, height: 8, "aria-hidden": "true" }, stroke(place, "M0 4H28"));
    return h("span", null, label, sample, values[place]);
  });
  const scale = h("span.scale", { "aria-hidden": "true" }, top);
  return {
    element: [h("div.charted", null, scale, chart, marks), h("p.legend", null, legend)],
    /** @param {number} index */
    point(index) {
      for (const end of ["x1", "x2"]) cursor.setAttribute(end, String(x(frames, index)));
      series.forEach(({ valueAt }, place) => show(values[place], valueAt(index)));
    },
  };
}

/**
 * @param {Summary} game
 * @param {Frame[]} frames
 * @returns {Plot}
 */
function scores(game, frames) {
  const all = frames.flatMap((frame) => Object.values(frame.state.scores));
  const [low, high] = all.reduce(([low, high], score) => [Math.min(low, score), Math.max(high, score)], [0, 1]);
  const series = game.seats.map((seat) => {
    const heights = frames.map(({ state }) => y((state.scores[seat] - low) / (high - low)));
    return {
      label: [pawn(game, seat), nameOf(game, seat)],
      path: heights.map((height, index) => `${index ? `H${x(frames, index)}V` : "M0 "}${height}`).join(""),
      valueAt: (/** @type {number} */ index) => frames[index].state.scores[seat],
    };
  });
  return { label: `Scores over the game, from ${low} to ${high}`, top: high, series };
}

/**
 * @param {Summary} game
 * @param {Frame[]} frames
 * @param {Estimates} estimates
 * @param {(index: number) => void} go
 * @returns {Plot}
 */
function chances(game, frames, estimates, go) {
  const { start, cooperative } = estimates.analysis;
  const dealt = (estimates.moves.at(0)?.from ?? estimates.end + 1) - 1;
  const series = estimates.sides.map((seat) => {
    const moves = estimates.moves.map(({ move, to }) => `L${x(frames, to)} ${y(move.chances[seat])}`);
    return {
      label: cooperative ? "The table" : [pawn(game, seat), nameOf(game, seat)],
      path: `M0 ${y(start[seat])}H${x(frames, dealt)}${moves.join("")}`,
      valueAt(/** @type {number} */ index) {
        const chances = estimates.chancesAt(index);
        return chances && percent(chances[seat]);
      },
    };
  });
  const spots = apart(
    estimates.points.map(({ move, seat, to }) => ({ x: x(frames, to) / WIDTH, y: y(move.chances[seat]) / HEIGHT })),
  );
  const marks = estimates.points.map((point, place) => {
    const title = `Move ${point.move.origin}: ${titleOf(point)}`;
    // The list of turning points offers the same to a keyboard or a screen reader.
    const attributes = { vars: spots[place], title, "aria-hidden": "true", onclick: () => go(point.index) };
    return h(`span.turning.${point.kind}`, attributes, SIGNS[point.kind]);
  });
  return { label: "Estimated winning chances over the game", top: "100%", series, marks };
}

/**
 * A mark that would cover an earlier one goes to the nearest free spot: above or below, or else to one side.
 * @param {Spot[]} wanted
 */
function apart(wanted) {
  /** @type {Spot[]} */
  const placed = [];
  /** @type {(spot: Spot, axis: "x" | "y") => number[]} */
  const along = (spot, axis) => {
    const [step, edge] = [MARK[axis] * 1.001, MARK[axis] / 2];
    const start = Math.min(Math.max(spot[axis], edge), 1 - edge);
    return [0, -1, 1, -2, 2].map((steps) => start + steps * step).filter((at) => edge <= at && at <= 1 - edge);
  };
  /** @param {Spot} spot */
  const free = ({ x, y }) =>
    placed.every((other) => Math.abs(other.x - x) >= MARK.x || Math.abs(other.y - y) >= MARK.y);
  for (const spot of wanted) {
    const near = along(spot, "x").flatMap((x) => along(spot, "y").map((y) => ({ x, y })));
    placed.push(near.find(free) ?? near[0]);
  }
  return placed;
}
