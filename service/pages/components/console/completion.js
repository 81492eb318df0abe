// A text box for moves, which offers the next word. It learns from the legal actions, so it works offline too.
/** @import { Game, LegalAction, Legend, State } from "../../lib/types.js" */
import { h, show } from "../../lib/dom.js";
import { store, stored } from "../../lib/storage.js";
import { button } from "../basics.js";
import { lookIn } from "../table/card.js";
import { sansSeat } from "./offers.js";

const TYPING = {
  "aria-label": "Type a move",
  placeholder: "Type a move",
  autocomplete: "off",
  autocapitalize: "none",
  spellcheck: "false",
  enterkeyhint: "send",
};

export class Completion {
  /** Null when the server is out of reach; then anything seen before is offered. @type {string[] | null} */
  legal = [];
  /** @type {Legend} */
  legend = {};
  chips = h("div.chips");

  /**
   * @param {Game} game
   * @param {(text: string) => Promise<void>} enter
   */
  constructor(game, enter) {
    this.game = game;
    this.enter = enter;
    this.known = new Set(stored(`words ${game.ruleset}`));
    this.input = h("input", TYPING);
    this.input.addEventListener("input", () => this.offer());
    this.input.addEventListener("keydown", (event) => this.complete(event));
    const form = h("form.typing", null, this.input, h("button.primary", null, "Enter"));
    form.addEventListener("submit", (event) => this.submit(event));
    this.element = h("div", null, this.chips, form);
  }

  /**
   * @param {State} state
   * @param {LegalAction[]} actions
   * @param {boolean} current whether they can be trusted to be the legal ones still
   */
  learn(state, actions, current) {
    const shows = state.awaiting.cards
      .filter((card) => !card.optional)
      .flatMap((card) => [...card.possible, "?"].map((face) => `show ${card.at} ${face}`));
    if (state.awaiting.dice) shows.push("roll ?");
    this.legend = state.table.legend ?? {};
    this.legal = current ? [...actions.map((action) => action.text), ...shows] : null;
    for (const move of [...actions.map(sansSeat), ...shows]) this.known.add(move);
    store(`words ${this.game.ruleset}`, [...this.known].slice(-3000));
    this.offer();
  }

  /** @param {string} text */
  set(text) {
    this.input.value = text;
    this.offer();
  }

  /** @param {string} text the opening words of a move, for the user to go on typing */
  begin(text) {
    this.set(text);
    this.input.focus();
  }

  /** @param {SubmitEvent} event */
  async submit(event) {
    event.preventDefault();
    const text = this.input.value.trim();
    this.set("");
    if (text) await this.enter(text);
  }

  /** The whole words that have been typed, and the words that could come next. */
  options() {
    const typed = this.input.value.toLowerCase().replace(/\s+/g, " ").trimStart();
    const start = typed.lastIndexOf(" ") + 1;
    const { seats } = this.game;
    const guessed = () =>
      [...this.known].flatMap((move) => (/^(show|roll) /.test(move) ? move : seats.map((seat) => `${seat} ${move}`)));
    /** @param {string[]} texts */
    const fitting = (texts) => texts.filter((text) => text.toLowerCase().startsWith(typed) && text.length > start);
    const found = fitting(this.legal ?? []);
    const words = (found.length ? found : fitting(guessed())).map((text) => text.slice(start).split(" ")[0]);
    return {
      done: this.input.value.slice(0, this.input.value.lastIndexOf(" ") + 1),
      words: [...new Set(words)].sort(),
    };
  }

  offer() {
    if (this.legal && !this.input.value) return show(this.chips);
    const { done, words } = this.options();
    const chips = words.slice(0, 40).map((word) => {
      const colour = lookIn(this.legend, word)?.colour;
      return button(word === "?" ? "Missed it" : word, () => this.pick(done + word), {
        class: colour && `tinted ${colour}`,
      });
    });
    show(this.chips, chips);
  }

  /**
   * Offline, a card needs no Enter after it: the scribe has more taps to make there as it is.
   * @param {string} text
   */
  async pick(text) {
    this.set(`${text} `);
    if (this.legal || !/^(show |roll \?)/.test(text) || !this.known.has(text) || this.options().words.length) return;
    this.set("");
    await this.enter(text);
  }

  /**
   * Tab completes a word that has been begun, and otherwise moves on as usual.
   * @param {KeyboardEvent} event
   */
  complete(event) {
    if (event.key !== "Tab" || event.shiftKey || !/\S$/.test(this.input.value)) return;
    const { done, words } = this.options();
    if (!words[0]) return;
    event.preventDefault();
    this.set(`${done}${words[0]} `);
  }
}
