// What a replay says of its analysis: the chart's heading, a verdict on the move shown, and the whole game's summary.
/** @import { AnalysedMove, AnalysisState, Frame } from "../../lib/types.js" */
/** @import { Estimates } from "./estimates.js" */
import { h } from "../../lib/dom.js";
import { nameOf } from "../../lib/move-words.js";
import { badge, button, list, panel } from "../basics.js";
import { pawn } from "../seats.js";
import { percent, signed, SIGNS, titleOf } from "./estimates.js";

/**
 * Opens a what-if game from the frame `before`, with the move `text` made. A viewer that can open none gives none.
 * @typedef {((before: Frame, text: string) => Promise<unknown>) | undefined} TryMove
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
 * What the choice and the luck of the move at a frame did.
 * @param {Estimates} estimates
 * @param {Frame[]} frames
 * @param {number} index
 * @param {TryMove} tryMove
 */
export function drawVerdict(estimates, frames, index, tryMove) {
  const whole = estimates.moveAt(index);
  if (!whole) return h("p.quiet", null, "Step to a move to see what it did to the chances.");
  const { move, from } = whole;
  const lucky = estimates.sides.reduce((a, b) => (Math.abs(move.luck[b]) > Math.abs(move.luck[a]) ? b : a));
  const seat = move.seat && Math.abs(move.luck[move.seat]) > Math.abs(move.luck[lucky]) - 0.001 ? move.seat : lucky;
  const choice = estimates.better(move)
    ? `This choice cost ${estimates.sideName(move.seat ?? seat)} ${percent(move.loss)}.`
    : move.best && "Nothing was clearly better.";
  const luck = signed(move.luck[seat]) !== "0%" && ` Luck: ${signed(move.luck[seat])} for ${estimates.sideName(seat)}.`;
  return [h("p", null, choice, luck), drawBetter(estimates, move, frames[from - 1], tryMove)];
}

/**
 * @param {Estimates} estimates
 * @param {AnalysedMove} move
 * @param {Frame} before
 * @param {TryMove} tryMove
 */
function drawBetter(estimates, move, before, tryMove) {
  const [better, { best }] = [estimates.better(move), move];
  if (!better || !best) return null;
  const label = { "aria-label": `Try it in place of move ${move.origin}`, title: "Opens a what-if game" };
  const offer = tryMove && button("Try it", () => tryMove(before, best), label);
  return h("p.better", null, h("span", null, h("b", null, "Better: "), better), offer);
}

/** @param {Estimates["points"][number]} point */
export const turningBadge = (point) =>
  badge(`${SIGNS[point.kind]} ${titleOf(point).toLowerCase()}`, point.kind === "choice" ? "warn" : "");

/**
 * @param {Estimates} estimates
 * @param {Frame[]} frames
 * @param {(index: number) => void} go
 * @param {TryMove} tryMove
 */
export function drawSummary(estimates, frames, go, tryMove) {
  const { note, caveats } = estimates.analysis;
  const points = estimates.points.map((point) => {
    const { kind, move, from, to, index } = point;
    const title = `${move.origin}. ${titleOf(point)}, ${signed(point.swing)} for ${estimates.sideName(point.seat)}`;
    const story = frames.slice(from, to + 1).map((frame) => frame.story);
    const sign = h(`span.turning.${kind}`, { "aria-hidden": "true" }, SIGNS[kind]);
    const told = h("span", null, h("b", null, title), h("span.sequel", null, story.join(" ")));
    return [
      button([sign, told], () => go(index), { class: "point" }),
      kind === "choice" && drawBetter(estimates, move, frames[from - 1], tryMove),
    ];
  });
  return panel(
    "Choices and luck",
    list("ul.bare.totals", totals(estimates)),
    h("h3", null, "Turning points"),
    points.length ? list("ul.bare.points", points) : h("p", null, "No single choice or draw made much difference."),
    caveats.map((caveat) => h("p.doubt", null, caveat)),
    h(
      "p.quiet.estimate",
      null,
      "Percentages are of the chance of winning. A total adds up every move, so it can pass 100%. ",
      note,
    ),
  );
}

/** @param {Estimates} estimates */
function totals({ game, analysis: { seats, moves, cooperative } }) {
  /** @type {(name: string, side: string[], ownLuck: boolean) => HTMLElement} */
  function line(name, side, ownLuck) {
    const loss = percent(side.reduce((sum, seat) => sum + seats[seat].loss, 0));
    const made = moves.filter(({ seat }) => seat && side.includes(seat)).length;
    const rate =
      side.length === 1 ? ` (each about ${(100 * seats[side[0]].loss_rate).toFixed(1)}% of the chance left)` : "";
    const choices = `choices cost ${loss} in ${made} ${made === 1 ? "move" : "moves"}${rate}`;
    const luck = ownLuck ? `, luck gave ${signed(seats[side[0]].luck)}` : "";
    return h("span", null, h("b", null, name), `: ${choices}${luck}`);
  }
  const players = game.seats.map((seat) => [pawn(game, seat), line(nameOf(game, seat), [seat], !cooperative)]);
  return cooperative ? [line("The table", game.seats, true), ...players] : players;
}
