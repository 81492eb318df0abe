// What the parts of the judge's desk share: the record as it was last read, and the move in hand.
/** @import { Child, Option } from "../../lib/elements.js" */
/** @import { Audit, Frame, Game, GameClient } from "../../lib/types.js" */
import { h, show } from "../../lib/dom.js";
import { loadFrames } from "../../lib/timeline.js";
import { last } from "../../lib/values.js";

/**
 * The frames are read after the audit, so a write that carries the audit's version rests on nothing unseen.
 * @param {GameClient} client
 * @returns {Promise<[Game, Audit, Frame[]]>}
 */
async function read(client) {
  const audit = /** @type {Audit} */ (await client.get("/audit"));
  const [game, frames] = await Promise.all([client.get(""), loadFrames(client)]);
  return [game, audit, frames];
}

export class Desk {
  /** The `origin` of the move that is shown, ruled on and amended. */
  move = 0;
  /** The `seq` of the dispute that it was taken in hand for, or 0. */
  dispute = 0;
  /** From the version that each of this desk's writes was made on, to the one that it made. @type {Map<number, number>} */
  written = new Map();
  /** @type {(() => unknown)[]} */
  #listeners = [];

  /**
   * @param {GameClient} client
   * @param {number} seq of the move to begin with; without one, the first move in dispute, or else the last move
   */
  static async open(client, seq) {
    const desk = new Desk(client, ...(await read(client)));
    const linked = seq > 1 ? (await client.get("/audit", { query: { move: seq } })).move?.origin : seq;
    await desk.inspect(linked || desk.openDisputes[0]?.origin || last(desk.frames).origin);
    return desk;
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

  get version() {
    return this.audit.version;
  }

  get openDisputes() {
    return this.audit.disputes.filter((one) => one.in_force);
  }

  /** Where the move in hand is among the frames: -1 if it has been taken back. */
  get place() {
    return this.frames.findIndex((frame) => frame.origin === this.move);
  }

  /** @param {Frame} frame */
  titleOf({ origin, story }) {
    return `${origin}. ${origin > 1 ? story : "The game is set up."}`;
  }

  /** @param {number} chosen is listed even if it has been taken back */
  moveOptions(chosen) {
    /** @type {Option<number>[]} */
    const listed = this.frames.map((frame) => [frame.origin, this.titleOf(frame)]);
    if (!listed.some(([origin]) => origin === chosen)) listed.push([chosen, `${chosen}. (taken back)`]);
    return listed;
  }

  /** @param {() => unknown} listener is called when the record changes, or another move is taken in hand */
  follow(listener) {
    this.#listeners.push(listener);
  }

  /**
   * An element that is drawn now, and again whenever what it would hold has changed.
   * @param {() => Child} draw
   */
  part(draw, spec = "div") {
    const element = h(spec);
    let drawn = "";
    function redraw() {
      const next = h("div", null, draw());
      if (next.innerHTML === drawn) return;
      drawn = next.innerHTML;
      show(element, [...next.childNodes]);
    }
    this.follow(redraw);
    redraw();
    return element;
  }

  async refresh() {
    const [game, audit, frames] = await read(this.client);
    if (audit.version < this.version) return;
    [this.game, this.audit, this.frames] = [game, audit, frames];
    await this.redraw();
  }

  /**
   * Take a move in hand.
   * @param {number} origin
   * @param {number} [dispute] by default, the first that is open on that move
   */
  inspect(origin, dispute) {
    this.move = origin;
    this.dispute = dispute ?? this.openDisputes.find((one) => one.origin === origin)?.seq ?? 0;
    return this.redraw();
  }

  async redraw() {
    await Promise.all(this.#listeners.map((listener) => listener()));
  }
}
