// A game's frames (the position after each move in force), and the entries of its log.
/** @import { Frame, GameClient, StreamFrame } from "./types.js" */
import { last, present } from "./values.js";

/**
 * @param {GameClient} client
 * @param {number} from
 * @returns {Promise<Frame[]>}
 */
export async function loadFrames(client, from = 1) {
  const { frames, next } = await client.get("/replay", { query: { from } });
  return next ? [...frames, ...(await loadFrames(client, next))] : frames;
}

/**
 * Where a link to a move leads: a frame's index, with the move's number if it is not there.
 * @typedef {{ index: number, undone?: number, unknown?: number }} Place
 */

const ENTRIES_A_PAGE = 200;

export class Timeline {
  /** By their `seq`, as the stream has brought them. @type {StreamFrame[]} */
  entries = [];

  /**
   * @param {GameClient} client
   * @param {Frame[]} frames
   * @param {number} version that the frames have reached
   */
  constructor(client, frames, version) {
    this.client = client;
    this.frames = frames;
    this.version = version;
  }

  /**
   * Take in entries from the stream. Gives whether they add to what the frames already told.
   * @param {StreamFrame[]} news
   */
  async add(news) {
    const fresh = news.filter((entry) => entry.seq > this.version);
    if (fresh.length) {
      const standing = fresh.every((entry) => entry.action) ? this.frames : [];
      this.frames = [...standing, ...(await loadFrames(this.client, (standing.at(-1)?.seq ?? 0) + 1))];
      this.version = last(fresh).seq;
    }
    for (const entry of news) this.entries[entry.seq] = entry;
    return fresh.length > 0 || news.some((entry) => entry.replaces || (!entry.action && entry.seq !== 1));
  }

  /** @param {number} origin */
  indexOf(origin) {
    return this.frames.findIndex((frame) => frame.origin === origin);
  }

  /**
   * @param {number} wanted any number that a move has had
   * @returns {Promise<Place>}
   */
  async locate(wanted) {
    const index = this.frames.findIndex((frame) => frame.origin === wanted || frame.seq === wanted);
    if (index >= 0) return { index };
    const entryAt = this.#lookUp();
    let entry = wanted <= this.version ? await entryAt(wanted) : undefined;
    if (!entry?.action) return { index: Infinity, unknown: wanted };
    let undone;
    while (entry) {
      let first = entry;
      while (first.replaces) first = present(await entryAt(first.replaces));
      if (this.indexOf(first.seq) >= 0) return { index: this.indexOf(first.seq), undone };
      undone ??= first.seq;
      entry = await entryAt(entry.parent ?? 1);
    }
    return { index: 0, undone };
  }

  /** Gives an entry by its seq, fetching those that the stream has not brought yet. */
  #lookUp() {
    /** @type {Pick<StreamFrame, "seq" | "action" | "parent" | "replaces">[]} */
    const known = [...this.entries];
    /** @param {number} seq */
    return async (seq) => {
      if (!known[seq]) {
        const query = { after: Math.max(0, seq - ENTRIES_A_PAGE), limit: ENTRIES_A_PAGE };
        for (const entry of (await this.client.get("/events", { query })).entries) known[entry.seq] = entry;
      }
      return known.at(seq);
    };
  }

  /** The entries that are not moves (undos, notes, rulings), each with the move in force that it comes after. */
  asides() {
    const inForce = this.#inForce();
    const asides = [];
    let head = 1;
    for (const entry of this.entries.filter(Boolean)) {
      head = entry.action ? entry.seq : (entry.head ?? head);
      if (entry.action || entry.kind === "open" || entry.kind === "access" || entry.kind === "ignored") continue;
      let at = subjectOf(entry) ?? head;
      while (at && !inForce.has(at)) at = this.entries[at]?.parent ?? 0;
      asides.push({ entry, after: inForce.get(at) });
    }
    return asides;
  }

  /**
   * The texts of the moves that an entry undid.
   * @param {StreamFrame} entry
   */
  undoneBy(entry) {
    const event = last(entry.events);
    return event.type === "undone" ? event.moves.map((seq) => this.entries[seq]?.text ?? "") : [];
  }

  /** From each move in force, and each that it replaced, to its `seq`. */
  #inForce() {
    /** @type {Map<number, number>} */
    const inForce = new Map();
    for (const { seq } of this.frames)
      for (let at = seq; at; at = this.entries[at]?.replaces ?? 0) inForce.set(at, seq);
    return inForce;
  }
}

/**
 * The move that an entry is about, if it names one.
 * @param {StreamFrame} entry
 */
function subjectOf(entry) {
  const event = last(entry.events);
  if ("move" in event) return event.move;
  return event.type === "amended" ? event.target : undefined;
}
