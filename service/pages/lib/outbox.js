// A scribe's moves wait here, in localStorage, until the server has them. Each has an id, so sending twice is safe.

import { store, stored } from "./api.js";

// crypto.randomUUID, like service workers, is not there over plain HTTP.
const newId = () =>
  [...crypto.getRandomValues(new Uint8Array(9))].map((byte) => byte.toString(16).padStart(2, "0")).join("");

export class Outbox {
  constructor(client, game) {
    Object.assign(this, { client, key: `outbox ${game}`, sending: Promise.resolve() });
  }

  get moves() {
    return stored(this.key, []);
  }

  /** At the end, or `before` the move with that id. */
  add(text, before) {
    const { moves } = this;
    const place = moves.findIndex((move) => move.id === before);
    moves.splice(place < 0 ? moves.length : place, 0, { id: newId(), observed: new Date().toISOString(), text });
    store(this.key, moves);
  }

  change(id, changes) {
    store(
      this.key,
      this.moves.map((move) => (move.id === id ? { ...move, ...changes } : move)),
    );
  }

  remove(...ids) {
    store(
      this.key,
      this.moves.filter((move) => !ids.includes(move.id)),
    );
  }

  /** Drop the last move. An earlier sending may have arrived all the same, so its id is remembered. */
  takeBack() {
    const { id } = this.moves.at(-1);
    store("taken back", [...stored("taken back", []).slice(-50), id]);
    this.remove(id);
  }

  wasTakenBack = (entry) => stored("taken back", []).includes(entry.id);

  /** The other games whose moves are still waiting. */
  stranded() {
    return Object.keys(localStorage)
      .filter((key) => key.startsWith("outbox ") && key !== this.key && stored(key).length)
      .map((key) => key.slice(7));
  }

  /** Gives the first refusal, if any. A refused move stays, with all those after it. */
  send() {
    return (this.sending = this.sending
      .catch(() => {})
      .then(async () => {
        while (this.moves.length) {
          const { accepted, refused } = await this.client.post(
            "/batches",
            { moves: this.moves.slice(0, 100) },
            { signal: AbortSignal.timeout(8000) },
          );
          this.remove(...accepted);
          if (refused) return refused;
        }
        return null;
      }));
  }
}
