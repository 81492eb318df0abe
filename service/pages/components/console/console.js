// The console: a table that can be tapped, and the dock that asks what comes next.
/** @import { LiveGame } from "../../lib/live-game.js" */
/** @import { Card, Zone } from "../../lib/types.js" */
import { h, show } from "../../lib/dom.js";
import { pause } from "../../lib/values.js";
import { badge, button } from "../basics.js";
import { notify } from "../notice.js";
import { drawTable } from "../table/table.js";
import { Completion } from "./completion.js";
import { Offers, question, sansSeat } from "./offers.js";
import { drawConsent, drawQueue, drawRefusal } from "./waiting.js";

export class Console {
  board = h("div.board");
  told = h("p.told", { "aria-live": "polite" });
  #pad = h("div.pad");
  #drawnHead = 0;

  /** @param {LiveGame} live */
  constructor(live) {
    this.live = live;
    const enter = this.#enter.bind(this);
    this.typing = new Completion(live.game, enter);
    this.offers = new Offers(live.game, {
      enter,
      begin: (text) => this.typing.begin(text),
      redraw: () => {
        this.#draw();
        this.#focusAnswers();
      },
    });
    this.redo = button("Redo", () => live.redo());
    const history = h(
      "div.history",
      null,
      button("Undo", () => live.undo()),
      this.redo,
      this.told,
    );
    this.dock = h("div.dock", null, this.#pad, this.typing.element, history);
    live.onsync = () => this.#update();
  }

  /** On a phone, what must be tapped next may all be off the screen. */
  bringIntoView() {
    if (this.live.actions.some(({ action }) => action.type === "end")) return;
    const targets = [...this.board.querySelectorAll("button")];
    const { top, left } = this.dock.getBoundingClientRect();
    const floor = left < this.board.getBoundingClientRect().right ? top : innerHeight;
    const inView = targets
      .map((target) => target.getBoundingClientRect())
      .some((box) => box.top >= 0 && box.bottom <= floor);
    if (!inView) targets[0]?.scrollIntoView({ block: "center", behavior: "smooth" });
  }

  /** @param {string} text */
  async #enter(text) {
    this.offers.chosen = null;
    notify();
    // The second half of a double tap would land on the next question, or make the move again.
    const parts = [this.board, this.#pad];
    for (const part of parts) part.classList.add("settling");
    try {
      await Promise.all([this.live.enter(text), pause(300)]);
    } finally {
      for (const part of parts) part.classList.remove("settling");
    }
  }

  #update() {
    const { state, actions, online, scribing } = this.live;
    if (state.head !== this.#drawnHead) this.offers.chosen = null;
    this.#drawnHead = state.head;
    this.typing.learn(state, actions, online || !scribing);
    this.#draw();
  }

  #draw() {
    const { live, board } = this;
    const { game, state, before, refusal } = live;
    const onBoard = board.contains(document.activeElement);
    const tap = live.online ? this.#movesOn.bind(this) : this.#beginsMove.bind(this);
    show(board, drawTable(game, state, { before, tap }));
    show(
      this.#pad,
      refusal && drawRefusal(live, refusal),
      state.request && drawConsent(live, state.request),
      this.#prompt(),
      drawQueue(live),
    );
    if (onBoard && !board.contains(document.activeElement)) this.#focusAnswers();
    this.redo.disabled = !state.redo || !live.online;
    this.bringIntoView();
  }

  #prompt() {
    const { game, state, actions, online, scribing } = this.live;
    if (!online) {
      const advice = scribing ? "Keep going: moves are kept here and sent later." : "Waiting for the server.";
      return h("p.ask", null, badge("offline", "warn"), advice);
    }
    if (state.status === "playing")
      return this.offers.draw(state, actions, this.board.querySelector("button") !== null);
    const next = game.seating && `#/tournaments/${game.seating.tournament}/table?n=${game.seating.table}`;
    return question("The game is over.", next && h("a.button", { href: next }, "This table's latest game"));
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
