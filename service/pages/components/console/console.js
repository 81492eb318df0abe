// The console: a table that can be tapped, and the dock that asks what comes next.
/** @import { LiveGame } from "../../lib/live-game.js" */
/** @import { Card, Zone } from "../../lib/types.js" */
import { h, show } from "../../lib/dom.js";
import { DOUBLE_TAP } from "../../lib/live-game.js";
import { deedOf, nameOf } from "../../lib/move-words.js";
import { opensWith, sansSeat } from "../../lib/steps.js";
import { pause } from "../../lib/values.js";
import { badge, button } from "../basics.js";
import { notify } from "../notice.js";
import { drawTable } from "../table/table.js";
import { Completion } from "./completion.js";
import { Correction } from "./correction.js";
import { Cutting } from "./cutting.js";
import { cardsOf, missedIn } from "./last-moves.js";
import { corrects, drawMending } from "./mending.js";
import { Offers } from "./offers.js";
import { drawDeadLink, drawEnding, drawStanding, drawWhose, repliesOf } from "./standing.js";
import { TableTaps } from "./table-taps.js";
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
  /** Whether the page has been scrolled to a step that had to be made, and so must be brought back after it. */
  #ledAway = false;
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
      redraw: () => {
        this.#draw();
        this.#focusAnswers();
      },
    });
    this.taps = new TableTaps(live, this.offers, this.typing);
    this.redo = button("Redo", () => live.redo());
    const history = h("div.history", null, this.#undo, this.redo, this.#trouble);
    this.dock = h("div.dock", null, this.#standing, this.#replies, this.#pad, this.typing.element, history, this.told);
    live.onsync = () => this.#update();
  }

  /** On a phone, what must be tapped next may all be off the screen. */
  bringIntoView() {
    const { game, steps } = this.live;
    if (this.#correcting) return;
    if (steps.first.some(({ text }) => sansSeat(game, text) === "end")) {
      if (this.#ledAway && this.board.getBoundingClientRect().top < 0) this.board.scrollIntoView();
      this.#ledAway = false;
      return;
    }
    const targets = [...this.board.querySelectorAll("button:not(.guess)")];
    const { top, left } = this.dock.getBoundingClientRect();
    const floor = left < this.board.getBoundingClientRect().right ? top : innerHeight;
    const inView = targets
      .map((target) => target.getBoundingClientRect())
      .some((box) => box.top >= 0 && box.bottom <= floor);
    if (!inView) targets[0]?.scrollIntoView({ block: "center", behavior: "smooth" });
    this.#ledAway ||= !inView && targets.length > 0;
  }

  /** Whether moves have been entered that the table on the screen does not show yet. */
  get #behind() {
    return this.live.status.waiting > 0 && !this.live.refusal;
  }

  /**
   * A move on a card that was missed or not noted first asks what the card was, since the move may do something else with the true one.
   * @param {string} text
   */
  async #move(text) {
    const { live } = this;
    const current = live.online && !this.#behind;
    const unnoted = current && this.taps.unnotedIn(text);
    if (unnoted) return this.taps.askFor(unnoted, () => this.taps.resume(text));
    const asks = corrects(live) && current && this.#unknownAt !== live.state.head;
    const missed = asks && missedIn(live.state, text);
    if (!missed) return this.#enter(text);
    const correction = new Correction(live, "What was the missed card?");
    correction.onsaved = () => {
      const namesTheGuess = text.split(/\s+/).includes(missed.card.id);
      if (!namesTheGuess || live.steps.first.some((step) => opensWith(text, step.text))) void this.taps.resume(text);
    };
    await correction.ofCard(missed, () => this.#enter(text));
  }

  /** @param {string} text */
  async #enter(text) {
    this.taps.entered(text);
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
    const { state, steps, online, refusal, outbox } = this.live;
    if (state.head !== this.#drawnHead) this.offers.reset();
    this.#drawnHead = state.head;
    const current = online && !this.#behind;
    this.typing.follow(state, current ? steps : null);
    // A move that was entered offline may have been refused for want of a card, which then goes in before it.
    const at = current && refusal?.id && this.taps.unnotedIn(outbox.moves[0].text);
    if (at && !this.offers.trail.length) this.offers.trail = [{ at }];
    // An answer that comes at once should not make the question flicker.
    if (online && this.#behind && this.#pad.classList.contains("settling")) this.#drawFrame();
    else this.#draw();
    if (current) this.taps.goOn(() => (this.#unknownAt = state.head));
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
    const frame = live.recent.find(({ seq, text }) => seq === lastEntered?.seq && text === lastEntered.text);
    const words = frame ? deedOf(game, frame) : lastEntered && live.wordsFor(lastEntered);
    show(this.#undo, h("span", null, words ? `Undo “${words}”` : "Undo"));
    this.#undo.disabled = !lastEntered || Boolean(live.deadLink);
    this.typing.element.hidden = this.#trouble.hidden = Boolean(live.deadLink);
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
    board.ariaBusy = String(live.opening);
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
    const { state, steps, online, scribing } = this.live;
    if (this.live.deadLink) return drawDeadLink(this.live);
    if (this.#correcting) {
      const advice = corrects(this.live) ? "Tap the wrong card on the table, or the wrong move." : "What is wrong?";
      return [h("p.ask", null, advice), this.#mending()];
    }
    const begun = (!online || this.#behind) && this.taps.drawBegun();
    if (begun) return begun;
    if (!online) {
      const advice = scribing ? "Keep going: moves are kept here and sent later." : "Waiting for the server.";
      return h("p.ask", null, badge("offline", "warn"), advice);
    }
    const { movedOn, wentBack } = this.live.outbox.queue;
    if (movedOn || wentBack) return h("p.ask", null, "Nothing is sent until you answer.");
    if (this.#behind) return h("p.ask", null, "Sending. You can go on meanwhile.");
    if (state.status === "playing") {
      const cutting = this.cutting.draw();
      if (cutting) return cutting;
      return [drawWhose(this.live), this.offers.draw(state, steps, this.taps.onTable()), this.#missedInHand()];
    }
    return drawEnding(this.live);
  }

  /** Payments are offered only with the guess, so a missed card of the player to move can be named from here. */
  #missedInHand() {
    const { game, state } = this.live;
    if (!this.offers.trail.at(-1)?.choices || !corrects(this.live)) return null;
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
    if (live.deadLink || live.outbox.queue.wentBack) return undefined;
    if (this.#correcting && corrects(live))
      return card.id && !card.hidden ? () => this.#askAbout(card, zone) : undefined;
    if (!live.online || this.#behind) return this.taps.beginsMove(card, zone);
    const move = this.taps.movesOn(card, zone);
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
    if (move) correction.onsaved = () => void this.taps.again({ card, zone }, card.moves?.length === 1);
    return correction.ofCard({ card, zone }, move && goOn);
  }

  #focusAnswers() {
    this.#pad.querySelector("button")?.focus({ preventScroll: true });
  }
}
