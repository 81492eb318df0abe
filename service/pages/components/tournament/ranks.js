// The table of a tournament's standings.
/** @import { Child } from "../../lib/elements.js" */
/** @import { Schemas } from "../../lib/types.js" */
import { h } from "../../lib/dom.js";
import { shownName } from "../../lib/move-words.js";
import { badge, grid } from "../basics.js";

/**
 * @param {Schemas["Standing"][]} standings
 * @param {{ top: number }[]} rounds those that count
 */
export const drawRanks = (standings, rounds) => [
  grid("Ranks", ["Rank", "Player", "Points", "Opp.", "Wins", "Score"], standings.map(row)),
  finalsOrder(standings, rounds, ["Opp.", "Wins", "Score"]),
];

/**
 * Why the ranks no longer follow the points.
 * @type {(standings: Schemas["Standing"][], rounds: { top: number }[], tieBreaks: string[]) => Child}
 */
export const finalsOrder = (standings, rounds, tieBreaks) =>
  rounds.some(({ top }) => top) &&
  h(
    "p.quiet.finals-order",
    null,
    "Whoever got further in the finals ranks higher, and the last table's places outweigh points.",
    standings.some(({ seed }) => seed) &&
      " Finalists who did equally well rank by seed, their rank before the finals." +
        ` The finals do not count towards ${new Intl.ListFormat("en-GB").format(tieBreaks).replace(/\.$/, "")}.`,
  );

/** @param {Schemas["Standing"]} standing */
export const rankedName = ({ name, player, seed, dropped }) => [
  shownName(player, name),
  seed && [" ", badge(`seed ${seed}`)],
  dropped && [" ", badge("dropped")],
];

/** @param {Schemas["Standing"]} standing */
function row(standing) {
  const { rank, points, opponents, wins, score } = standing;
  return [rank, rankedName(standing), h("b", null, points), opponents, wins, score];
}
