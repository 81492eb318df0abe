// The outbox's dealings with the API: each write, and the look at the record that follows it.
// The answer to a move has all that the look needs, so a tap is one request.
/** @import { News, Outcome, Recorded, Sight, Step } from "./queue.js" */
/** @import { Frame, Game, GameClient, LastTable, Queued, Schemas } from "./types.js" */
import { isBot, lastByPerson, playsItself } from "./bots.js";
import { expected } from "./errors.js";
import { officiates } from "./roles.js";
import { seatOf } from "./steps.js";
import { present } from "./values.js";

/** @typedef {Schemas["EntryPage"]["entries"][number]} Entry */
/**
 * The record at one version. `entries` reach back to the first of the `frames`.
 * @typedef {object} Found
 * @property {Schemas["State"]} state
 * @property {Schemas["Choices"]} legal
 * @property {Frame[]} frames
 * @property {Entry[]} entries
 * @property {Schemas["SignedReceipts"]} [signed]
 */

const RECENT = 12;
/** Against bots, the frames reach back to a person's last move, for Undo to name; but no further than this. */
const MOST_REPLIES = 100;
const QUEUED = { queued: true };
const WITH_LOOK = { ...QUEUED, query: { include: "state,choices,entries,frames,signed" } };

export class GameCourier {
  /**
   * @param {GameClient} client
   * @param {Game} game
   * @param {(table: LastTable, signed: Found["signed"]) => void} onlook is given what each look finds
   */
  constructor(client, game, onlook) {
    this.client = client;
    this.game = game;
    this.onlook = onlook;
  }

  /** The frames read so far, which hold while moves are only added. @type {Frame[]} */
  #frames = [];
  /** @type {Entry[]} */
  #entries = [];
  #version = 0;
  #hash = "";
  /** The answer to the last move, until the look that follows it. @type {Schemas["Receipt"] | undefined} */
  #answer;

  /**
   * @param {Step} step
   * @returns {Promise<Outcome>}
   */
  async send(step) {
    try {
      return await this.#write(step);
    } catch (error) {
      const { passing, status, problem } = expected(error);
      if (passing || status === 401) throw error;
      if (status === 409 && problem.field === "expected_hash") return {};
      if (status === 409 && (problem.version ?? step.version) > step.version) return {};
      if (step.kind !== "moves") return { refusal: problem };
      // One move that is not fit to send spoils a whole batch, so it is found by going singly.
      if (step.moves.length > 1 && officiates(this.game.you)) return this.send({ ...step, moves: [step.moves[0]] });
      return { refusal: { ...problem, id: step.moves[0].id } };
    }
  }

  /**
   * @param {Step} step
   * @returns {Promise<Outcome>}
   */
  async #write(step) {
    const { client } = this;
    const seen = { expected_version: step.version, expected_hash: step.hash };
    switch (step.kind) {
      case "undo":
        return { asked: "request" in (await client.post("/undo", { to: step.to, ...seen }, QUEUED)) };
      case "repair":
        await client.post("/amendments", { edits: step.edits, reason: step.reason, ...seen }, QUEUED);
        return {};
      case "moves":
        return this.#play(step.moves, seen);
    }
  }

  /**
   * Only officials may send a batch.
   * @param {Queued[]} moves
   * @param {{ expected_version: number, expected_hash?: string }} seen
   */
  async #play(moves, seen) {
    if (officiates(this.game.you)) {
      const answer = await this.client.post("/batches", { moves, ...seen }, WITH_LOOK);
      this.#answer = answer;
      return answer.accepted.length === moves.length ? {} : { refusal: present(answer.refused) };
    }
    this.#answer = await this.client.post("/actions", { text: moves[0].text, ...seen }, WITH_LOOK);
    return {};
  }

  /**
   * @param {number} after
   * @param {string} [hash] of that version
   * @returns {Promise<Sight>}
   */
  async look(after, hash) {
    const { game } = this;
    const answered = this.#fromAnswer(after, hash);
    const found = answered ?? (await (after || this.#version ? this.#read(after) : this.#readFirst()));
    const wentBack = !answered && !holds(found.entries, after, hash);
    const { state, legal, frames, entries, signed } = wentBack ? await this.#read(0) : found;
    this.#hash = entries.at(-1)?.hash ?? this.#hash;
    [this.#frames, this.#version] = [frames.slice(-this.#wanted(frames)), state.version];
    this.#entries = entries.filter(({ seq }) => seq >= (this.#frames[0]?.seq ?? state.head));
    const choices = legal.choices.filter(({ text }) =>
      officiates(game.you) ? state.held || !playsItself(game, seatOf(game, text)) : game.you.seat,
    );
    this.onlook({ game, state, choices, recent: this.#frames }, signed);
    const sight = { ...sightOf(entries, frames, wentBack ? 0 : after, game), hash: this.#hash };
    return wentBack ? { ...sight, log: entries.map((entry) => entry.hash) } : sight;
  }

  /**
   * Only if the write followed straight on the last look, and left the earlier moves as they were.
   * @param {number} after
   * @param {string} [hash]
   * @returns {Found | undefined}
   */
  #fromAnswer(after, hash) {
    const answer = this.#answer;
    this.#answer = undefined;
    if (!answer || after !== this.#version || hash !== this.#hash) return;
    const [entries, frames] = [present(answer.entries), present(answer.frames)];
    if (after + entries.length !== answer.version || entries.some(({ head }) => head)) return;
    return {
      state: present(answer.state),
      legal: present(answer.choices),
      frames: [...this.#frames, ...frames],
      entries: [...this.#entries, ...entries],
      signed: answer.signed,
    };
  }

  /**
   * @param {number} after
   * @returns {Promise<Found>}
   */
  async #read(after) {
    const [state, legal] = await Promise.all([this.client.get("/state"), this.client.get("/choices")]);
    const { version, head } = state;
    const frames = await this.#readFrames(after || head, head, version);
    const first = Math.min(after, this.#version || after, frames[0]?.seq ?? head, version);
    const entries = await this.#readEntries(Math.max(0, first - 1));
    if (!holds(entries, this.#version, this.#hash)) {
      [this.#frames, this.#version] = [[], 0];
      return this.#read(after);
    }
    // A move came between the requests.
    if (legal.version !== version || entries.at(-1)?.seq !== version) return this.#read(after);
    return { state, legal, frames, entries };
  }

  /**
   * The game's detail has just told its version, so a new console can ask for everything at once.
   * @returns {Promise<Found>}
   */
  async #readFirst() {
    const version = this.game.version ?? 1;
    const [state, legal, frames, entries] = await Promise.all([
      this.client.get("/state"),
      this.client.get("/choices"),
      this.#readFrames(version, version, version),
      this.#readEntries(0),
    ]);
    const still = [state.version, legal.version, entries.at(-1)?.seq].every((one) => one === version);
    return still && (frames.at(-1)?.seq ?? 1) === state.head ? { state, legal, frames, entries } : this.#read(0);
  }

  /**
   * How many of the last frames to have.
   * @param {Frame[]} frames
   */
  #wanted(frames) {
    if (!this.game.bots?.length) return RECENT;
    return Math.max(RECENT, Math.min(MOST_REPLIES, frames.length - lastByPerson(this.game, frames)));
  }

  /**
   * The last moves in force, and all of those after the seq `after`.
   * @param {number} after
   * @param {number} head
   * @param {number} version
   */
  async #readFrames(after, head, version) {
    const known = this.#frames;
    if (after === this.#version) {
      const added = version > after ? await this.#framesFrom(after + 1) : [];
      // If every new entry is a move in force, the earlier ones are as they were.
      if (added.length === version - after) return [...known, ...added];
    }
    // Undone moves and notes leave gaps in the numbers.
    for (let span = RECENT; ; span *= 4) {
      const from = Math.max(2, Math.min(after + 1, head - span));
      const frames = await this.#framesFrom(from);
      if (from === 2 || frames.length >= this.#wanted(frames)) return frames;
    }
  }

  /**
   * @param {number} from
   * @returns {Promise<Frame[]>}
   */
  async #framesFrom(from) {
    const { frames, next } = await this.client.get("/replay", { query: { from } });
    return next ? [...frames, ...(await this.#framesFrom(next))] : frames;
  }

  /**
   * @param {number} after
   * @returns {Promise<Entry[]>}
   */
  async #readEntries(after) {
    const { entries, next } = await this.client.get("/events", { query: { after } });
    return next ? [...entries, ...(await this.#readEntries(next))] : entries;
  }
}

/**
 * Whether a log still has a version that was seen before. Any log has version 0.
 * @type {(entries: Entry[], version: number, hash?: string) => boolean}
 */
const holds = (entries, version, hash) =>
  !version || entries.some((entry) => entry.seq === version && (!hash || entry.hash === hash));

/**
 * @param {Entry[]} entries
 * @param {Frame[]} frames
 * @param {number} after
 * @param {Game} game
 * @returns {Omit<Sight, "hash">}
 */
function sightOf(entries, frames, after, game) {
  const { you } = game;
  const bySeq = new Map(entries.map((entry) => [entry.seq, entry]));
  const successors = new Map(entries.map((entry) => [entry.replaces, entry.seq]));
  const texts = new Map(frames.map((frame) => [frame.seq, frame.text]));
  /** A move that is judged again gets a new seq. @type {(seq: number) => number} */
  const now = (seq) => (successors.has(seq) ? now(successors.get(seq) ?? seq) : seq);
  /** @type {(seq: number) => number} */
  const sansImplied = (seq) => (bySeq.get(seq)?.implied ? sansImplied(bySeq.get(seq)?.parent ?? 1) : seq);
  /** @type {(entry: Entry) => Recorded} */
  const recorded = ({ seq, hash, id, parent = 1 }) => ({
    seq,
    hash,
    id,
    text: texts.get(seq) ?? texts.get(now(seq)) ?? "",
    to: sansImplied(parent),
  });
  const amendedAt = new Set(entries.filter(({ kind }) => kind === "amendment").map(({ time }) => time));

  /** @type {(entry: Entry) => News[]} */
  function newsOf(entry) {
    const { id, head, parent, by } = entry;
    const amended = entry.events.find((event) => event.type === "amended");
    // The referee revises guesses by itself, to fit a move.
    if (amended) return amended.how === "guess" ? [] : [{ kind: "amendment", reason: amended.reason, seq: entry.seq }];
    if (head) return [entry.kind === "undo" ? { kind: "undo", to: head } : { kind: "change" }];
    if (!parent) return id ? [{ kind: "needless", id }] : [];
    if (entry.implied || entry.replaces || (!id && amendedAt.has(entry.time))) return [];
    const move = recorded(entry);
    const own = by.role === "seat" && by.seat === you.seat;
    return [{ kind: "move", ...move, to: now(move.to), own, bot: by.role === "seat" && isBot(game, by.seat) }];
  }

  return {
    version: entries.at(-1)?.seq ?? after,
    line: entries
      .filter(({ seq, seat, implied }) => texts.has(seq) && !implied && !playsItself(game, seat))
      .map(recorded),
    news: entries.filter(({ seq }) => seq > after).flatMap(newsOf),
  };
}
