// Correcting the past by the console's own pickers: edits are gathered until all later moves fit, and then previewed.
/** @import { Child } from "../../lib/elements.js" */
/** @import { LiveGame } from "../../lib/live-game.js" */
/** @import { Frame, Problem, Schemas } from "../../lib/types.js" */
/** @import { Gap } from "./move-picker.js" */
/** @import { Placed } from "./last-moves.js" */
import { h } from "../../lib/dom.js";
import { expected } from "../../lib/errors.js";
import { nameOf, said } from "../../lib/move-words.js";
import { loadFrames } from "../../lib/timeline.js";
import { list } from "../basics.js";
import { drawDeciding } from "../rule.js";
import { drawMoves, sourcesOf } from "./last-moves.js";
import { choicesIn, movePicker, withCorrectedCards } from "./move-picker.js";
import { question } from "./offers.js";
import { Sheet } from "./sheet.js";

/** @typedef {Schemas["SentEdit"]} Edit */

const REASON = "Corrected at the table.";
const LISTED = 60;

export class Correction {
  /** All the moves in force. @type {Frame[]} */
  #frames = [];
  /** The version that they were read at. */
  #version = 0;
  /** Follows a correction that was saved. */
  onsaved = () => {};

  /**
   * @param {LiveGame} live
   * @param {string} title
   */
  constructor(live, title = "Correct the record") {
    this.live = live;
    this.sheet = new Sheet(title);
  }

  ofAnyMove() {
    return this.#begin(() => this.#choose(this.#frames, (frame) => this.#menu(frame)));
  }

  /** @param {number} origin */
  ofMove(origin) {
    return this.#begin(() => {
      const frame = this.#frames.find((one) => one.origin === origin);
      return frame ? this.#menu(frame) : this.sheet.ask(question(`Move ${origin} has been taken back.`));
    });
  }

  /**
   * @param {Placed} placed
   * @param {() => unknown} [goOn] for a missed card that is still unknown
   */
  ofCard(placed, goOn) {
    /** @param {Frame} frame */
    const pick = (frame) => this.#replace(frame, []);
    if (goOn) this.sheet.wayOut("Still don't know", goOn);
    return this.#begin(() => {
      const sources = sourcesOf(this.#frames, placed);
      return sources.length === 1 ? pick(sources[0]) : this.#choose(sources.length ? sources : this.#frames, pick);
    });
  }

  /** @param {() => unknown} first */
  #begin(first) {
    return this.sheet.attempt(async () => {
      await this.#load();
      await first();
    });
  }

  async #load() {
    await this.live.sync();
    this.#version = this.live.state.version;
    this.#frames = await loadFrames(this.live.client);
  }

  /**
   * @param {Frame[]} frames
   * @param {(frame: Frame) => unknown} pick
   */
  #choose(frames, pick) {
    const moves = drawMoves(frames.slice(-LISTED), (frame) => this.sheet.attempt(() => pick(frame)));
    const earlier = frames.slice(0, -LISTED);
    const more = earlier.length > 1 && this.sheet.option("Earlier moves", () => this.#choose(earlier, pick));
    this.sheet.ask(h("p.ask", null, "Which move?"), moves, more);
  }

  /** @param {Frame} frame */
  #menu(frame) {
    const { option } = this.sheet;
    this.sheet.ask(
      question(
        this.#title(frame),
        option("It was something else", () => this.#replace(frame, [])),
        option("It never happened", () => this.#preview([{ delete: frame.seq }])),
        option("A move is missing before it", () => this.#insertBefore(frame, [])),
      ),
    );
  }

  /** @type {(frame: Frame) => string} */
  #title = (frame) => `Move ${frame.origin}: ${frame.story}`;

  /** @type {(frame: Frame) => Frame} */
  #before = (frame) => this.#frames[Math.max(0, this.#frames.indexOf(frame) - 1)];

  /**
   * @param {Frame} frame
   * @param {Edit[]} edits gathered so far
   */
  #replace(frame, edits) {
    return this.#pick({ ...this.#gapBefore(frame, edits), replaced: frame }, this.#title(frame), (text) => {
      const all = [...edits, { replace: frame.seq, text }];
      // Naming a missed card changes nothing that anybody entered, so it needs no second look.
      return this.#preview(all, frame.guess && !edits.length);
    });
  }

  /**
   * @param {Frame} frame
   * @param {Edit[]} edits
   */
  #insertBefore(frame, edits) {
    const after = this.#before(frame).seq;
    return this.#pick(this.#gapBefore(frame, edits), `Missing before move ${frame.origin}:`, (text) =>
      this.#preview([...edits, { insert_after: after, text }]),
    );
  }

  /** @type {(frame: Frame, edits: Edit[]) => Gap} */
  #gapBefore = (frame, edits) => {
    const { client, game } = this.live;
    return { client, game, frames: this.#frames, after: this.#before(frame), edits };
  };

  /**
   * @param {Gap} gap
   * @param {string} title
   * @param {(text: string) => unknown} picked
   */
  async #pick(gap, title, picked) {
    const picker = await movePicker(gap, (text) => this.sheet.attempt(() => picked(text)));
    this.sheet.ask(h("p", null, title), picker);
  }

  /**
   * @param {Edit[]} edits
   * @param {boolean} dry_run
   */
  #amend(edits, dry_run) {
    const body = { edits, reason: REASON, expected_version: this.#version };
    return this.live.client.post("/amendments", body, { query: { dry_run } });
  }

  /**
   * @param {Edit[]} edits
   * @param {boolean} atOnce whether to save them unasked if they hold
   */
  async #preview(edits, atOnce = false) {
    try {
      if (atOnce) return await this.#save(edits);
      const preview = await this.#amend(edits, true);
      if (!("complete" in preview)) return;
      const save = this.sheet.option("Save the correction", () => this.#preview(edits, true), "primary");
      this.sheet.ask(h("p.ask", null, "This would change:"), list("ul", this.#effects(preview)), save);
    } catch (error) {
      const { problem } = expected(error);
      if (problem.field === "expected_version") return this.#movedOn();
      const misfit = this.#frames.find((frame) => frame.seq === problem.seq);
      const reached = Math.max(...edits.map((edit) => edit.replace ?? edit.delete ?? edit.insert_after ?? 0));
      if (!misfit || misfit.seq <= reached) throw error;
      await this.#mendToo(misfit, edits, problem);
    }
  }

  /**
   * @param {Schemas["Preview"]} preview
   * @returns {Child[]}
   */
  #effects({ changes = [], state }) {
    const { game, state: now } = this.live;
    const scores = game.seats
      .filter((seat) => state && state.scores[seat] !== now.scores[seat])
      .map((seat) => `${nameOf(game, seat)}'s score goes from ${now.scores[seat]} to ${state?.scores[seat]}.`);
    const unchanged = state && !scores.length ? ["No score changes."] : [];
    return [...changes.map(({ story }) => story), ...scores, ...unchanged];
  }

  /**
   * @param {Frame} misfit a later move that the edits make illegal
   * @param {Edit[]} edits
   * @param {Problem} problem
   */
  async #mendToo(misfit, edits, { rule }) {
    const { option } = this.sheet;
    const corrections = edits.map(({ replace, text }) => ({
      was: this.#frames.find(({ seq }) => seq === replace)?.text,
      became: text,
    }));
    const swapped = withCorrectedCards(misfit.text, corrections);
    /** @param {string} text */
    const swap = (text) => () => this.#preview([...edits, { replace: misfit.seq, text }]);
    // The move may only lack some words now, as a mine does when its card turns out to be TNT.
    const { choices } = await choicesIn({ ...this.#gapBefore(misfit, edits), replaced: misfit }, misfit.text);
    this.sheet.ask(
      h("p", null, "Then a later move no longer fits. ", rule && drawDeciding(rule)),
      question(
        this.#title(misfit),
        swapped !== misfit.text && option(`It was “${said(this.live.game, swapped)}”`, swap(swapped)),
        choices.map(({ text, label, complete }) => complete && option(label, swap(text))),
        option("It was something else", () => this.#replace(misfit, edits)),
        option("It never happened", () => this.#preview([...edits, { delete: misfit.seq }])),
        option("A move is missing before it", () => this.#insertBefore(misfit, edits)),
      ),
    );
  }

  #movedOn() {
    const again = this.sheet.option("See the moves again", async () => {
      await this.#load();
      this.#choose(this.#frames, (frame) => this.#menu(frame));
    });
    this.sheet.ask(question("Somebody has added to the record meanwhile, so nothing was changed.", again));
  }

  /** @param {Edit[]} edits */
  async #save(edits) {
    const saving = /** @type {Promise<Schemas["Receipt"]>} */ (this.#amend(edits, false));
    await this.live.outbox.ownAmendment(this.#version, saving);
    await this.live.sync();
    this.sheet.close();
    this.onsaved();
  }
}
