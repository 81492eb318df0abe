// The table of a tournament's standings.
/** @import { Schemas } from "../../lib/types.js" */
import { h } from "../../lib/dom.js";
import { badge, grid } from "../basics.js";

/**
 * @param {Schemas["Standing"][]} standings
 * @param {{ top: number }[]} rounds those that count
 */
export const drawRanks = (standings, rounds) => [
  grid("Ranks", ["Rank", "Player", "Points", "Opp.", "Wins", "Score"], standings.map(row)),
  rounds.some(({ top }) => top) &&
    h("p.quiet", null, "Whoever got further in the finals ranks higher, and the last table's places outweigh points."),
];

/** @param {Schemas["Standing"]} standing */
const row = ({ rank, name, player, dropped, points, opponents, wins, score }) => [
  rank,
  [name || player, dropped && [" ", badge("dropped")]],
  h("b", null, points),
  opponents,
  wins,
  score,
];
