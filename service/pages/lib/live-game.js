// A game as its console knows it, and the moves that go to it. There is no page in here.
/** @import { Shelf } from "./queue.js" */
/** @import { Game, GameClient, LastTable, Schemas, State } from "./types.js" */
import { GameCourier } from "./courier.js";
import { expected } from "./errors.js";
import { Outbox } from "./outbox.js";
import { officiates } from "./roles.js";
import { store, stored } from "./storage.js";
import { pause, present } from "./values.js";

/** After this many milliseconds without an answer the console goes on as if offline, though the request still runs. */
const PATIENCE = 2500;
export const DOUBLE_TAP = 400;

export class LiveGame {
  online = true;
  /** The position before this one, to mark changes against. @type {State | undefined} */
  before;
  /** The texts of the moves that a requested undo would take back. @type {string[]} */
  atStake = [];
  /** Called whenever there is something new to draw. */
  onsync = () => {};
  /** Called with the receipts that come with a move's answer. @type {(signed: Schemas["SignedReceipts"]) => void} */
  onsigned = () => {};
  #table;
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
    const shelf = shelfFor(this.scribing ? client.id : `${client.id} ${game.you.seat}`);
    this.outbox = new Outbox(shelf, new GameCourier(client, game, this.#see.bind(this)));
    this.#table = kept;
  }

  get state() {
    return present(this.#table).state;
  }

  /** The legal actions that are this user's to enter. */
  get actions() {
    return present(this.#table).actions;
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

  /** What `undo` would take back. @returns {{ text: string } | null} */
  get lastEntered() {
    return this.outbox.last;
  }

  /** The table stands as it did before a move that broke a rule, so what is entered then goes before that move. */
  get goesBefore() {
    const { refusal } = this;
    return refusal?.rule && !this.state.held ? refusal.id : undefined;
  }

  /** The other games whose moves are still waiting. */
  get stranded() {
    const names = Object.keys(localStorage).flatMap((key) => key.match(/^outbox (.*)/)?.[1] ?? []);
    const games = names.filter((name) => stored(`outbox ${name}`)?.length).map((name) => name.split(" ")[0]);
    return [...new Set(games)].filter((game) => game !== this.client.id);
  }

  /**
   * Shows at once, and never waits for the network.
   * @param {string} text
   */
  async enter(text) {
    this.outbox.add(text, this.goesBefore);
    this.#changedAt = -Infinity;
    this.#changed();
  }

  async undo() {
    this.change(() => this.outbox.takeBack());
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
    this.online = false;
    this.onsync();
  }

  #changed() {
    this.onsync();
    void this.sync();
  }

  /** @param {number} [heard] */
  async #exchange(heard) {
    try {
      await this.outbox.flush(heard);
      this.atStake = await this.#readAtStake();
      this.online = true;
    } catch (error) {
      if (!expected(error).passing || !this.#table) throw error;
      this.online = false;
    }
    this.onsync();
  }

  /**
   * @param {LastTable} table
   * @param {Schemas["SignedReceipts"]} [signed]
   */
  #see(table, signed) {
    const known = this.#table?.state;
    if (table.state.head !== known?.head) this.before = known;
    this.#looks++;
    this.#table = table;
    store("last table", table);
    if (signed) this.onsigned(signed);
  }

  async #readAtStake() {
    const { request } = this.state;
    if (!request || request.redo) return [];
    const { frames } = await this.client.get("/replay", { query: { from: request.to + 1 } });
    return frames.map((frame) => frame.text);
  }
}

/**
 * The moves have a key to themselves, under which the first release left them too.
 * @type {(name: string) => Shelf}
 */
const shelfFor = (name) => ({
  load: () => ({ ...stored(`sending ${name}`), moves: stored(`outbox ${name}`) ?? [] }),
  save({ moves, ...rest }) {
    store(`outbox ${name}`, moves);
    store(`sending ${name}`, rest);
  },
});
