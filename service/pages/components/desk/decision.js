// A write from the desk. It rests on the game as the judge saw it, and if that has changed, says how instead.
/** @import { Desk } from "./desk.js" */
import { h, show } from "../../lib/dom.js";
import { expected, FirstTryArrived } from "../../lib/errors.js";
import { list } from "../basics.js";

const NEWS = /** @type {const} */ (["undos", "amendments", "rulings", "disputes", "conclusions", "notes"]);

export class Decision {
  /** Where the outcome is told. */
  outcome = h("div.outcome.wide", { role: "status" });
  /** The version when the judge began on it. The desk moves on meanwhile, but their eyes are on the form. */
  #begun = 0;
  /** The desk's edition, while the outcome tells what is on record. @type {number | undefined} */
  #toldOf;

  /** @param {Desk} desk */
  constructor(desk) {
    this.desk = desk;
    desk.follow(() => {
      if (this.#toldOf === undefined || this.#toldOf === desk.edition) return;
      this.#toldOf = undefined;
      show(this.outcome);
    });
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
   * @template {{ version: number }} Answer
   * @param {(expected_version: number) => Promise<Answer>} write
   * @param {string | ((answer: Answer) => string)} done what to say once it is on record
   * @param {() => void} [clear] empties the form, then
   */
  async make(write, done, clear) {
    const { desk } = this;
    const seen = this.#seen;
    this.#toldOf = undefined;
    show(this.outcome);
    // Another judge's ruling need not change the moves, so the server would let this one follow it.
    const unseen = desk.audit.rulings.some((one) => one.seq > seen);
    if (unseen && !(await desk.client.firstTry("/rulings"))) return this.#tellNews(seen);
    let answer;
    try {
      answer = await write(seen);
      if (desk.version <= seen) desk.written.set(seen, answer.version);
    } catch (error) {
      const { status, passing } = expected(error);
      if (error instanceof FirstTryArrived) return this.#tellFirstTry(Object(error.first.body).expected_version);
      if (passing) this.#warn("This may or may not be on record. Press again, and the desk first finds out.");
      if (status !== 409) throw error;
      await desk.refresh();
      if (desk.version === seen) throw error;
      return this.#tellNews(seen);
    }
    clear?.();
    this.#begun = 0;
    show(this.outcome, done && h("p.done", null, typeof done === "string" ? done : done(answer)));
    await desk.refresh().finally(() => (this.#toldOf = desk.edition));
  }

  /** @param {number} seen */
  #tellNews(seen) {
    this.#warn(
      "Nothing was done, because this has happened since you looked:",
      this.#catchUp(seen),
      h("p", null, "If you still mean it, press again."),
    );
  }

  /** @param {number} seen the version that the first try was made on */
  async #tellFirstTry(seen) {
    await this.desk.refresh();
    this.#warn(
      "Your first try did arrive, so this one was not sent. The record now has:",
      this.#catchUp(seen),
      h("p", null, "Pressing again adds this one as well. To correct a ruling, first choose it under “it supersedes”."),
    );
  }

  /** Lists what has happened since a version, which then counts as seen. @param {number} seen */
  #catchUp(seen) {
    const { audit, frames, version } = this.desk;
    const moves = frames.filter((frame) => frame.origin > seen);
    const others = NEWS.flatMap((section) => audit[section]).filter((one) => one.seq > seen);
    const news = [
      ...moves.map((frame) => ({ seq: frame.origin, text: `Move ${this.desk.titleOf(frame)}` })),
      ...others.map(({ seq, move, story, summary }) => ({ seq, text: move === seq ? summary : story })),
    ];
    const told = news.sort((one, other) => one.seq - other.seq).map(({ text }) => text);
    this.#begun &&= version;
    this.#toldOf = this.desk.edition;
    return list("ul", told);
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
