// What a person has entered waits here until the record shows it. The storage and the server are passed in.
/** @import { Courier, Queue, Recorded, Shelf, Step } from "./queue.js" */
/** @import { Problem, Queued, Schemas } from "./types.js" */
import { abandonUndo, newMove, reconcile, renew } from "./reconcile.js";

const BATCH = 100;

export class Outbox {
  /** `step` is the write that was refused, which is not tried again as it is. @type {{ problem: Problem, step: string } | null} */
  #refused = null;
  /** Whether the last exchange was answered. If not, the record is looked at before more is sent. */
  #inTouch = false;
  /** @type {Promise<void> | null} */
  #running = null;
  #again = false;
  /** The version that the record is said to have reached, and the one that the last look found. */
  #heard = 0;
  #seen = 0;
  /** The entries that the last correction made here added, once that is known. */
  #corrected = Promise.resolve({ after: 0, upTo: 0 });
  #shelf;
  #courier;

  /**
   * @param {Shelf} shelf
   * @param {Courier} courier
   */
  constructor(shelf, courier) {
    this.#shelf = shelf;
    this.#courier = courier;
  }

  /** Read afresh each time, since another tab may share it. @returns {Queue} */
  get queue() {
    const lists = { moves: [], line: [], order: [], sent: [], doubts: [], stuck: [] };
    return { ...lists, version: 0, undo: null, repair: null, movedOn: null, wentBack: null, ...this.#shelf.load() };
  }

  get moves() {
    return this.queue.moves;
  }

  /** The texts of the moves that were taken back here, but may still be on record. */
  get takingBack() {
    const { undo, doubts } = this.queue;
    return [...(undo?.texts ?? []), ...doubts];
  }

  /** With an `id`, of that waiting move; without, of the undo. */
  get refusal() {
    const { moves, undo, repair, movedOn, wentBack } = this.queue;
    const problem = this.#refused?.problem;
    if (!problem || repair || movedOn || wentBack) return null;
    return (problem.id ? moves.some(({ id }) => id === problem.id) : undo) ? problem : null;
  }

  /** The last thing entered: a waiting move, or else one on record. */
  get last() {
    const { queue } = this;
    const { moves, order, repair } = queue;
    /** @param {{ id?: string }} move */
    const place = ({ id = "" }) => order.indexOf(id);
    const waiting = [...moves].sort((one, other) => place(one) - place(other)).at(-1);
    // Until a repair is answered, nobody knows what became of the moves that it touches.
    if (repair) return waiting && !repair.settled.includes(waiting.id) ? waiting : null;
    const recorded = queue.wentBack ? undefined : fromLastEntered(queue).at(0);
    return waiting && !(recorded && place(recorded) > place(waiting)) ? waiting : (recorded ?? null);
  }

  /**
   * At the end, or `before` the move with that id.
   * @param {string} text
   * @param {string} [before]
   */
  add(text, before) {
    this.#edit((queue) => {
      const move = newMove(text);
      const place = queue.moves.findIndex(({ id }) => id === before);
      queue.moves.splice(place < 0 ? queue.moves.length : place, 0, move);
      queue.order = [...queue.order.slice(-1000), move.id];
    });
  }

  takeBack() {
    const { last } = this;
    if (!last) return;
    if (!("seq" in last)) return this.discard(last.id);
    this.#edit((queue) => {
      const [, ...behind] = fromLastEntered(queue);
      const { texts = [], again = [] } = queue.undo ?? {};
      // An undo takes all that follows, so the moves that this one was put before wait once more.
      for (const { id, text } of behind.toReversed()) {
        const move = newMove(text);
        queue.moves.unshift(move);
        queue.order = queue.order.map((other) => (other === id ? move.id : other));
        again.push(move.id);
      }
      queue.undo = { to: last.to, texts: [...[last, ...behind].map(({ text }) => text), ...texts], again };
    });
  }

  /** @param {string[]} ids */
  discard(...ids) {
    this.#edit((queue) => {
      queue.doubts.push(...queue.sent.filter(({ id }) => ids.includes(id)).map(({ text }) => text));
      queue.moves = queue.moves.filter(({ id }) => !ids.includes(id));
    });
  }

  /**
   * @param {string} id
   * @param {Partial<Queued>} changes
   */
  change(id, changes) {
    this.#edit((queue) => renew(queue, id, changes));
  }

  /** @param {Schemas["Repair"]} repair one that the refusal offers */
  repair({ edits, story, settles }) {
    const { refusal, moves } = this;
    if (!refusal || moves[0]?.id !== refusal.id) return;
    const settled = moves.slice(0, settles).map(({ id }) => id);
    this.#edit((queue) => (queue.repair = { edits, reason: story, settled }));
  }

  /**
   * An amendment that is being saved from this page is no sign that the game has moved on without it.
   * @param {number} after the version that it was made on
   * @param {Promise<{ version: number }>} saving
   */
  async ownAmendment(after, saving) {
    this.#corrected = saving.then(
      ({ version }) => ({ after, upTo: version }),
      () => ({ after, upTo: after }),
    );
    await saving;
  }

  /** Send what waits, though it was refused or the game has moved on. */
  sendAnyway() {
    this.#refused = null;
    this.#edit((queue) => (queue.movedOn = null));
  }

  /** Whether the record that went back ends just where the moves that it lost begin. */
  get canRestoreLost() {
    const { wentBack, line } = this.queue;
    return Boolean(wentBack?.lost.length) && wentBack?.follows === (line.at(-1)?.hash ?? "");
  }

  /**
   * Go on from a record that went back.
   * @param {"restore" | "send" | "discard"} choice the lost moves go in before those that wait; or only those; or none
   */
  goOnAfterLoss(choice) {
    if (choice === "restore" && !this.canRestoreLost) return;
    this.#refused = null;
    this.#edit((queue) => {
      const again = choice === "restore" ? (queue.wentBack?.lost ?? []).map(newMove) : [];
      queue.moves = choice === "discard" ? [] : [...again, ...queue.moves];
      const place = queue.order.findIndex((id) => queue.moves.some((move) => move.id === id));
      queue.order.splice(place < 0 ? queue.order.length : place, 0, ...again.map(({ id }) => id));
      queue.wentBack = queue.movedOn = null;
    });
  }

  /** Leave on record the moves that could not be taken back. */
  leaveRecorded() {
    const refused = this.refusal && !this.refusal.id;
    this.#edit((queue) => {
      queue.stuck = [];
      if (refused) abandonUndo(queue);
    });
  }

  /**
   * Send what waits and look at the record, until nothing more can go. Throws what the courier throws.
   * @param {number} [heard] a version to catch up with, for which an exchange that is under way may be enough
   */
  flush(heard = 0) {
    this.#heard = Math.max(this.#heard, heard);
    if (!heard || !this.#running) this.#again = true;
    return (this.#running ??= this.#run());
  }

  async #run() {
    try {
      while (this.#again || this.#heard > this.#seen || this.#next()) {
        this.#again = false;
        const step = this.#inTouch && this.#next();
        this.#inTouch = false;
        if (step) await this.#send(step);
        // This look asks the server, so it finds all that there is, even if a restored record has less.
        else this.#heard = 0;
        await this.#look();
        this.#inTouch = true;
      }
    } finally {
      this.#running = null;
    }
  }

  #next() {
    const step = stepFor(this.queue);
    return JSON.stringify(step) === this.#refused?.step ? null : step;
  }

  /** @param {Step} step */
  async #send(step) {
    if (step.kind === "moves") {
      const others = this.queue.sent.filter((move) => !step.moves.some(({ id }) => id === move.id));
      this.#edit((queue) => (queue.sent = [...step.moves, ...others]));
    }
    const { refusal, asked } = await this.#courier.send(step);
    if (asked) this.#edit(abandonUndo);
    this.#refused = refusal ? { problem: refusal, step: JSON.stringify(step) } : null;
    if (refusal && step.kind === "repair") {
      this.#edit((queue) => (queue.repair = null));
      this.#refused = { problem: { ...refusal, id: this.moves[0]?.id }, step: JSON.stringify(stepFor(this.queue)) };
    }
  }

  async #look() {
    const { version, hash } = this.queue;
    const sight = await this.#courier.look(version, hash);
    this.#seen = sight.version;
    const { after, upTo } = await this.#corrected;
    for (const item of sight.news) if (item.kind === "amendment") item.own = item.seq > after && item.seq <= upTo;
    // If another tab has got there first, this news has been taken in already.
    if (this.queue.version === version && this.queue.hash === hash) this.#edit((queue) => reconcile(queue, sight));
    else this.#again = true;
  }

  /** @param {(queue: Queue) => unknown} change */
  #edit(change) {
    const { queue } = this;
    change(queue);
    if (!queue.moves.length) queue.movedOn = null;
    this.#shelf.save(queue);
  }
}

/**
 * The end of the record, from the move that was entered last. That is one move, unless it was put before others.
 * @param {Queue} queue
 * @returns {Recorded[]}
 */
function fromLastEntered({ line, order, undo }) {
  const standing = line.filter(({ seq }) => !undo || seq <= undo.to);
  const places = standing.map(({ id = "" }) => order.indexOf(id));
  const ours = places.slice(places.lastIndexOf(-1) + 1);
  return standing.slice(ours.length ? places.indexOf(Math.max(...ours)) : -1);
}

/** @type {(queue: Queue) => Step | null} */
function stepFor({ version, hash, moves, undo, repair, movedOn, wentBack }) {
  if (wentBack) return null;
  if (undo) return { kind: "undo", version, hash, to: undo.to };
  if (repair) return { kind: "repair", version, hash, edits: repair.edits, reason: repair.reason };
  return moves.length && !movedOn ? { kind: "moves", version, hash, moves: moves.slice(0, BATCH) } : null;
}
