// The question that the console asks next, with a button for each of the server's choices.
/** @import { Child } from "../../lib/elements.js" */
/** @import { Steps } from "../../lib/steps.js" */
/** @import { Card, Choice, State, Summary, Zone } from "../../lib/types.js" */
import { h } from "../../lib/dom.js";
import { spelt } from "../../lib/move-words.js";
import { seatOf, touches } from "../../lib/steps.js";
import { button } from "../basics.js";
import { namesOf } from "../seats.js";
import { cardPicker } from "./card-picker.js";

/**
 * Where the taps so far have led: to some `choices`, which go on from the step `from`, or to the card `at` a place.
 * @typedef {{ choices?: Choice[], from?: Choice, at?: string, said?: string[] }} Reached
 */

/** Of more first steps than this, those that a tap on the table makes are folded away. */
const FEW = 3;
const DIE = [1, 2, 3, 4, 5, 6];

/** @type {(text: string, ...buttons: Child[]) => Child} */
export const question = (text, ...buttons) => [h("p.ask", null, text), h("div.chips", null, buttons)];

export class Offers {
  /** One for each tap, so that Back takes back one. @type {Reached[]} */
  trail = [];

  /**
   * @param {Summary} game
   * @param {object} handlers
   * @param {(text: string) => unknown} handlers.enter takes a move
   * @param {() => void} handlers.redraw follows a choice
   */
  constructor(game, { enter, redraw }) {
    this.game = game;
    this.enter = enter;
    this.redraw = redraw;
  }

  /** Go back to the plain question, as after every move. */
  reset() {
    this.trail = [];
  }

  /** @param {Reached} reached */
  go(reached) {
    this.trail = [...this.trail, reached];
    this.redraw();
  }

  /**
   * What a tap on a card does, if any move is made on it.
   * @param {Steps} steps
   * @param {Card} card
   * @param {Zone} zone
   */
  tapOn(steps, card, zone) {
    const found = steps.on(card, zone);
    // A card that has other uses may have been tapped for one of them.
    return found.length ? () => this.take(steps, found, card.moves?.length === 1) : undefined;
  }

  /**
   * What a tap on a card does if the begun move can take it in, as a second block.
   * @param {Steps} steps
   * @param {Card} card
   * @param {Zone} zone
   */
  goOnWith(steps, card, zone) {
    const { choices = [], from } = this.trail.at(-1) ?? {};
    if (!from || touches(this.game, from.text, card, zone)) return undefined;
    const found = choices.filter(({ text }) => touches(this.game, text, card, zone));
    return found.length ? () => this.take(steps, found, true) : undefined;
  }

  /**
   * Make the only move, or else offer them all.
   * @param {Steps} steps
   * @param {Choice[]} found
   * @param {boolean} meant whether an only move needs no second tap
   */
  take(steps, found, meant) {
    const [{ text, complete, more }] = found;
    // Behind a menu, what could be added to a move can be tapped next.
    const whole = complete && !(more && steps.first.includes(found[0]));
    if (found.length === 1 && whole && meant) return this.enter(text);
    this.reset();
    return this.open(steps, found);
  }

  /**
   * Offer these choices, each with the ways in which it can go on.
   * @param {Steps} steps
   * @param {Choice[]} choices
   */
  async open(steps, choices) {
    const { trail } = this;
    /** @param {Choice} choice */
    const opened = async (choice) => [
      ...(choice.complete ? [{ ...choice, more: false }] : []),
      ...(!choice.complete || choice.more ? await steps.after(choice.text) : []),
    ];
    const all = (await Promise.all(choices.map(opened))).flat();
    // Something else may have been tapped or entered meanwhile.
    if (trail === this.trail) this.go({ choices: all, from: choices.length === 1 ? choices[0] : undefined });
  }

  /**
   * @param {State} state
   * @param {Steps} steps
   * @param {Choice[]} onTable those of the first steps that a tap on the table makes too
   */
  draw(state, steps, onTable = []) {
    const { cards, dice, seats } = state.awaiting;
    if (!steps.first.length) return question(`Waiting for ${namesOf(this.game, seats) || "the scribe"}.`);
    const { choices, from, at } = this.trail.at(-1) ?? {};
    const card = cards.find((one) => one.at === at) ?? cards.find((one) => !one.optional);
    /** @type {(some: Choice[], from?: Choice) => Child} */
    const answers = (some, from) => some.map((choice) => this.#answer(state, steps, choice, from));
    if (choices?.length === 1 && choices[0].text === from?.text)
      return question("Make this move?", answers(choices), this.#back());
    if (choices) return question(from ? `${from.label}…` : "Which move?", answers(choices, from), this.#back());
    if (card) return this.#cardPicker(state, card);
    if (dice === 1 || dice === 2) {
      const before = steps.first.filter(({ text }) => seatOf(this.game, text));
      return this.#rollPicker(dice, answers(before));
    }
    const folded = steps.first.length > FEW ? onTable : [];
    const next = steps.movers.filter((seat) => !seats.includes(seat)).slice(0, 1);
    const ask = `${namesOf(this.game, seats)}: ${onTable.length ? "tap the table, or choose" : "choose"}`;
    const summary = h("summary", null, "The moves on the table, as a list");
    return [
      question(
        dice ? "What was rolled?" : ask + next.map((seat) => `. Or go on with ${namesOf(this.game, [seat])}`).join(""),
        answers(steps.first.filter((choice) => !folded.includes(choice))),
      ),
      folded.length > 0 && h("details.listed", null, summary, h("div.chips", null, answers(folded))),
    ];
  }

  /**
   * A whole move is entered by one tap. If it can go further, a small button beside it leads there.
   * @param {State} state
   * @param {Steps} steps
   * @param {Choice} choice
   * @param {Choice} [from] the step before, whose words are in the question already
   */
  #answer(state, steps, choice, from) {
    const { text, label, complete, more } = choice;
    const at = state.awaiting.cards.find((card) => text === `show ${card.at}`)?.at;
    const further = () => (at ? this.go({ at }) : this.open(steps, [choice]));
    const short = from && label.startsWith(`${from.label}, `) ? label.slice(from.label.length + 2) : label;
    if (!complete) return button(`${short}…`, further, { value: text, class: !seatOf(this.game, text) && "quiet" });
    if (text === from?.text)
      return button("Just that", () => this.enter(text), { value: text, "aria-label": `Just that: ${label}` });
    const whole = button(short, () => this.enter(text), { value: text });
    if (!more || text.endsWith("?")) return whole;
    return h("span.either", null, whole, button("…", further, { "aria-label": `Go further: ${label}`, value: text }));
  }

  /**
   * Both of two dice are given by one tap.
   * @param {1 | 2} dice
   * @param {Child} before the moves that can come first
   */
  #rollPicker(dice, before) {
    const rolls = dice === 1 ? DIE.map(String) : DIE.flatMap((one) => DIE.map((other) => `${one} ${other}`));
    const buttons = rolls.map((roll) => button(roll, () => this.enter(`roll ${roll}`), { value: `roll ${roll}` }));
    const missed = button("Missed it", () => this.enter("roll ?"), { class: "warn" });
    return [question("What was rolled?", missed, before), h("div.chips.dice", null, buttons)];
  }

  /**
   * @param {State} state
   * @param {State["awaiting"]["cards"][number]} card
   */
  #cardPicker({ awaiting, table }, card) {
    const said = this.trail.at(-1)?.said ?? [];
    const others = awaiting.cards
      .filter((one) => one !== card && !one.optional && !said.length)
      .map(({ at }) => button(`at ${spelt(at)}`, () => this.go({ at }), { class: "quiet", value: `show ${at}` }));
    return cardPicker(card, {
      legend: table.legend ?? {},
      said,
      say: (words) => this.go({ at: card.at, said: words }),
      enter: this.enter,
      ways: [others, (card.optional || said.length > 0) && this.#back()],
    });
  }

  #back() {
    const back = () => {
      this.trail = this.trail.slice(0, -1);
      this.redraw();
    };
    return button("Step back", back, { class: "quiet" });
  }
}
