// A write from the desk. It rests on the game as the judge saw it, and if that has changed, says how instead.
/** @import { Desk } from "./desk.js" */
import { h, show } from "../../lib/dom.js";
import { expected } from "../../lib/errors.js";
import { retold } from "../../lib/move-words.js";
import { list } from "../basics.js";

const NEWS = /** @type {const} */ (["undos", "amendments", "rulings", "disputes", "conclusions", "notes"]);

export class Decision {
  /** Where the outcome is told. */
  outcome = h("div.outcome.wide", { role: "status" });
  /** The version when the judge began on it. The desk moves on meanwhile, but their eyes are on the form. */
  #begun = 0;
  #unanswered = false;

  /** @param {Desk} desk */
  constructor(desk) {
    this.desk = desk;
  }

  begin() {
    this.#begun ||= this.desk.version;
  }

  get #seen() {
    let seen = this.#begun || this.desk.version;
    for (const [from, to] of this.desk.written) if (from === seen) seen = to;
    return seen;
  }

  /**
   * @param {(expected_version: number) => Promise<{ version: number }>} write
   * @param {string} done what to say once it is on record
   * @param {() => void} [clear] empties the form, then
   */
  async make(write, done, clear) {
    const { desk } = this;
    const seen = this.#seen;
    show(this.outcome);
    // Another judge's ruling need not change the moves, so the server would let this one follow it.
    if (!this.#unanswered && desk.audit.rulings.some((one) => one.seq > seen)) return this.#tellNews(seen);
    try {
      const { version } = await write(seen);
      if (desk.version <= seen) desk.written.set(seen, version);
    } catch (error) {
      const { status, passing } = expected(error);
      this.#unanswered = passing;
      if (passing) this.#warn("No answer came, so this may or may not be on record. Press again: it will count once.");
      if (status !== 409) throw error;
      await desk.refresh();
      if (desk.version === seen) throw error;
      return this.#tellNews(seen);
    }
    clear?.();
    this.#begun = 0;
    this.#unanswered = false;
    show(this.outcome, done && h("p.done", null, done));
    await desk.refresh();
  }

  /** @param {number} seen */
  #tellNews(seen) {
    const { game, audit, frames, version } = this.desk;
    const moves = frames.filter((frame) => frame.origin > seen);
    const others = NEWS.flatMap((section) => audit[section]).filter((one) => one.seq > seen);
    const news = [
      ...moves.map((frame) => ({ seq: frame.origin, text: `Move ${this.desk.titleOf(frame)}` })),
      ...others.map(({ seq, story }) => ({ seq, text: retold(game, story) })),
    ];
    const told = news.sort((one, other) => one.seq - other.seq).map(({ text }) => text);
    this.#begun &&= version;
    this.#warn(
      "Nothing was done, because this has happened since you looked:",
      list("ul", told),
      h("p", null, "If you still mean it, press again."),
    );
  }

  /**
   * @param {string} text
   * @param {HTMLElement[]} more
   */
  #warn(text, ...more) {
    show(this.outcome, h("div.caution", null, h("p", null, text), more));
    this.outcome.scrollIntoView({ block: "nearest" });
  }
}
