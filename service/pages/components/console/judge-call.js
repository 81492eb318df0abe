// Calling a judge: a dispute on one of the last moves.
/** @import { LiveGame } from "../../lib/live-game.js" */
/** @import { Frame } from "../../lib/types.js" */
import { h } from "../../lib/dom.js";
import { field, form } from "../forms.js";
import { drawMoves } from "./last-moves.js";
import { question } from "./offers.js";
import { Sheet } from "./sheet.js";

const REASONS = ["That move is against the rules.", "The record is wrong.", "We have a question."];

/**
 * @param {LiveGame} live
 * @param {Frame} [frame] the move that it is about, if that is known
 */
export function callJudge(live, frame) {
  const sheet = new Sheet("Call a judge");

  /** @param {Frame} [about] */
  function askWhy(about) {
    /** @param {string} reason */
    async function send(reason) {
      // It names its move, so play that has gone on since is no reason to refuse it.
      await live.client.post("/disputes", { move: about?.origin, reason, expected_version: live.state.version });
      await live.sync();
      sheet.close();
    }
    const reasons = REASONS.map((reason) => sheet.option(reason, () => send(reason)));
    const own = form([field("Or in your own words", "reason", { required: true })], "Call the judge", ({ reason }) =>
      sheet.attempt(() => send(reason)),
    );
    sheet.ask(about && h("p", null, `Move ${about.origin}: ${about.story}`), question("Why?", reasons), own);
  }

  if (frame || !live.recent.length) askWhy(frame);
  else sheet.ask(h("p.ask", null, "About which move?"), drawMoves(live.recent, askWhy));
}
