// A game's frames (the position after each move in force), and the entries of its log.
/** @import { Entry, Frame, Game, GameClient } from "./types.js" */
import { framesFrom } from "./patches.js";
import { last, present } from "./values.js";

/**
 * @param {GameClient} client
 * @param {number} from
 * @returns {Promise<Frame[]>}
 */
export async function loadFrames(client, from = 1) {
  const { patches, next } = await client.get("/replay/compact", { query: { from } });
  return [...framesFrom(patches), ...(next ? await loadFrames(client, next) : [])];
}

/**
 * The stream would give the same, but cannot be compressed.
 * @param {GameClient} client
 * @param {number} after
 * @returns {Promise<Entry[]>}
 */
export async function loadEntries(client, after = 0) {
  const { entries, next } = await client.get("/events", { query: { after, include: "story" } });
  return [...entries, ...(next ? await loadEntries(client, next) : [])];
}

/**
 * A game's timeline. The frames may lack what came after `game` was read, so the entries stop there too.
 * @param {GameClient} client
 * @param {Game} game
 * @param {Timeline} [known] an earlier one of the same log, to build on
 * @returns {Promise<Timeline>}
 */
export async function loadTimeline(client, game, known) {
  const { version = Infinity } = game;
  /** @param {Entry[]} entries */
  const reached = (entries) => entries.filter(({ seq }) => seq <= version);
  if (!known) {
    const [frames, entries] = await Promise.all([loadFrames(client), loadEntries(client)]);
    return new Timeline(frames, reached(entries));
  }
  const news = reached(await loadEntries(client, known.version));
  // Earlier entries have lost some of their words.
  if (news.some((entry) => entry.kind === "erasure")) return loadTimeline(client, game);
  const standing = news.every((entry) => entry.kind === "move") ? known.frames : [];
  const frames = [...standing, ...(await loadFrames(client, (standing.at(-1)?.seq ?? 0) + 1))];
  return new Timeline(frames, [...known.entries.filter(Boolean), ...news]);
}

/**
 * Where a link to a move leads: a frame's index, with the move's number if it is not there.
 * @typedef {{ index: number, undone?: number, unknown?: number }} Place
 */

export class Timeline {
  /** By their `seq`. @type {Entry[]} */
  entries = [];

  /**
   * @param {Frame[]} frames
   * @param {Entry[]} entries the log, as far as the frames are known to have reached
   */
  constructor(frames, entries) {
    this.frames = frames;
    for (const entry of entries) this.entries[entry.seq] = entry;
  }

  get version() {
    return last(this.entries).seq;
  }

  /** @param {number} origin */
  indexOf(origin) {
    return this.frames.findIndex((frame) => frame.origin === origin);
  }

  /**
   * @param {number} wanted any number that a move has had
   * @returns {Place}
   */
  locate(wanted) {
    const index = this.frames.findIndex((frame) => frame.origin === wanted || frame.seq === wanted);
    if (index >= 0) return { index };
    let entry = this.entries.at(wanted);
    if (!entry?.action) return { index: Infinity, unknown: wanted };
    let undone;
    while (entry) {
      let first = entry;
      while (first.replaces) first = present(this.entries.at(first.replaces));
      if (this.indexOf(first.seq) >= 0) return { index: this.indexOf(first.seq), undone };
      undone ??= first.seq;
      entry = this.entries.at(entry.parent ?? 1);
    }
    return { index: 0, undone };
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
   * The stories of the moves that an entry undid.
   * @param {Entry} entry
   */
  undoneBy(entry) {
    const event = last(entry.events);
    return event.type === "undone" ? event.moves.map((seq) => this.entries[seq]?.story ?? "") : [];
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
 * @param {Entry} entry
 */
function subjectOf(entry) {
  const event = last(entry.events);
  if ("move" in event) return event.move;
  return event.type === "amended" ? event.target : undefined;
}
