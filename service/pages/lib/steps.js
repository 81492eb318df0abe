// The steps of one position's moves: the first ones, and what follows each, which the server is asked for once.
/** @import { Card, Choice, State, Summary, Zone } from "./types.js" */
import { nameOf, said } from "./move-words.js";

/** Whether a move opens with these whole words. @type {(text: string, start: string) => boolean} */
export const opensWith = (text, start) => `${text} `.startsWith(`${start} `);

/** Whose move it is; nobody's for a card or roll. @type {(game: Summary, text: string) => string | undefined} */
export const seatOf = ({ seats }, text) =>
  seats.filter((seat) => opensWith(text, seat)).sort((one, other) => other.length - one.length)[0];

/** @type {(game: Summary, text: string) => string} */
export const sansSeat = (game, text) => text.slice(seatOf(game, text)?.length).trim();

/** Every card and crossing, with its zone. @param {State} state */
export const placedIn = ({ table }) =>
  table.zones.flatMap((zone) => [...zone.cards, ...(zone.crossings ?? [])].map((card) => ({ card, zone })));

/** @type {(game: Summary, text: string, zone: Zone) => boolean} */
const withinReach = (game, text, zone) => !zone.seat || zone.seat === seatOf(game, text);

/** Whether a tap on this card begins the move. @type {(game: Summary, text: string, card: Card, zone: Zone) => boolean} */
const madeOn = (game, text, { moves = [] }, zone) =>
  moves.some((start) => text.includes(start) && opensWith(sansSeat(game, text), start)) &&
  withinReach(game, text, zone);

/**
 * Whether a move is made on this card, or goes on to name its place. A bare number may as well be an amount.
 * @type {(game: Summary, text: string, card: Card, zone: Zone) => boolean}
 */
export function touches(game, text, card, zone) {
  const { at = "" } = card;
  const named = /\D/.test(at) && sansSeat(game, text).split(" ").includes(at) && withinReach(game, text, zone);
  return named || madeOn(game, text, card, zone);
}

export class Steps {
  /** What stands behind those first steps that lead to cards on the table. @type {Choice[]} */
  behindMenus = [];
  /** @type {Map<string, Promise<Choice[]>>} */
  #asked = new Map();
  #ask;
  /** Every choice that the server has given so far. */
  #known;

  /**
   * @param {Summary} game
   * @param {Choice[]} first
   * @param {(begun: string) => Promise<{ choices: Choice[] }>} ask
   */
  constructor(game, first, ask) {
    this.game = game;
    this.first = first;
    this.#ask = ask;
    this.#known = [...first];
  }

  /** @param {string} begun */
  async after(begun) {
    const asked = this.#asked.get(begun) ?? this.#fetch(begun);
    this.#asked.set(begun, asked);
    try {
      return await asked;
    } catch (error) {
      this.#asked.delete(begun);
      throw error;
    }
  }

  /** @param {string} begun */
  async #fetch(begun) {
    const { choices } = await this.#ask(begun);
    this.#known.push(...choices);
    return choices;
  }

  /**
   * A move at this position, in the words of its button if it has had one. A button need not say whose move it is.
   * @param {string} text
   */
  wordsFor(text) {
    const label = this.#known.find((one) => one.complete && one.text === text)?.label.replace(/\.$/, "");
    if (!label) return said(this.game, text);
    const seat = seatOf(this.game, text);
    const name = seat ? nameOf(this.game, seat) : "";
    return label.startsWith(name) ? label : `${name}: ${label}`;
  }

  /**
   * The first steps that stop short of naming a card on the table, as `explore` does.
   * @param {State} state
   */
  menusOf(state) {
    const starts = placedIn(state).flatMap(({ card }) => card.moves ?? []);
    return this.first.filter(({ text, complete }) => {
      const words = sansSeat(this.game, text);
      return !complete && starts.some((start) => words === "" || start.startsWith(`${words} `));
    });
  }

  /** @param {State} state */
  async openMenus(state) {
    this.behindMenus = (await Promise.all(this.menusOf(state).map(({ text }) => this.after(text)))).flat();
  }

  /**
   * The first steps that a tap on the table makes too.
   * @param {State} state
   */
  onTable(state) {
    const made = [...placedIn(state).flatMap(({ card, zone }) => this.on(card, zone)), ...this.menusOf(state)];
    return this.first.filter((choice) => made.includes(choice));
  }

  /**
   * The steps that are made on a card, by the first player who has any.
   * @param {Card} card
   * @param {Zone} zone
   */
  on(card, zone) {
    const { game } = this;
    if (!card.moves?.length) return [];
    const all = [...this.first, ...this.behindMenus].filter(({ text }) => madeOn(game, text, card, zone));
    const seat = this.movers.find((one) => all.some(({ text }) => seatOf(game, text) === one));
    return all.filter(
      ({ text }, place) => seatOf(game, text) === seat && all.findIndex((other) => other.text === text) === place,
    );
  }

  /** Those who are awaited come first, and then those who can follow an `end` that is left out. */
  get movers() {
    return [...new Set(this.first.flatMap(({ text }) => seatOf(this.game, text) ?? []))];
  }
}
