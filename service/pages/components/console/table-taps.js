// What a tap on the table does: it makes a move, first asks what the card is, or offline asks whose move it is.
/** @import { LiveGame } from "../../lib/live-game.js" */
/** @import { Card, Zone } from "../../lib/types.js" */
/** @import { Completion } from "./completion.js" */
/** @import { Placed } from "./last-moves.js" */
/** @import { Offers } from "./offers.js" */
import { nameOf, spelt } from "../../lib/move-words.js";
import { opensWith, placedIn, sansSeat, seatOf } from "../../lib/steps.js";
import { button } from "../basics.js";
import { notify } from "../notice.js";
import { cardsOf } from "./last-moves.js";
import { question } from "./offers.js";

export class TableTaps {
  /** The moves on a card that was tapped offline, until it is said whose. @type {{ moves: readonly string[], seat?: string } | null} */
  #begun = null;
  /** A card that a move waits for, and how to go on once it is noted. @type {{ at: string, goOn: (missed: boolean) => unknown } | null} */
  #wanted = null;

  /**
   * @param {LiveGame} live
   * @param {Offers} offers
   * @param {Completion} typing
   */
  constructor(live, offers, typing) {
    this.live = live;
    this.offers = offers;
    this.typing = typing;
  }

  /** The first steps that a tap on the table makes too. */
  onTable() {
    const { steps, state } = this.live;
    return [...steps.onTable(state), ...placedIn(state).flatMap(({ card }) => this.#noting(card))];
  }

  /** The step that notes a card which is within reach. @param {Card} card */
  #noting({ at, moves }) {
    const optional = moves?.length && this.live.state.awaiting.cards.some((card) => card.at === at && card.optional);
    return optional ? this.live.steps.first.filter(({ text }) => text === `show ${at}`) : [];
  }

  /**
   * @param {Card} card
   * @param {Zone} zone
   * @returns {(() => unknown) | undefined}
   */
  movesOn(card, zone) {
    const { at = "" } = card;
    // The true face says which move the tap meant. A guess does not.
    if (this.#noting(card).length) return () => this.askFor(at, (missed) => this.again({ card, zone }, !missed));
    return this.offers.tapOn(this.live.steps, card, zone);
  }

  /**
   * Go on with the tap on a card that has been named since.
   * @param {Placed} placed
   * @param {boolean} meant
   */
  again({ card, zone }, meant) {
    const { state, steps } = this.live;
    const now = cardsOf(state).filter((one) => one.zone.id === zone.id);
    const same = now.find((one) => (zone.kind === "pile" ? true : card.at && one.card.at === card.at));
    const found = same ? steps.on(same.card, same.zone) : [];
    if (found.length) return this.offers.take(steps, found, meant);
    if (same?.card.guess) notify("The guess allows no move now. Type the move, or tap the card to say what it was.");
    else if (same) notify("The card is noted, but the rules allow no move on it now.");
  }

  /**
   * Go on with a typed move whose card has been named since. With the true card it may need more words.
   * @param {string} text
   */
  async resume(text) {
    const { steps } = this.live;
    const begun = steps.first.filter((choice) => opensWith(choice.text, text));
    return begun.length ? this.offers.take(steps, begun, true) : this.offers.enter(text);
  }

  /**
   * The place of a card that this move needs, if nobody has noted it.
   * @param {string} text
   */
  unnotedIn(text) {
    const { game, state } = this.live;
    const move = sansSeat(game, text.toLowerCase());
    const placed = cardsOf(state).find(({ card }) => card.moves?.some((start) => opensWith(move, start)));
    const awaited = state.awaiting.cards.find(({ at, optional }) => optional && at === placed?.card.at);
    return awaited?.forms && this.live.scribing ? awaited.at : undefined;
  }

  /**
   * @param {string} at
   * @param {(missed: boolean) => unknown} goOn
   */
  askFor(at, goOn) {
    this.#wanted = { at, goOn };
    this.offers.reset();
    this.offers.go({ at });
  }

  /** Whatever else is entered shows that the move is no longer meant. @param {string} text */
  entered(text) {
    this.#begun = null;
    if (!text.startsWith(`show ${this.#wanted?.at} `) || this.offers.trail[0]?.at !== this.#wanted?.at)
      this.#wanted = null;
  }

  /**
   * To be called whenever the table is up to date.
   * @param {() => unknown} onmissed told first, if the card that was asked for was missed
   */
  goOn(onmissed) {
    const wanted = this.#wanted;
    if (!wanted || this.live.state.awaiting.cards.some(({ at }) => at === wanted.at)) return;
    this.#wanted = null;
    const text = this.live.lastEntered?.text ?? "";
    const missed = text.startsWith(`show ${wanted.at} ?`);
    if (missed) onmissed();
    if (text.startsWith(`show ${wanted.at} `)) void wanted.goOn(missed);
  }

  /**
   * Offline nothing is known to be legal, nor whose turn it has become. So a tap only begins a move in the text box.
   * @param {Card} card
   * @param {Zone} zone
   */
  beginsMove({ moves }, zone) {
    const { game, scribing } = this.live;
    if (!scribing || !moves?.length) return undefined;
    return () => this.#begin(moves, zone.seat ?? seatOf(game, this.typing.input.value.trim()));
  }

  /**
   * @param {readonly string[]} moves
   * @param {string} [seat]
   */
  #begin(moves, seat) {
    this.#begun = seat && moves.length === 1 ? null : { moves, seat };
    if (!this.#begun) this.typing.set(`${seat} ${moves[0]} `);
    this.offers.redraw();
  }

  /** What is still to be said about a move that was begun offline. */
  drawBegun() {
    if (!this.#begun) return null;
    const { game } = this.live;
    const { moves, seat } = this.#begun;
    const answers = seat
      ? moves.map((move) => button(spelt(move), () => this.#begin([move], seat)))
      : game.seats.map((one) => button(nameOf(game, one), () => this.#begin(moves, one)));
    const cancel = () => {
      this.#begun = null;
      this.offers.redraw();
    };
    return question(seat ? "Which move?" : "Whose move is it?", answers, button("Cancel", cancel, { class: "quiet" }));
  }
}
