// The ways out of trouble: the last moves to correct, a table that looks different, and a call for a judge.
/** @import { LiveGame } from "../../lib/live-game.js" */
/** @import { Frame } from "../../lib/types.js" */
import { h } from "../../lib/dom.js";
import { judges } from "../../lib/roles.js";
import { button } from "../basics.js";
import { Correction } from "./correction.js";
import { askForFix } from "./fixes.js";
import { callJudge } from "./judge-call.js";
import { drawMoves } from "./last-moves.js";

/**
 * Whether the user may correct the record, rather than only call a judge to it.
 * @param {LiveGame} live
 */
export const corrects = ({ game, scribing }) => judges(game.you) || (scribing && game.mode === "table");

/**
 * @param {LiveGame} live
 * @param {(text: string) => unknown} enter
 * @param {() => void} leave is called when one of the ways is taken
 */
export function drawMending(live, enter, leave) {
  const { game, state, scribing, recent } = live;
  /** @type {(label: string, open: () => unknown) => HTMLElement} */
  const way = (label, open) =>
    button(label, () => {
      leave();
      return open();
    });
  /** @param {Frame} frame */
  function pick(frame) {
    leave();
    return corrects(live) ? new Correction(live).ofMove(frame.origin) : callJudge(live, frame);
  }
  const fixable = scribing && game.mode === "table" && game.words?.fixes && state.status === "playing";
  const ways = [
    fixable && way("The table looks different", () => askForFix(live, (text) => enter(text))),
    !judges(game.you) && way("Call a judge", () => callJudge(live)),
  ];
  const earlier = corrects(live) && way("Earlier moves", () => new Correction(live).ofAnyMove());
  return [h("div.chips", null, ways), drawMoves(recent.slice(-8), pick), earlier];
}
