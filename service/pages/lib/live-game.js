// A game as its console knows it, and the moves that go to it. There is no page in here.
/** @import { Game, GameClient, LastTable, Schemas, State } from "./types.js" */
/** @import { ApiError } from "./errors.js" */
import { GameCourier } from "./courier.js";
import { expected } from "./errors.js";
import { keepTable, sameSight } from "./kept-tables.js";
import { isTypoFor, said } from "./move-words.js";
import { Outbox } from "./outbox.js";
import { officiates } from "./roles.js";
import { namesWaiting, shelfFor } from "./shelves.js";
import { Steps } from "./steps.js";
import { pause, present } from "./values.js";

/** After this many milliseconds without an answer the console goes on as if offline, though the request still runs. */
const PATIENCE = 2500;
export const DOUBLE_TAP = 400;

export class LiveGame {
  online = true;
  /** The refusal of a link that has been replaced. Nothing more is sent with it, and what waits is kept. @type {ApiError | undefined} */
  deadLink;
  /** The position before this one, to mark changes against. @type {State | undefined} */
  before;
  /** The moves that a requested undo would take back. @type {Schemas["Frame"][]} */
  atStake = [];
  /** Called whenever there is something new to draw. */
  onsync = () => {};
  /** Called with the receipts that come with a move's answer. @type {(signed: Schemas["SignedReceipts"]) => void} */
  onsigned = () => {};
  /** Called when it has lost the server, or found it again. */
  onconnection = () => {};
  /** Whether the server is being asked which cards on the table can be tapped. */
  opening = false;
  #table;
  /** @type {Steps | undefined} */
  #steps;
  #courier;
  #changedAt = -Infinity;
  #looks = 0;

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
    const shelf = shelfFor(game);
    this.#courier = this.#newCourier();
    this.outbox = new Outbox(shelf, {
      send: (step) => this.#courier.send(step),
      look: (after, hash) => this.#courier.look(after, hash),
    });
    if (kept && sameSight(kept.game, game)) this.#table = kept;
  }

  #newCourier() {
    return new GameCourier(this.client, this.game, this.#see.bind(this));
  }

  /** Read the position without building on what was read before. What waits to be sent stays. */
  syncAfresh() {
    this.#courier = this.#newCourier();
    return this.sync();
  }

  /** @param {boolean} online */
  #setOnline(online) {
    if (online === this.online || this.deadLink) return;
    this.online = online;
    this.onconnection();
  }

  /** @param {ApiError} refusal */
  loseLink(refusal) {
    if (this.deadLink) return;
    [this.deadLink, this.online] = [refusal, false];
    this.onconnection();
    this.onsync();
  }

  get state() {
    return present(this.#table).state;
  }

  /** The steps of the moves that are this user's to enter. */
  get steps() {
    /** @param {string} begun */
    const ask = async (begun) => {
      try {
        return await this.client.get("/choices", { query: { begun } });
      } catch (error) {
        if (expected(error).passing) this.#setOnline(false);
        throw error;
      }
    };
    return (this.#steps ??= new Steps(this.game, present(this.#table).choices ?? [], ask));
  }

  /** The last dozen moves in force, oldest first. */
  get recent() {
    return this.#table?.recent ?? [];
  }

  get refusal() {
    return this.outbox.refusal;
  }

  /** `waiting` counts all that the record does not show yet: moves, undos and a repair. */
  get status() {
    const { moves, undo, doubts } = this.outbox.queue;
    const undos = undo ? Math.max(1, undo.texts.length) : 0;
    return { waiting: moves.length + undos + doubts.length, online: this.online };
  }

  /** What `undo` would take back. A player cannot ask while a request is open. @returns {{ text: string, id?: string, seq?: number } | null} */
  get lastEntered() {
    const { last } = this.outbox;
    return last && "seq" in last && this.#awaitsConsent ? null : last;
  }

  /**
   * A move that waits, in words. Only the next to be sent is made on the table as it stands, and so can have a label.
   * @param {{ id?: string, text: string }} move
   */
  wordsFor({ id, text }) {
    const { moves, undo, repair } = this.outbox.queue;
    return id && id === moves[0]?.id && !undo && !repair ? this.steps.wordsFor(text) : said(this.game, text);
  }

  get #awaitsConsent() {
    return Boolean(this.state.request) && !this.scribing;
  }

  /** The table stands as it did before a move that broke a rule, so what is entered then goes before that move. */
  get goesBefore() {
    const { refusal } = this;
    return refusal?.rule && !this.state.held ? refusal.id : undefined;
  }

  /** The other games whose moves are still waiting. */
  get stranded() {
    const games = namesWaiting().map((name) => name.split(" ")[0]);
    return [...new Set(games)].filter((game) => game !== this.client.id);
  }

  /**
   * Shows at once, and never waits for the network.
   * @param {string} text
   */
  async enter(text) {
    const { outbox, refusal } = this;
    const refused = this.state.held ? undefined : outbox.moves.find(({ id }) => id === refusal?.id);
    if (refused && isTypoFor(this.game, refused.text, text)) outbox.change(refused.id, { text });
    else outbox.add(text, this.goesBefore);
    this.#changedAt = -Infinity;
    this.#changed();
  }

  async undo() {
    if (this.lastEntered) this.change(() => this.outbox.takeBack());
  }

  /**
   * Do something to the outbox, unless this is the second half of a double tap.
   * @param {() => unknown} edit
   */
  change(edit) {
    if (performance.now() - this.#changedAt < DOUBLE_TAP) return;
    this.#changedAt = performance.now();
    edit();
    this.#changed();
  }

  async redo() {
    await this.client.post("/redo", { expected_version: this.state.version });
    return this.sync();
  }

  /**
   * Send what waits, and read the position. If there is a table to show, this does not wait long.
   * @param {number} [heard] the version that the stream has told of, if that is the reason
   */
  async sync(heard) {
    const exchange = this.#exchange(heard);
    if (!this.#table) return exchange;
    const looks = this.#looks;
    const slow = await Promise.race([exchange, pause(PATIENCE).then(() => true)]);
    if (!slow) return;
    // The race has let go of it, and a later fault must still be seen.
    void exchange.then();
    if (!this.online || looks !== this.#looks) return;
    this.#setOnline(false);
    this.onsync();
  }

  #changed() {
    this.onsync();
    void this.sync();
  }

  /** @param {number} [heard] */
  async #exchange(heard) {
    if (this.deadLink) return;
    try {
      await this.outbox.flush(heard);
      // Another player's request got there first.
      if (this.#awaitsConsent && this.refusal && !this.refusal.id) this.outbox.leaveRecorded();
      this.atStake = await this.#readAtStake();
      this.#setOnline(true);
      void this.#openMenus();
    } catch (error) {
      if (expected(error).status === 401 && this.#table) return this.loseLink(expected(error));
      if (!expected(error).passing || !this.#table) throw error;
      this.#setOnline(false);
    }
    this.onsync();
  }

  /** The question is drawn meanwhile, and its buttons reach every move even if this fails. */
  async #openMenus() {
    const { steps, state } = this;
    this.opening = !steps.behindMenus.length && steps.menusOf(state).length > 0;
    if (!this.opening) return;
    await steps.openMenus(state).catch(expected);
    if (steps !== this.#steps) return;
    this.opening = false;
    this.onsync();
  }

  /**
   * @param {LastTable} table
   * @param {Schemas["SignedReceipts"]} [signed]
   */
  #see(table, signed) {
    const known = this.#table?.state;
    if (table.state.head !== known?.head) this.before = known;
    if (JSON.stringify([table.state.head, table.choices]) !== JSON.stringify([known?.head, this.#table?.choices]))
      this.#steps = undefined;
    this.#looks++;
    this.#table = table;
    keepTable(table);
    if (signed) this.onsigned(signed);
  }

  async #readAtStake() {
    const { request } = this.state;
    if (!request || request.redo) return [];
    const { frames } = await this.client.get("/replay", { query: { from: request.to + 1 } });
    return frames;
  }
}
