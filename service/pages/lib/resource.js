// Something on the server that a page shows. It loads, follows the stream, knows its connection, and tells its views.
/** @import { Child } from "./elements.js" */
/** @import { ApiError } from "./errors.js" */
import { h, show } from "./dom.js";
import { expected } from "./errors.js";
import { listen } from "./streams.js";
import { pause } from "./values.js";

const MILLISECONDS = { betweenReads: 15_000, betweenTries: 3000, betweenStreams: 2000 };

/**
 * Where a resource comes from. Only `read` is needed: without a stream, it is simply read now and then.
 * @template Value
 * @template [News=unknown]
 * @typedef {object} Source
 * @property {(since: { gap: boolean, news: News[] }) => Promise<Value>} read After a `gap` in the connection, nothing
 *   that was read before can be built on: the server may have been restored from a backup.
 * @property {(signal: AbortSignal) => Promise<ReadableStreamDefaultReader<string>>} [stream] opens one that has news of it
 * @property {boolean} [fromNow] the stream does not go on from the last read, so it is read again once that is open
 * @property {(news: News[]) => boolean} [hear] is told of news at once, and says whether it calls for a read
 * @property {{ follow(listener: () => unknown): void }} [along] another resource: this one is read whenever that one is
 * @property {number} [every] milliseconds after which it is read though there is no news
 * @property {number} [pace] the fewest milliseconds between two reads that news brings about
 */

/**
 * @template Value
 * @template [News=unknown]
 */
export class Resource {
  /** Why the value may be out of date, for as long as it may be. @type {ApiError | undefined} */
  failure;
  /** When the value was last known to be current, by `performance.now`. */
  currentAt = performance.now();
  #source;
  #signal;
  /** @type {(() => unknown)[]} */
  #listeners = [];
  #connection = new EventTarget();
  /** @type {News[]} */
  #news = [];
  #gap = false;
  #timer = 0;
  /** The read that is under way, or else the last. @type {Promise<unknown>} */
  #reading = Promise.resolve();
  /** The read that waits for that one. @type {Promise<void> | undefined} */
  #next;
  #resting = false;
  #due = false;

  /**
   * Read it for the first time. A failure of that is thrown, since there is nothing to show.
   * @template Value
   * @template [News=unknown]
   * @param {AbortSignal} signal
   * @param {Source<Value, News>} source
   */
  static async open(signal, source) {
    return new Resource(signal, source, await source.read({ gap: true, news: [] }));
  }

  /**
   * @param {AbortSignal} signal ends it
   * @param {Source<Value, News>} source
   * @param {Value} value as it has just been read
   */
  constructor(signal, source, value) {
    this.value = value;
    this.#source = source;
    this.#signal = signal;
    const back = () => (source.stream && !this.failure) || this.wake();
    document.addEventListener("visibilitychange", back, { signal });
    addEventListener("online", () => this.wake(), { signal });
    signal.addEventListener("abort", () => clearTimeout(this.#timer));
    source.along?.follow(() => void this.wake());
    this.#plan();
    if (source.stream) void this.#followStream(source.stream);
  }

  /** Its link has been replaced. It asks no more, and no other key is tried. */
  get dead() {
    return this.failure?.status === 401;
  }

  get #ended() {
    return this.dead || this.#signal.aborted;
  }

  /** @param {() => unknown} listener is called after each read. If it is refused something, the read has failed. */
  follow(listener) {
    this.#listeners.push(listener);
  }

  /**
   * Draw now, and after each read.
   * @param {(value: Value) => unknown} draw
   */
  async draws(draw) {
    this.follow(() => draw(this.value));
    await draw(this.value);
  }

  /** @param {() => void} listener is called after each try to read, whatever came of it */
  followConnection(listener) {
    this.#connection.addEventListener("tried", listener);
  }

  /**
   * An element that is drawn now, and again whenever what it would hold has changed.
   * @param {(value: Value) => Child} draw makes new elements each time
   */
  part(draw, spec = "div") {
    const element = h(spec);
    let drawn = "";
    const redraw = () => {
      const next = h("div", null, draw(this.value));
      if (next.innerHTML === drawn) return;
      drawn = next.innerHTML;
      show(element, [...next.childNodes]);
    };
    this.follow(redraw);
    redraw();
    return element;
  }

  /** Have the views draw again, as when the person has chosen something else to look at. */
  async redraw() {
    if (!this.#signal.aborted) await Promise.all(this.#listeners.map((listener) => listener()));
  }

  /** Read it again, as after a write. Reads never overlap, so an older answer cannot overtake a newer one. */
  refresh() {
    if (this.#next) return this.#next;
    const next = this.#reading.then(() => {
      this.#next = undefined;
      return this.#read();
    });
    this.#reading = Promise.allSettled([next]);
    return (this.#next = next);
  }

  /** Read it again if anyone is looking. A failure is left to the banner. */
  async wake() {
    if (!document.hidden && !this.#ended) await this.refresh().catch(expected);
  }

  async #read() {
    if (this.dead) throw this.failure;
    if (this.#signal.aborted) return;
    const since = { gap: this.#gap, news: this.#news };
    [this.#gap, this.#news] = [false, []];
    try {
      this.value = await this.#source.read(since);
      await this.redraw();
      [this.failure, this.currentAt] = [undefined, performance.now()];
    } catch (error) {
      [this.failure, this.#gap] = [expected(error), true];
      throw error;
    } finally {
      this.#plan();
      this.#connection.dispatchEvent(new Event("tried"));
    }
  }

  #plan() {
    clearTimeout(this.#timer);
    const { every = MILLISECONDS.betweenReads } = this.#source;
    // A room full of phones that were told to slow down must not ask more often.
    const soon = this.failure?.passing && this.failure.status !== 429;
    if (!this.#ended) this.#timer = setTimeout(() => this.wake(), soon ? MILLISECONDS.betweenTries : every);
  }

  /** Read it for news: at once, or when the pace allows. */
  async #catchUp() {
    this.#due = true;
    if (this.#resting) return;
    const { pace } = this.#source;
    this.#resting = true;
    try {
      while (this.#due) {
        this.#due = false;
        await Promise.all([this.wake(), pace && pause(pace)]);
      }
    } finally {
      this.#resting = false;
    }
  }

  /** @param {NonNullable<Source<Value, News>["stream"]>} open */
  async #followStream(open) {
    const { hear, fromNow } = this.#source;
    /** @param {News[]} news */
    const take = (news) => {
      if (hear && !hear(news)) return;
      this.#news = this.#news.concat(news);
      void this.#catchUp();
    };
    while (!this.#ended) {
      const broke = await listen(open, this.#signal, () => fromNow && this.#catchUp(), take);
      // The read tells why it broke: no server, a dead link, or a log that is now shorter than where the stream was.
      this.#gap = true;
      await Promise.all([this.wake(), broke && pause(MILLISECONDS.betweenStreams)]);
      while (this.failure && !this.#ended)
        await new Promise((resolve) => this.#connection.addEventListener("tried", resolve, { once: true }));
    }
  }
}
