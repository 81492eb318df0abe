// What a result comes to: the one on record, or the one that a dry run of the form gives.
/** @import { Child } from "../../lib/elements.js" */
/** @import { GameClient, ResultDetails, Schemas, Summary } from "../../lib/types.js" */
import { h, show } from "../../lib/dom.js";
import { expected } from "../../lib/errors.js";
import { nameOf } from "../../lib/move-words.js";
import { grid } from "../basics.js";
import { namesOf } from "../seats.js";
import { endingOf } from "../summary.js";
import { placeOf, totalOf } from "./words.js";

/** Milliseconds without a key before the server is asked. */
const TYPING = 250;

/**
 * @param {string} title
 * @param {Summary} game
 * @param {ResultDetails} details
 */
export function drawResult(title, game, { sheet, winners, points }) {
  const rows = game.seats.map((seat) => [
    nameOf(game, seat),
    totalOf(sheet.seats[seat]),
    placeOf(sheet.seats[seat]),
    ...(points ? [points[seat] ?? "–"] : []),
  ]);
  const won = winners.length ? `Won by ${namesOf(game, winners)}` : "Nobody wins";
  return [
    h("p", null, h("b", null, `${title}: `), sheet.reason ? `${won} (${endingOf(sheet.reason)}).` : "In play."),
    grid(title, ["Player", "Total", "Place", ...(points ? ["Tournament points"] : [])], rows),
  ];
}

export class Preview {
  element = h("div.wide.foreseen", { "aria-live": "polite" });
  /** Those on the screen. @type {string[]} */
  #warnings = [];
  #turn = 0;

  /**
   * @param {GameClient} client
   * @param {Summary} game
   */
  constructor(client, game) {
    this.client = client;
    this.game = game;
  }

  /**
   * Show this, and drop any answer that is on its way.
   * @param {Child} content
   * @param {string[]} warnings
   */
  tell(content, warnings = []) {
    this.#turn++;
    this.#warnings = warnings;
    this.element.ariaBusy = "false";
    const cautions = warnings.map((warning) => h("p.caution", null, warning));
    show(this.element, content, cautions);
  }

  /**
   * Show what a conclusion would give, once typing has paused.
   * @param {Schemas["Conclusion"]} conclusion
   */
  soon(conclusion) {
    const turn = ++this.#turn;
    this.element.ariaBusy = "true";
    setTimeout(async () => {
      try {
        if (turn === this.#turn && this.element.isConnected) await this.#run(conclusion, turn);
      } catch (error) {
        const { message } = expected(error);
        if (turn === this.#turn) this.tell(h("p.caution", null, message));
      }
    }, TYPING);
  }

  /**
   * Show it now, and say whether it brings a warning that was not on the screen.
   * @param {Schemas["Conclusion"]} conclusion
   */
  async warnsAnew(conclusion) {
    const seen = this.#warnings;
    const warnings = await this.#run(conclusion, ++this.#turn);
    return warnings.some((warning) => !seen.includes(warning));
  }

  /**
   * @param {Schemas["Conclusion"]} conclusion
   * @param {number} turn
   */
  async #run(conclusion, turn) {
    const { result, warnings } = await this.client.post("/conclusions", conclusion, { query: { dry_run: true } });
    if (turn === this.#turn) this.tell(drawResult("Once saved", this.game, result), warnings);
    return warnings;
  }
}
