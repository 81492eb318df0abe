// What the parts of the judge's desk share: the record as it was last read, and the move in hand.
/** @import { Child } from "../../lib/elements.js" */
/** @import { Audit, Frame, Game, GameClient } from "../../lib/types.js" */
import { h, show } from "../../lib/dom.js";
import { loadFrames } from "../../lib/timeline.js";
import { last } from "../../lib/values.js";

/** @type {(client: GameClient) => Promise<[Game, Audit, Frame[]]>} */
const read = (client) =>
  Promise.all([client.get(""), /** @type {Promise<Audit>} */ (client.get("/audit")), loadFrames(client)]);

export class Desk {
  /** The `seq` of the move that is shown, ruled on and amended. */
  move = 0;
  /** Called when a move is taken in hand. */
  oninspect = async () => {};
  /** @type {(() => void)[]} */
  #redraws = [];

  /** @param {GameClient} client */
  static async open(client) {
    return new Desk(client, ...(await read(client)));
  }

  /**
   * @param {GameClient} client
   * @param {Game} game
   * @param {Audit} audit
   * @param {Frame[]} frames
   */
  constructor(client, game, audit, frames) {
    this.client = client;
    this.game = game;
    this.audit = audit;
    this.frames = frames;
  }

  get openDisputes() {
    return this.audit.disputes.filter((one) => one.in_force);
  }

  /**
   * An element that is drawn now, and again at each refresh.
   * @param {(element: HTMLElement) => Child} draw
   */
  part(draw, spec = "div") {
    const element = h(spec);
    const redraw = () => show(element, draw(element));
    this.#redraws.push(redraw);
    redraw();
    return element;
  }

  async refresh() {
    [this.game, this.audit, this.frames] = await read(this.client);
    for (const redraw of this.#redraws) redraw();
    await this.inspect(this.move);
  }

  /**
   * Take a move in hand, or the one that has replaced it.
   * @param {number | null} seq without one, the first move in dispute, or else the last move
   */
  inspect(seq) {
    const wanted = seq || this.openDisputes[0]?.move || last(this.frames).seq;
    this.move = this.frames.findLast((frame) => frame.replaces === wanted)?.seq ?? wanted;
    return this.oninspect();
  }
}
