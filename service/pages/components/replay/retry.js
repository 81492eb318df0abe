// "Retry my mistakes": each of a seat's costly choices is set up again, in front of the replay and its answers.
/** @import { Child } from "../../lib/elements.js" */
/** @import { Frame, Retry } from "../../lib/types.js" */
/** @import { Estimates } from "./estimates.js" */
import { h, show } from "../../lib/dom.js";
import { expected } from "../../lib/errors.js";
import { nameOf } from "../../lib/move-words.js";
import { Steps } from "../../lib/steps.js";
import { button, buttons } from "../basics.js";
import { Offers } from "../console/offers.js";
import { openModal } from "../modal.js";
import { drawTable } from "../table/table.js";
import { drawGain, drawOptions, drawOptionsOnTable } from "./options.js";

/** @typedef {(seq: number) => Promise<Retry>} LoadRetry */

const PRIMARY = { class: "primary" };

/** @type {(retry: Retry, text: string) => string | undefined} */
const labelOf = ({ steps }, text) =>
  Object.values(steps)
    .flat()
    .find((choice) => choice.text === text)?.label;

export class RetryDialog {
  #count = h("span.quiet");
  #board = h("div.board");
  #news = h("div.task", { role: "status", tabindex: -1 });
  #pad = h("div");
  #dialog = h("dialog.retrying");
  /** The place among the mistakes of the one that is set up. */
  #place = 0;
  /** The places of those that were put right before the answer was seen. @type {Set<number>} */
  #solved = new Set();

  /**
   * @param {Estimates} estimates
   * @param {Frame[]} frames
   * @param {string} seat
   * @param {LoadRetry} load
   */
  constructor(estimates, frames, seat, load) {
    this.estimates = estimates;
    this.frames = frames;
    this.seat = seat;
    this.load = load;
    this.mistakes = estimates.mistakesOf(seat);
    const title = `${nameOf(estimates.game, seat)} tries again`;
    const top = h(
      "header",
      null,
      h("h1", null, title),
      this.#count,
      button("Close", () => this.#dialog.close()),
    );
    const side = h("div.side", null, h("div.dock", null, this.#news, this.#pad));
    this.#dialog.ariaLabel = title;
    this.#dialog.append(top, h("div.split", null, this.#board, side));
    // The second half of a double tap would land on whatever the first has brought up.
    this.#pad.addEventListener("click", (event) => event.detail > 1 && event.stopPropagation(), { capture: true });
    openModal(this.#dialog);
    void this.#setUp(0);
  }

  /**
   * Stop if the mistakes are no longer those of the game, as after an undo or a correction.
   * @param {Estimates | undefined} now
   */
  check(now) {
    const standing = now?.mistakesOf(this.seat).map(({ move }) => move.seq) ?? [];
    if (this.#over || this.mistakes.every(({ move }) => standing.includes(move.seq))) return;
    this.#end("The game's moves have just been changed, so these may not be mistakes any more.");
  }

  get #over() {
    return this.#place === this.mistakes.length;
  }

  /** @param {number} place */
  async #setUp(place) {
    const { mistakes } = this;
    if (place === mistakes.length) return this.#end(`You put ${this.#solved.size} of ${mistakes.length} right.`);
    this.#place = place;
    show(this.#count, `${place + 1} of ${mistakes.length}`);
    show(this.#board, drawTable(this.estimates.game, this.#before, {}));
    this.#say("Setting up the table…", null);
    this.#dialog.scrollTo(0, 0);
    try {
      const retry = await this.load(mistakes[place].move.seq);
      if (place === this.#place) this.#ask(retry);
    } catch (error) {
      const { message } = expected(error);
      const again = button("Try again", () => void this.#setUp(place), PRIMARY);
      if (place === this.#place) this.#say(message, buttons(again, this.#next()));
    }
  }

  get #before() {
    return this.frames[this.mistakes[this.#place].from - 1].state;
  }

  /** @param {Retry} retry */
  #ask(retry) {
    const { game } = this.estimates;
    const { move, from } = this.mistakes[this.#place];
    const state = this.#before;
    const steps = new Steps(game, retry.steps[""], async (begun) => ({ choices: retry.steps[begun] }));
    const played = h("span.sequel", null, labelOf(retry, retry.played[0]) ?? this.frames[from].deed);
    const task = [h("b", null, `Move ${move.origin}: find a better one. `), "Played: ", played];
    const redraw = () => {
      show(
        this.#board,
        drawTable(game, state, {
          tap: (card, zone) => offers.goOnWith(steps, card, zone) ?? offers.tapOn(steps, card, zone),
        }),
      );
      // The question grows over the table, and would cover the card that was tapped.
      this.#board.querySelector(":focus")?.scrollIntoView({ block: "nearest" });
      this.#say(task, [offers.draw(state, steps, steps.onTable(state)), buttons(this.#showMe(), this.#next())]);
    };
    /** @type {Offers} */
    const offers = new Offers(game, { enter: (text) => this.#judge(retry, text, offers), redraw });
    void steps.openMenus(state).then(redraw);
  }

  /**
   * @param {Retry} retry
   * @param {string} text
   * @param {Offers} offers
   */
  #judge(retry, text, offers) {
    const chosen = h("span.sequel", null, ` You chose: ${labelOf(retry, text)}.`);
    if (retry.good.includes(text)) {
      this.#solved.add(this.#place);
      const then = Object.hasOwn(retry.then, text) && h("b", null, ` Then comes: ${retry.then[text]}.`);
      return this.#answer([h("b.right", null, "✓ Yes, that is good enough!"), chosen, then]);
    }
    const verdict = retry.played.includes(text)
      ? "That is the move from the game."
      : "Not yet: there is a better move.";
    // A tap on the table begins the next try at once.
    offers.reset();
    offers.redraw();
    const again = button("Try again", offers.redraw, PRIMARY);
    this.#say([h("b.wrong", null, verdict), chosen], buttons(again, this.#showMe(), this.#next()));
  }

  /** @param {Child} news */
  #answer(news) {
    const { estimates } = this;
    const { move } = this.mistakes[this.#place];
    show(this.#board, drawOptionsOnTable(estimates.game, this.#before, move));
    this.#say(news, [drawOptions(estimates, move), drawGain(estimates, move), buttons(this.#next("Next", PRIMARY))]);
    this.#board.querySelector(".rank.first")?.scrollIntoView({ block: "nearest" });
  }

  /** @param {string} news */
  #end(news) {
    this.#place = this.mistakes.length;
    show(this.#count);
    show(this.#board);
    this.#say(h("b", null, news), buttons(button("Back to the replay", () => this.#dialog.close(), PRIMARY)));
  }

  /**
   * The keyboard goes on from what comes next, even if a card that is now gone had it.
   * @param {Child} news
   * @param {Child} next
   */
  #say(news, next) {
    show(this.#news, h("p", null, news));
    show(this.#pad, next);
    (this.#pad.querySelector(/** @type {"button"} */ ("button.primary")) ?? this.#news).focus({ preventScroll: true });
  }

  #showMe() {
    return button("Show me", () => this.#answer(h("b", null, "These were the best moves.")));
  }

  /** @param {Parameters<typeof button>[2]} [attributes] */
  #next(label = "Skip", attributes) {
    const place = this.#place + 1;
    return button(label, () => void this.#setUp(place), attributes);
  }
}
