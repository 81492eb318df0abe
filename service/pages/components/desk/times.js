// The report's part on time: how long each player thought, and the times that cannot be true.
/** @import { Audit, Game } from "../../lib/types.js" */
import { h } from "../../lib/dom.js";
import { duration } from "../../lib/durations.js";
import { nameOf } from "../../lib/move-words.js";
import { grid, list } from "../basics.js";

/**
 * @param {Game} game
 * @param {Audit} audit
 */
export function drawTimes(game, { thinking, false_times: falseTimes }) {
  const rows = Object.entries(thinking).map(([seat, { moves, total, usual, longest, longest_move: move }]) => [
    nameOf(game, seat),
    [duration(total), h("div.quiet", null, moves === 1 ? "1 move" : `${moves} moves`)],
    duration(usual),
    [duration(longest), h("div.quiet", null, `move ${move}`)],
  ]);
  const doubts = falseTimes.map(({ move, story }) => `Move ${move} is not timed. ${story}`);
  return h(
    "div.times",
    null,
    h("h3", null, "Thinking time"),
    rows.length > 0 && grid("Thinking time", ["Player", "Total", "Usual", "Longest"], rows),
    h(
      "p.quiet",
      null,
      rows.length
        ? "Holds are left out. Undone moves count, and so does a wait until time was called."
        : "No move in this record can be timed.",
    ),
    doubts.length > 0 && [h("h3", null, "Times that cannot be true"), list("ul", doubts)],
  );
}
