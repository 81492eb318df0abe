// The console: a table that can be tapped, and the dock that asks what comes next.
/** @import { LiveGame } from "../../lib/live-game.js" */
/** @import { Card, Zone } from "../../lib/types.js" */
import { h, show } from "../../lib/dom.js";
import { DOUBLE_TAP } from "../../lib/live-game.js";
import { said } from "../../lib/move-words.js";
import { pause } from "../../lib/values.js";
import { badge, button } from "../basics.js";
import { notify } from "../notice.js";
import { nameOf } from "../seats.js";
import { drawTable } from "../table/table.js";
import { Completion } from "./completion.js";
import { Correction } from "./correction.js";
import { Cutting } from "./cutting.js";
import { cardsOf, missedIn } from "./last-moves.js";
import { corrects, drawMending } from "./mending.js";
import { Offers, question, sansSeat } from "./offers.js";
import { drawStanding, drawWhose, repliesOf } from "./standing.js";
import { drawConsent, drawQueue, drawRefusal } from "./waiting.js";

export class Console {
  board = h("div.board");
  told = h("p.told", { "aria-live": "polite" });
  #own = h("p");
  #theirs = h("p.theirs", { tabindex: 0 });
  #replies = h("div.replies", { role: "log", "aria-label": "The bots' last moves" }, this.#own, this.#theirs);
  #pad = h("div.pad");
  #standing = h("p.standing", { role: "status" });
  #drawnHead = 0;
  /** Whether a tap on a card corrects it, rather than making a move. */
  #correcting = false;
  /** The position in which the user last said that a missed card is still unknown. */
  #unknownAt = 0;
  lastMoves = h("section.panel");
  #undo = button("Undo", () => this.#takeBack(), { class: "undo" });
  #trouble = button("", () => this.#correct(!this.#correcting));

  /** @param {LiveGame} live */
  constructor(live) {
    this.live = live;
    const enter = this.#move.bind(this);
    this.typing = new Completion(live.game, enter);
    this.cutting = new Cutting(live);
    this.offers = new Offers(live.game, {
      enter,
      begin: (text) => this.typing.begin(text),
      redraw: () => {
        this.#draw();
        this.#focusAnswers();
      },
    });
    this.redo = button("Redo", () => live.redo());
    const history = h("div.history", null, this.#undo, this.redo, this.#trouble);
    this.dock = h("div.dock", null, this.#standing, this.#replies, this.#pad, this.typing.element, history, this.told);
    live.onsync = () => this.#update();
  }

  /** On a phone, what must be tapped next may all be off the screen. */
  bringIntoView() {
    if (this.#correcting || this.live.actions.some(({ action }) => action.type === "end")) return;
    const targets = [...this.board.querySelectorAll("button:not(.guess)")];
    const { top, left } = this.dock.getBoundingClientRect();
    const floor = left < this.board.getBoundingClientRect().right ? top : innerHeight;
    const inView = targets
      .map((target) => target.getBoundingClientRect())
      .some((box) => box.top >= 0 && box.bottom <= floor);
    if (!inView) targets[0]?.scrollIntoView({ block: "center", behavior: "smooth" });
  }

  /** Whether moves have been entered that the table on the screen does not show yet. */
  get #behind() {
    return this.live.status.waiting > 0 && !this.live.refusal;
  }

  /**
   * A move on a missed card first asks what the card was, since the move may do something else with the true one.
   * @param {string} text
   */
  async #move(text) {
    const { live } = this;
    const asks = corrects(live) && live.online && !this.#behind && this.#unknownAt !== live.state.head;
    const missed = asks && missedIn(live.state, text);
    if (!missed) return this.#enter(text);
    const correction = new Correction(live, "What was the missed card?");
    correction.onsaved = () => {
      const namesTheGuess = text.split(/\s+/).includes(missed.card.id);
      if (!namesTheGuess || live.actions.some((action) => action.text === text)) void this.#enter(text);
    };
    await correction.ofCard(missed, () => this.#enter(text));
  }

  /** @param {string} text */
  async #enter(text) {
    this.offers.reset();
    this.#correcting = false;
    notify();
    // The second half of a double tap would land on the next question, or make the move again.
    const parts = [this.board, this.#pad];
    for (const part of parts) part.classList.add("settling");
    try {
      await Promise.all([this.live.enter(text), pause(300)]);
    } finally {
      for (const part of parts) part.classList.remove("settling");
    }
    if (this.#behind) this.#draw();
  }

  /** The button stays busy for a moment, or a double tap would take back a move that it had not yet named. */
  async #takeBack() {
    await Promise.all([this.live.undo(), pause(DOUBLE_TAP)]);
  }

  /** @param {boolean} correcting */
  #correct(correcting) {
    this.#correcting = correcting;
    this.#draw();
  }

  #update() {
    const { state, actions, online, scribing } = this.live;
    if (state.head !== this.#drawnHead) this.offers.reset();
    this.#drawnHead = state.head;
    this.typing.learn(state, actions, (online && !this.#behind) || !scribing);
    // An answer that comes at once should not make the question flicker.
    if (online && this.#behind && this.#pad.classList.contains("settling")) this.#drawFrame();
    else this.#draw();
  }

  /** What stands around the question. */
  #drawFrame() {
    const { live } = this;
    const { game, state } = live;
    const isCut = game.seats.some((seat) => live.lastEntered?.text.startsWith(`${seat} cut `));
    const lastEntered = isCut ? null : live.lastEntered;
    show(this.#standing, drawStanding(live));
    const { own, theirs } = repliesOf(live);
    this.#replies.hidden = !theirs;
    if (own + theirs !== this.#replies.textContent) {
      [this.#own.textContent, this.#theirs.textContent] = [own, theirs];
      // The end is what led to the question.
      this.#theirs.scrollTop = this.#theirs.scrollHeight;
    }
    this.told.hidden = Boolean(theirs) && state.version === state.head;
    show(this.#undo, lastEntered ? `Undo “${said(game, lastEntered.text)}”` : "Undo");
    this.#undo.disabled = !lastEntered;
    this.redo.hidden = !state.redo || !live.online;
    const wayOut = corrects(live) ? "Correct…" : "Trouble…";
    show(this.#trouble, this.#correcting ? "Back to play" : wayOut);
    const advice = corrects(live) ? "Tap one to correct it." : "Tap one to call a judge to it.";
    show(this.lastMoves, h("h2", null, "Last moves"), h("p.quiet", null, advice), this.#mending());
  }

  #mending() {
    return drawMending(
      this.live,
      (text) => this.#enter(text),
      () => this.#correct(false),
    );
  }

  #draw() {
    const { live, board } = this;
    const { game, state, before, refusal } = live;
    const onBoard = board.contains(document.activeElement);
    const tap = this.#tapOn.bind(this);
    show(board, drawTable(game, state, { before, tap }));
    show(
      this.#pad,
      refusal && drawRefusal(live, refusal),
      state.request && drawConsent(live, state.request),
      this.#prompt(),
      drawQueue(live),
    );
    if (onBoard && !board.contains(document.activeElement)) this.#focusAnswers();
    this.#drawFrame();
    this.bringIntoView();
  }

  #prompt() {
    const { game, state, actions, online, scribing } = this.live;
    if (this.#correcting) {
      const advice = corrects(this.live) ? "Tap the wrong card on the table, or the wrong move." : "What is wrong?";
      return [h("p.ask", null, advice), this.#mending()];
    }
    if (!online) {
      const advice = scribing ? "Keep going: moves are kept here and sent later." : "Waiting for the server.";
      return h("p.ask", null, badge("offline", "warn"), advice);
    }
    if (this.live.outbox.queue.movedOn) return h("p.ask", null, "Nothing is sent until you answer.");
    if (this.#behind) return h("p.ask", null, "Sending. You can go on meanwhile.");
    if (state.status === "playing") {
      const cutting = this.cutting.draw();
      if (cutting) return cutting;
      const tappable = state.table.zones.some((zone) =>
        [...zone.cards, ...(zone.crossings ?? [])].some((card) => this.#movesOn(card, zone)),
      );
      return [drawWhose(this.live), this.offers.draw(state, actions, tappable), this.#missedInHand()];
    }
    const next = game.seating && `#/tournaments/${game.seating.tournament}/table?n=${game.seating.table}`;
    return question("The game is over.", next && h("a.button", { href: next }, "This table's latest game"));
  }

  /** Payments are offered only with the guess, so a missed card of the player to move can be named from here. */
  #missedInHand() {
    const { game, state } = this.live;
    if (!this.offers.chosen || !corrects(this.live)) return null;
    return cardsOf(state)
      .filter(({ card, zone }) => card.guess && zone.seat && state.awaiting.seats.includes(zone.seat))
      .map(({ card, zone }) => {
        const label = `${nameOf(game, zone.seat ?? "")}'s ${card.label || card.id} is a guess. Say what it was`;
        return button(label, () => this.#askAbout(card, zone), { class: "warn" });
      });
  }

  /**
   * @param {Card} card
   * @param {Zone} zone
   */
  #tapOn(card, zone) {
    const { live } = this;
    if (this.#correcting && corrects(live))
      return card.id && !card.hidden ? () => this.#askAbout(card, zone) : undefined;
    if (!live.online || this.#behind) return this.#beginsMove(card, zone);
    const move = this.#movesOn(card, zone);
    if (!card.guess || !corrects(live)) return move;
    return () => this.#askAbout(card, zone, move);
  }

  /**
   * @param {Card} card
   * @param {Zone} zone
   * @param {() => unknown} [move] what the tap does if the card stays unknown
   */
  #askAbout(card, zone, move) {
    const goOn = () => {
      this.#unknownAt = this.live.state.head;
      return move?.();
    };
    if (this.#correcting) this.#correct(false);
    const correction = new Correction(this.live, card.guess ? "What was the missed card?" : "Correct a card");
    return correction.ofCard({ card, zone }, move && goOn);
  }

  /**
   * A tap makes the only move on a card, or else offers them all.
   * @param {Card} card
   * @param {Zone} zone
   */
  #movesOn({ moves = [] }, zone) {
    const found = this.live.actions
      .filter((action) => !zone.seat || zone.seat === action.seat)
      .filter((action) => moves.some((start) => `${sansSeat(action)} `.startsWith(`${start} `)));
    if (!found.length) return undefined;
    return () => (found.length === 1 && moves.length === 1 ? this.#enter(found[0].text) : this.offers.choose(found));
  }

  /**
   * Offline nothing is known to be legal, so a scribe's tap only begins a move in the text box.
   * @param {Card} card
   * @param {Zone} zone
   */
  #beginsMove({ moves }, zone) {
    const { game, state, scribing } = this.live;
    if (!scribing || !moves?.length) return undefined;
    return () => {
      const typed = this.typing.input.value.trim().split(" ")[0];
      this.typing.set(`${zone.seat || typed || state.awaiting.seats[0] || game.seats[0]} ${moves[0]} `);
    };
  }

  #focusAnswers() {
    this.#pad.querySelector("button")?.focus({ preventScroll: true });
  }
}
