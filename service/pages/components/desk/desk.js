// What the parts of the judge's desk share: the record as it was last read, and the move in hand.
/** @import { Child, Option } from "../../lib/elements.js" */
/** @import { Resource } from "../../lib/resource.js" */
/** @import { Audit, Frame, Game, GameClient, StreamFrame } from "../../lib/types.js" */
import { followGame } from "../../lib/sources.js";
import { loadFrames } from "../../lib/timeline.js";
import { last } from "../../lib/values.js";

/**
 * The frames are read after the audit, so a write that carries the audit's version rests on nothing unseen.
 * @param {GameClient} client
 */
async function read(client) {
  const audit = /** @type {Audit} */ (await client.get("/audit"));
  return { audit, frames: await loadFrames(client) };
}

export class Desk {
  /** The `origin` of the move that is shown, ruled on and amended. */
  move = 0;
  /** The `seq` of the dispute that it was taken in hand for, or 0. */
  dispute = 0;
  /** From the version that each of this desk's writes was made on, to the one that it made. @type {Map<number, number>} */
  written = new Map();
  /** How often the record was read afresh. What was worked out from an earlier edition may no longer hold. */
  edition = 0;

  /**
   * @param {[GameClient, Game]} reached
   * @param {AbortSignal} signal
   * @param {number} seq of the move to begin with; without one, the first move in dispute, or else the last move
   */
  static async open([client, game], signal, seq) {
    /** @type {Desk | undefined} */
    let desk;
    /** @type {Desk["resource"]} */
    const resource = await followGame([client, game], signal, async (_, known) => {
      const record = await read(client);
      if (!known && desk) desk.#beginAfresh(record.audit.version, record.frames);
      return record;
    });
    desk = new Desk(client, game, resource);
    const linked = seq > 1 ? (await client.get("/audit", { query: { move: seq } })).move?.origin : seq;
    await desk.inspect(linked || desk.openDisputes[0]?.origin || last(desk.frames).origin);
    return desk;
  }

  /**
   * @param {GameClient} client
   * @param {Game} game
   * @param {Resource<{ audit: Audit, frames: Frame[] }, StreamFrame>} resource
   */
  constructor(client, game, resource) {
    this.client = client;
    this.game = game;
    this.resource = resource;
  }

  /**
   * A record that was restored from a backup may never have had the move in hand, or this desk's writes.
   * @param {number} version
   * @param {Frame[]} frames
   */
  #beginAfresh(version, frames) {
    this.edition++;
    for (const [from, to] of this.written) if (to > version) this.written.delete(from);
    if (this.move > version) this.move = last(frames).origin;
    if (this.dispute > version) this.dispute = 0;
  }

  get audit() {
    return this.resource.value.audit;
  }

  get frames() {
    return this.resource.value.frames;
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
    this.resource.follow(listener);
  }

  /**
   * An element that is drawn now, and again whenever what it would hold has changed.
   * @param {() => Child} draw
   */
  part(draw, spec = "div") {
    return this.resource.part(draw, spec);
  }

  refresh() {
    return this.resource.refresh();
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

  redraw() {
    return this.resource.redraw();
  }
}
