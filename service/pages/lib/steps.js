// The steps of one position's moves: the first ones, and what follows each, which the server is asked for once.
/** @import { Card, Choice, Summary, Zone } from "./types.js" */

/** Whether a move opens with these whole words. @type {(text: string, start: string) => boolean} */
export const opensWith = (text, start) => `${text} `.startsWith(`${start} `);

/** Whose move it is; nobody's for a card or roll. @type {(game: Summary, text: string) => string | undefined} */
export const seatOf = ({ seats }, text) =>
  seats.filter((seat) => opensWith(text, seat)).sort((one, other) => other.length - one.length)[0];

/** @type {(game: Summary, text: string) => string} */
export const sansSeat = (game, text) => text.slice(seatOf(game, text)?.length).trim();

export class Steps {
  /** What stands behind those first steps that lead to cards on the table. @type {Choice[]} */
  behindMenus = [];
  /** @type {Map<string, Promise<Choice[]>>} */
  #asked = new Map();
  #ask;

  /**
   * @param {Summary} game
   * @param {Choice[]} first
   * @param {(begun: string) => Promise<{ choices: Choice[] }>} ask
   */
  constructor(game, first, ask) {
    this.game = game;
    this.first = first;
    this.#ask = ask;
  }

  /** @param {string} begun */
  async after(begun) {
    const asked = this.#asked.get(begun) ?? this.#ask(begun).then(({ choices }) => choices);
    this.#asked.set(begun, asked);
    try {
      return await asked;
    } catch (error) {
      this.#asked.delete(begun);
      throw error;
    }
  }

  /**
   * The first steps that stop short of naming one of these cards, as `explore` does.
   * @param {Card[]} cards
   */
  menusOf(cards) {
    const starts = cards.flatMap(({ moves = [] }) => moves);
    return this.first.filter(({ text, complete }) => {
      const words = sansSeat(this.game, text);
      return !complete && starts.some((start) => words === "" || start.startsWith(`${words} `));
    });
  }

  /** @param {Card[]} cards */
  async openMenus(cards) {
    this.behindMenus = (await Promise.all(this.menusOf(cards).map(({ text }) => this.after(text)))).flat();
  }

  /**
   * The steps that are made on a card, by the first player who has any.
   * @param {Card} card
   * @param {Zone} zone
   */
  on({ moves = [] }, zone) {
    const { game } = this;
    if (!moves.length) return [];
    /** @param {Choice} choice */
    const fits = ({ text }) =>
      moves.some((start) => text.includes(start) && opensWith(sansSeat(game, text), start)) &&
      (!zone.seat || zone.seat === seatOf(game, text));
    const all = [...this.first, ...this.behindMenus].filter(fits);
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
