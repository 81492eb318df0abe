// A text box for moves. It offers the server's choices for what is typed, or else the words of the rules and the pack.
/** @import { Steps } from "../../lib/steps.js" */
/** @import { Choice, Game, State } from "../../lib/types.js" */
import { h, show } from "../../lib/dom.js";
import { expected } from "../../lib/errors.js";
import { nameOf } from "../../lib/move-words.js";
import { sansSeat } from "../../lib/steps.js";
import { withSeats, wordsAfter } from "../../lib/vocabulary.js";
import { button } from "../basics.js";
import { lookIn } from "../table/card.js";

const TYPING = {
  "aria-label": "Type a move",
  placeholder: "Type a move",
  autocomplete: "off",
  autocapitalize: "none",
  spellcheck: "false",
  enterkeyhint: "send",
};
/** The server is asked once the typing has paused for so many milliseconds. */
const LULL = 250;
const MOST_CHOICES = 20;

export class Completion {
  chips = h("div.chips");
  /** @type {State | undefined} */
  #state;
  /** Null while they cannot be trusted to be the legal ones. @type {Steps | null} */
  #steps = null;
  /** Those for what is typed now. @type {Choice[]} */
  #choices = [];
  #timer = 0;

  /**
   * @param {Game} game
   * @param {(text: string) => Promise<void>} enter
   */
  constructor(game, enter) {
    this.game = game;
    this.enter = enter;
    this.input = h("input", TYPING);
    this.input.addEventListener("input", () => this.#offer());
    this.input.addEventListener("keydown", (event) => this.#complete(event));
    const form = h("form.typing", null, this.input, h("button.primary", null, "Enter"));
    form.addEventListener("submit", (event) => {
      event.preventDefault();
      void this.#submit(this.#withSeats(this.input.value));
    });
    this.element = h("div", null, this.chips, form);
  }

  /**
   * @param {State} state
   * @param {Steps | null} steps
   */
  follow(state, steps) {
    [this.#state, this.#steps] = [state, steps];
    this.#offer();
  }

  /** @param {string} text */
  set(text) {
    this.input.value = text;
    this.#offer();
  }

  /** @param {string} text */
  async #submit(text) {
    this.set("");
    if (text) await this.enter(text);
  }

  /** @param {string} text */
  #withSeats(text) {
    return this.#state ? withSeats(this.game, this.#state, text) : text.trim();
  }

  /** The whole words that have been typed, and the one that is begun. */
  get #typed() {
    const text = this.input.value.replace(/\s+/g, " ").trimStart();
    const start = text.lastIndexOf(" ") + 1;
    return { done: start ? `${this.#withSeats(text.slice(0, start))} ` : "", begun: text.slice(start).toLowerCase() };
  }

  #words() {
    const { done, begun } = this.#typed;
    const words = this.#state ? wordsAfter(this.game, this.#state, done.trim()) : [];
    return [...new Set(words)].filter((word) => word.toLowerCase().startsWith(begun));
  }

  #offer() {
    clearTimeout(this.#timer);
    const { done, begun } = this.#typed;
    const [steps, typed] = [this.#steps, (done + begun).toLowerCase()];
    /** @param {Choice} choice */
    const fits = ({ text }) => [text, sansSeat(this.game, text)].some((one) => one.toLowerCase().startsWith(typed));
    this.#choices = typed && steps ? steps.first.filter(fits) : [];
    if (steps && typed && !this.#choices.length) this.#timer = setTimeout(() => void this.#ask(steps), LULL);
    if (steps && !this.#choices.length) show(this.chips);
    else this.#draw();
  }

  /** @param {Steps} steps */
  async #ask(steps) {
    const { value } = this.input;
    const choices = await steps.after(this.#withSeats(value)).catch((error) => (expected(error), []));
    if (value !== this.input.value || steps !== this.#steps) return;
    this.#choices = choices;
    this.#draw();
  }

  /** A move that breaks a rule has no choices, but a scribe may still have to enter it. */
  #draw() {
    const choices = this.#choices.slice(0, MOST_CHOICES).map(({ text, label, complete, more }) => {
      return button(label, () => (complete && !more ? this.#submit(text) : this.set(`${text} `)));
    });
    show(this.chips, choices.length ? choices : this.#words().map((word) => this.#chip(word)));
  }

  /** @param {string} word */
  #chip(word) {
    const colour = lookIn(this.#state?.table.legend ?? {}, word)?.colour;
    const label = this.game.seats.includes(word) ? nameOf(this.game, word) : word === "?" ? "Missed it" : word;
    return button(label, () => this.#pick(this.#typed.done + word), { class: colour && `tinted ${colour}` });
  }

  /**
   * A card needs no Enter after it: the scribe has more taps to make offline as it is.
   * @param {string} text
   */
  async #pick(text) {
    this.set(`${text} `);
    if (/^(show \S+ |roll \?)/.test(text) && !this.#words().length) await this.#submit(text);
  }

  /**
   * Tab completes a word that has been begun, and otherwise moves on as usual.
   * @param {KeyboardEvent} event
   */
  #complete(event) {
    const { done, begun } = this.#typed;
    if (event.key !== "Tab" || event.shiftKey || !begun) return;
    const legal = this.#choices.flatMap(({ text }) => text.split(" ").slice(done.split(" ").length - 1));
    const word = [...legal, ...this.#words()].find((one) => one.toLowerCase().startsWith(begun));
    if (!word) return;
    event.preventDefault();
    this.set(`${done}${word} `);
  }
}
