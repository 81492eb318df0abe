// A scribe's moves wait here, in localStorage, until the server has them. Each has an id, so sending twice is safe.
/** @import { GameClient, Problem, Queued } from "./types.js" */
import { store, stored } from "./storage.js";
import { last } from "./values.js";

// crypto.randomUUID, like service workers, is not there over plain HTTP.
const newId = () =>
  [...crypto.getRandomValues(new Uint8Array(9))].map((byte) => byte.toString(16).padStart(2, "0")).join("");

/** @param {string} game */
const waitingFor = (game) => stored(`outbox ${game}`) ?? [];
const takenBack = () => stored("taken back") ?? [];

export class Outbox {
  /** @type {Promise<unknown>} */
  #sending = Promise.resolve();

  /** @param {GameClient} client */
  constructor(client) {
    this.client = client;
  }

  get moves() {
    return waitingFor(this.client.id);
  }

  set moves(moves) {
    store(`outbox ${this.client.id}`, moves);
  }

  /**
   * At the end, or `before` the move with that id.
   * @param {string} text
   * @param {string} [before]
   */
  add(text, before) {
    const { moves } = this;
    const place = moves.findIndex((move) => move.id === before);
    moves.splice(place < 0 ? moves.length : place, 0, { id: newId(), observed: new Date().toISOString(), text });
    this.moves = moves;
  }

  /**
   * @param {string} id
   * @param {Partial<Queued>} changes
   */
  change(id, changes) {
    this.moves = this.moves.map((move) => (move.id === id ? { ...move, ...changes } : move));
  }

  /** @param {string[]} ids */
  remove(...ids) {
    this.moves = this.moves.filter((move) => !ids.includes(move.id));
  }

  /** Drop the last move. An earlier sending may have arrived all the same, so its id is remembered. */
  takeBack() {
    const { id } = last(this.moves);
    store("taken back", [...takenBack().slice(-50), id]);
    this.remove(id);
  }

  /** @param {string | null | undefined} id */
  wasTakenBack(id) {
    return takenBack().some((other) => other === id);
  }

  /** The other games whose moves are still waiting. */
  stranded() {
    return Object.keys(localStorage)
      .filter((key) => key.startsWith("outbox "))
      .map((key) => key.slice("outbox ".length))
      .filter((game) => game !== this.client.id && waitingFor(game).length > 0);
  }

  /** Gives the first refusal, if any. A refused move stays, with all those after it. */
  send() {
    // One sending at a time. An earlier one's failure has gone to its own caller.
    const sending = Promise.allSettled([this.#sending]).then(() => this.#drain());
    this.#sending = sending;
    return sending;
  }

  /** @returns {Promise<Problem | null>} */
  async #drain() {
    while (this.moves.length) {
      const signal = AbortSignal.timeout(8000);
      const { accepted, refused } = await this.client.post("/batches", { moves: this.moves.slice(0, 100) }, { signal });
      this.remove(...accepted);
      if (refused) return refused;
    }
    return null;
  }
}
