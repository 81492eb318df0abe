// The question that the console asks next, with a button for each answer.
/** @import { Child } from "../../lib/elements.js" */
/** @import { Game, LegalAction, Legend, Schemas, State } from "../../lib/types.js" */
import { h } from "../../lib/dom.js";
import { spelt } from "../../lib/move-words.js";
import { officiates } from "../../lib/roles.js";
import { grouped } from "../../lib/values.js";
import { button } from "../basics.js";
import { icon } from "../icons.js";
import { named, nameOf, namesOf } from "../seats.js";
import { lookIn } from "../table/card.js";
import { describeFace } from "./face-form.js";

/** @typedef {{ text: string, seat?: string | null, label?: string }} Offer a move, and what its button says */

// More answers than this are narrowed down word by word.
const MOST = 20;

/** @param {Offer} move */
export const sansSeat = ({ seat, text }) => (seat ? text.slice(seat.length + 1) : text);

/** @type {(text: string, ...buttons: Child[]) => Child} */
export const question = (text, ...buttons) => [h("p.ask", null, text), h("div.chips", null, buttons)];

/** @param {Offer} offer */
const labelOf = (offer) => offer.label ?? offer.text;

/** @param {Offer} offer */
const wordsOf = (offer) => labelOf(offer).split(/,? /);

/**
 * A move without its seat, for a button. One that names a player is not spelt out, which would garble the name.
 * @type {(game: Game, text: string) => string}
 */
const inWords = (game, text) =>
  game.seats.some((seat) => `${text} `.includes(` ${seat} `)) ? named(game, text) : spelt(text);

export class Offers {
  /** The moves that the user has narrowed the choice to. @type {Offer[] | null} */
  chosen = null;
  /** Which of the awaited cards is asked for. */
  place = "";
  /** Whether the user has chosen to enter a card that is in view, but that play does not wait for. */
  optional = false;

  /**
   * @param {Game} game
   * @param {object} handlers
   * @param {(text: string) => unknown} handlers.enter takes a move
   * @param {(text: string) => void} handlers.begin takes a move's opening words for the text box
   * @param {() => void} handlers.redraw follows a choice
   */
  constructor(game, { enter, begin, redraw }) {
    this.game = game;
    this.enter = enter;
    this.begin = begin;
    this.redraw = redraw;
  }

  /**
   * Offer only these moves; or, given null, all again.
   * @param {Offer[] | null} moves
   */
  choose(moves) {
    this.chosen = moves;
    this.redraw();
  }

  /**
   * @param {State} state
   * @param {LegalAction[]} actions
   * @param {boolean} tappable whether some of them are on the table
   */
  draw(state, actions, tappable) {
    const cards = state.awaiting.cards.filter((card) => !card.optional);
    if (!actions.length) return question(`Waiting for ${namesOf(this.game, state.awaiting.seats) || "the scribe"}.`);
    const legend = state.table.legend ?? {};
    if (cards.length) return this.cardPicker(cards, legend);
    if (state.awaiting.dice) return this.rollPicker(actions);
    const inView = officiates(this.game.you) && this.game.mode === "table" ? state.awaiting.cards : [];
    if (this.optional && inView.length) return this.optionalPicker(inView, legend);
    const extra = inView.length > 0 && button("Note a card in view…", () => this.note(true), { class: "quiet" });
    return this.movePicker(state.awaiting.seats, actions, tappable, extra);
  }

  /** Go back to the plain question, as after every move. */
  reset() {
    this.chosen = null;
    this.optional = false;
  }

  /** @param {boolean} optional */
  note(optional) {
    this.optional = optional;
    this.place = "";
    this.choose(null);
  }

  /**
   * @param {Schemas["AwaitedCard"][]} inView
   * @param {Legend} legend
   */
  optionalPicker(inView, legend) {
    const back = button("Back to the moves", () => this.note(false), { class: "quiet" });
    const card = inView.find((one) => one.at === this.place);
    if (card) return [this.cardPicker([card], legend), back];
    return question(
      "Where is it?",
      back,
      inView.map((one) => this.elsewhere(one.at)),
    );
  }

  /**
   * @param {string[]} seats
   * @param {LegalAction[]} actions
   * @param {boolean} tappable
   * @param {Child} extra a last button
   */
  movePicker(seats, actions, tappable, extra) {
    /** @type {(move: Offer) => Offer} */
    const labelled = (move) => {
      const mover = seats.length > 1 && move.seat ? `${nameOf(this.game, move.seat)} ` : "";
      return { ...move, label: mover + inWords(this.game, sansSeat(move)) };
    };
    if (this.chosen) return question("Which move?", this.answers(this.chosen.map(labelled)), this.cancel());
    const byVerb = grouped(actions, ({ action }) => action.type);
    const most = byVerb.length > 2 ? 1 : 6;
    const buttons = byVerb.map(([verb, alike]) =>
      alike.length > most ? button(`${verb}…`, () => this.choose(alike)) : this.answers(alike.map(labelled)),
    );
    return question(
      `${namesOf(this.game, seats)}: ${tappable ? "tap the table, or choose" : "choose"}`,
      buttons,
      extra,
    );
  }

  /** @param {LegalAction[]} actions */
  rollPicker(actions) {
    const rolls = actions.flatMap(({ action, text }) =>
      action.type === "roll" ? button(action.dice?.join(" "), () => this.enter(text)) : [],
    );
    const first = actions
      .filter(({ action }) => action.type !== "roll")
      .map(({ text }) => button(`Before the roll: ${named(this.game, text)}`, () => this.enter(text)));
    const dice = h("div.chips.dice", null, rolls);
    return [question("What was rolled?", this.missed("roll ?"), first), dice];
  }

  /**
   * @param {Schemas["AwaitedCard"][]} awaited
   * @param {Legend} legend
   */
  cardPicker(awaited, legend) {
    const card = awaited.find((one) => one.at === this.place) ?? awaited[0];
    const { at, possible, open } = card;
    const sorted = possible.toSorted(new Intl.Collator("en", { numeric: true }).compare);
    const headings = (card.forms ?? []).flatMap(({ parts }) => parts.flatMap(({ word }) => word ?? []));
    /** A one-word face is the card's name, as it is typed. @param {string} face */
    const label = (face) => (face.includes(" ") ? spelt(face, headings) : face);
    const faces = this.answers(
      this.chosen ?? sorted.map((face) => ({ label: label(face), text: `show ${at} ${face}` })),
      legend,
    );
    const describe =
      open && button("Describe it…", () => (card.forms ? describeFace(card, this.enter) : this.begin(`show ${at} `)));
    const others = awaited.filter((one) => one.at !== at).map((one) => this.elsewhere(one.at));
    const chips = [this.missed(`show ${at} ?`), describe, faces, this.chosen ? this.cancel() : others];
    const short = possible.every((face) => face.length < 11);
    return [h("p.ask", null, `What came up at ${spelt(at)}?`), h(`div.chips.${short ? "even" : ""}`, null, chips)];
  }

  /**
   * A button for each; or, if they are many or long, one for each next word.
   * @param {Offer[]} offers
   * @param {Legend} legend
   */
  answers(offers, legend = {}) {
    const words = offers.map(wordsOf);
    const differs = words[0].findIndex((word, place) => words.some((other) => other[place] !== word));
    /** @param {Offer} offer */
    const whole = (offer) => tinted(legend, labelOf(offer), () => this.enter(offer.text));
    const bulk = offers.reduce((sum, offer) => sum + Math.ceil(labelOf(offer).length / 14), 0);
    if (bulk <= MOST || differs < 0) return offers.map(whole);
    return grouped(offers, (offer) => wordsOf(offer)[differs]).map(([word, alike]) =>
      alike.length > 1 ? tinted(legend, `${word} …`, () => this.choose(alike)) : whole(alike[0]),
    );
  }

  /** @param {string} text */
  missed(text) {
    return button("Missed it", () => this.enter(text), { class: "warn" });
  }

  cancel() {
    return button("Cancel", () => this.choose(null), { class: "quiet" });
  }

  /** @param {string} place */
  elsewhere(place) {
    const go = () => {
      this.place = place;
      this.choose(null);
    };
    return button(`at ${spelt(place)}`, go, { class: "quiet" });
  }
}

/**
 * @param {Legend} legend
 * @param {string} text
 * @param {() => unknown} onclick
 */
function tinted(legend, text, onclick) {
  const look = lookIn(legend, text);
  return button([look?.colour && icon(look.icon), text], onclick, { class: look?.colour && `tinted ${look.colour}` });
}
