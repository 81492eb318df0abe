// What a replay says of its analysis: the chart's heading, a verdict on the move shown, and the whole game's summary.
/** @import { AnalysedMove, AnalysisState, Frame, TurningPoint } from "../../lib/types.js" */
/** @import { Estimates } from "./estimates.js" */
import { h } from "../../lib/dom.js";
import { nameOf } from "../../lib/move-words.js";
import { badge, button, buttons, list, panel } from "../basics.js";
import { pawn } from "../seats.js";
import { percent, signed, SIGNS, titleOf } from "./estimates.js";
import { drawGain, drawOptions } from "./options.js";

/**
 * Opens a what-if game from the frame `before`, with the move `text` made. A viewer that can open none gives none.
 * @typedef {((before: Frame, text: string) => Promise<unknown>) | undefined} TryMove
 */

/**
 * What can be done from the analysis.
 * @typedef {object} Actions
 * @property {(index: number) => void} go steps to a frame
 * @property {(index: number) => void} showOptions steps to a frame, and marks its move's options on the table
 * @property {(seat: string) => void} retry
 * @property {TryMove} tryMove
 */

/**
 * Why the chart is as it is, or what is under way.
 * @param {AnalysisState} state
 * @param {boolean} analysed whether an analysis is on show
 */
export function drawAnalysisState({ done, ask, absent }, analysed) {
  if (done !== undefined)
    return h("label.working", null, "Working out the winning chances", h("progress", done ? { value: done } : null));
  if (ask) return button(analysed ? "Analyse the new moves too" : "Analyse the game so far", ask);
  return absent && h("p.quiet", null, `No winning chances: ${absent}.`);
}

/**
 * A loss that is not marked as costly may still be large: only a player's worst few get the deeper look.
 * @param {AnalysedMove} move
 * @param {string} mover
 */
function verdictOn({ costly, loss, options }, mover) {
  const gave = `it gave ${mover} a chance of ${percent(options[0].chance - loss)}.`;
  if (costly) return `A costly choice: ${gave}`;
  return percent(loss) === "0%" ? "No move looks better." : `Perhaps not the best choice: ${gave}`;
}

/**
 * What the choice and the luck of the move at a frame did.
 * @param {Estimates} estimates
 * @param {Frame[]} frames
 * @param {number} index
 * @param {Actions} actions
 */
export function drawVerdict(estimates, frames, index, { showOptions, tryMove }) {
  const whole = estimates.moveAt(index);
  if (!whole) return h("p.quiet", null, "Step to a move to see what it did to the chances.");
  const { move, from } = whole;
  const lucky = estimates.sides.reduce((a, b) => (Math.abs(move.luck[b]) > Math.abs(move.luck[a]) ? b : a));
  const seat = move.seat && Math.abs(move.luck[move.seat]) > Math.abs(move.luck[lucky]) - 0.001 ? move.seat : lucky;
  const choice = move.options.length > 0 && verdictOn(move, estimates.sideName(move.seat ?? seat));
  const luck = signed(move.luck[seat]) !== "0%" && ` Luck: ${signed(move.luck[seat])} for ${estimates.sideName(seat)}.`;
  const said = h("p", null, choice, luck);
  if (move.options.length < 2 && !move.costly) return said;
  const onTable = button("Show on the table", () => showOptions(index));
  const offers = buttons(onTable, drawTryIt(move, frames[from - 1], tryMove));
  return [said, drawOptions(estimates, move), drawGain(estimates, move), offers];
}

/**
 * @param {AnalysedMove} move
 * @param {Frame} before
 * @param {TryMove} tryMove
 */
function drawTryIt({ best, costly, origin }, before, tryMove) {
  const label = { "aria-label": `Try it in place of move ${origin}`, title: "Opens a what-if game with the best move" };
  return costly && best && tryMove && button("Try it", () => tryMove(before, best), label);
}

/** @param {Pick<TurningPoint, "kind" | "swing">} point */
export const turningBadge = (point) =>
  badge(`${SIGNS[point.kind]} ${titleOf(point).toLowerCase()}`, point.kind === "choice" ? "warn" : "");

/**
 * @param {Estimates} estimates
 * @param {Frame[]} frames
 * @param {Actions} actions
 */
export function drawSummary(estimates, frames, { go, showOptions, retry, tryMove }) {
  const { note, caveats, better, cooperative, luck } = estimates.analysis;
  const points = estimates.points.map((point) => {
    const { kind, move, from, to, index } = point;
    const title = `${move.origin}. ${titleOf(point)}, ${signed(point.swing)} for ${estimates.sideName(point.seat)}`;
    const story = frames.slice(from, to + 1).map((frame) => frame.story);
    const sign = h(`span.turning.${kind}`, { "aria-hidden": "true" }, SIGNS[kind]);
    const told = h("span", null, h("b", null, title), h("span.sequel", null, story.join(" ")));
    if (kind === "luck") return button([sign, told], () => go(index), { class: "point" });
    const instead = h("span", null, h("b", null, "Better: "), better[move.seq]);
    return [
      button([sign, told], () => showOptions(index), { class: "point" }),
      h("p.better", null, instead, drawTryIt(move, frames[from - 1], tryMove)),
    ];
  });
  const totals = panel(
    "Choices and luck",
    list(
      "ul.bare.totals",
      estimates.game.seats.map((seat) => drawAccuracy(estimates, seat, retry)),
    ),
    cooperative && h("p", null, `The table was ${luck[estimates.sides[0]]}.`),
    caveats.map((caveat) => h("p.doubt", null, caveat)),
    h("p.quiet.estimate", null, "Accuracy says how well a player chose, whatever the cards did."),
  );
  const turns = panel(
    "Turning points",
    points.length ? list("ul.bare.points", points) : h("p", null, "No single choice or draw made much difference."),
    h("p.quiet.estimate", null, "Percentages are chances of winning. ", note),
  );
  return [totals, turns];
}

/**
 * @param {Estimates} estimates
 * @param {string} seat
 * @param {Actions["retry"]} retry
 */
function drawAccuracy(estimates, seat, retry) {
  const { game, analysis } = estimates;
  const [name, { accuracy }, { length }] = [nameOf(game, seat), analysis.seats[seat], estimates.mistakesOf(seat)];
  const figure = accuracy === null ? "no accuracy" : ["accuracy ", h("b.large", null, accuracy), " of 100"];
  const mistakes = accuracy !== null && `${length || "no"} costly ${length === 1 ? "choice" : "choices"}`;
  const rest = [mistakes, !analysis.cooperative && analysis.luck[seat]].filter(Boolean).join(", ");
  return [
    pawn(game, seat),
    h("span.whose-total", null, h("b", null, name), ": ", figure, h("span.quiet", null, " ", rest)),
    length > 0 && button("Retry my mistakes", () => retry(seat), { "aria-label": `Retry my mistakes: ${name}` }),
  ];
}
