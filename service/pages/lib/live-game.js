// A game as its console knows it, and the moves that go to it. There is no page in here.
/** @import { Frame, Game, GameClient, LastTable, Problem, State } from "./types.js" */
import { expected, OFFLINE } from "./errors.js";
import { Outbox } from "./outbox.js";
import { officiates } from "./roles.js";
import { store } from "./storage.js";
import { present } from "./values.js";

export class LiveGame {
  online = true;
  /** @type {Problem | null} */
  refusal = null;
  /** The position before this one, to mark changes against. @type {State | undefined} */
  before;
  /** The texts of the moves that a requested undo would take back. @type {string[]} */
  atStake = [];
  /** The last dozen moves in force, oldest first. @type {Frame[]} */
  recent = [];
  /** Called whenever there is something new to draw. */
  onsync = () => {};
  #table;

  /**
   * Unless a table was `kept`, there is no state before the first `sync`.
   * @param {GameClient} client
   * @param {Game} game
   * @param {LastTable | undefined} kept
   */
  constructor(client, game, kept) {
    this.client = client;
    this.game = game;
    this.scribing = officiates(game.you);
    this.outbox = new Outbox(client);
    this.#table = kept;
  }

  get state() {
    return present(this.#table).state;
  }

  /** The legal actions that are this user's to enter. */
  get actions() {
    return present(this.#table).actions;
  }

  get status() {
    return { waiting: this.outbox.moves.length, online: this.online };
  }

  /** What `undo` would take back. @returns {{ text: string } | null} */
  get lastEntered() {
    return this.outbox.moves.at(-1) ?? this.recent.at(-1) ?? null;
  }

  /**
   * A player's move is sent at once, and a scribe's by way of the outbox.
   * @param {string} text
   */
  async enter(text) {
    if (!this.scribing) return this.sync(await this.#play(text));
    const refused = this.refusal?.id ?? undefined;
    // The table stands as it did before a refused move, so a new move goes before that one, or else takes its place.
    const mends = this.refusal?.rule?.id === "table.awaiting-card" || this.outbox.moves.length > 1;
    if (refused && !mends) this.outbox.remove(refused);
    this.outbox.add(text, this.online ? refused : undefined);
    this.onsync();
    void this.sync();
  }

  async undo() {
    if (this.online && this.outbox.moves.length) await this.sync();
    if (this.outbox.moves.length) this.outbox.takeBack();
    else await this.client.post("/undo", { expected_version: this.state.version });
    return this.sync();
  }

  async redo() {
    await this.client.post("/redo", {});
    return this.sync();
  }

  /**
   * Send what waits, and read the position.
   * @param {Problem | null} refused the answer to a player's own move
   */
  async sync(refused = null) {
    try {
      do this.refusal = refused ?? (this.scribing ? await this.outbox.send() : null);
      while (!(await this.#read()));
      this.atStake = await this.#readAtStake();
      this.online = true;
    } catch (error) {
      if (!expected(error).passing || !this.#table) throw error;
      this.online = false;
    }
    this.onsync();
  }

  /**
   * Gives the refusal, if any.
   * @param {string} text
   */
  async #play(text) {
    try {
      await this.client.post("/actions", { text, expected_version: this.state.version });
      return null;
    } catch (error) {
      const { status, problem } = expected(error);
      return status === OFFLINE ? null : problem;
    }
  }

  /** Gives false if a move came between the two requests. */
  async #read() {
    const [state, legal] = await Promise.all([this.client.get("/state"), this.client.get("/legal-actions")]);
    if (state.version !== legal.version) return false;
    const known = this.#table?.state;
    if (known && state.version < known.version) return true;
    const { frames } = await this.client.get("/replay", { query: { from: Math.max(2, state.head - 24) } });
    this.recent = frames.slice(-12);
    if (state.head !== known?.head) this.before = known;
    const actions = legal.actions.filter((action) => this.scribing || action.seat === this.game.you.seat);
    this.#table = { game: this.game, state, actions };
    store("last table", this.#table);
    return true;
  }

  async #readAtStake() {
    const { request } = this.state;
    if (!request || request.redo) return [];
    const { frames } = await this.client.get("/replay", { query: { from: request.to + 1 } });
    return frames.map((frame) => frame.text);
  }
}
