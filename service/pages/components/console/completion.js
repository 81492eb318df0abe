// A text box for moves, which offers the next word. It learns from the legal actions, so it works offline too.

import { store, stored } from "../../lib/api.js";
import { lookIn } from "../table/card.js";
import { button, h, show } from "../../lib/dom.js";

export class Completion {
  constructor(game, enter) {
    Object.assign(this, { game, enter, legal: [], legend: {}, key: `words ${game.ruleset}`, chips: h("div.chips") });
    this.known = new Set(stored(this.key, []));
    const typing = {
      "aria-label": "Type a move",
      placeholder: "Type a move",
      autocomplete: "off",
      autocapitalize: "none",
      spellcheck: "false",
      enterkeyhint: "send",
    };
    this.input = h("input", { ...typing, oninput: () => this.offer(), onkeydown: (event) => this.complete(event) });
    const onsubmit = (event) => {
      event.preventDefault();
      const text = this.input.value.trim();
      this.set("");
      return text && enter(text);
    };
    this.element = h(
      "div",
      null,
      this.chips,
      h("form.typing", { onsubmit }, this.input, h("button.primary", null, "Enter")),
    );
  }

  /** `legal` is null when the server is out of reach; then anything seen before is offered. */
  learn(legal, moves = []) {
    this.legal = legal;
    for (const move of moves) this.known.add(move);
    store(this.key, [...this.known].slice(-3000));
    this.offer();
  }

  set(text) {
    this.input.value = text;
    this.offer();
  }

  options() {
    const typed = this.input.value.toLowerCase().replace(/\s+/g, " ").trimStart();
    const done = typed.slice(0, typed.lastIndexOf(" ") + 1);
    const seats = this.game.seats;
    const guessed = () =>
      [...this.known].flatMap((move) => (/^(show|roll) /.test(move) ? move : seats.map((seat) => `${seat} ${move}`)));
    const fitting = (texts) =>
      texts.filter((text) => text.toLowerCase().startsWith(typed) && text.length > done.length);
    const found = fitting(this.legal ?? []);
    const words = (found.length ? found : fitting(guessed())).map((text) => text.slice(done.length).split(" ")[0]);
    return [this.input.value.slice(0, this.input.value.lastIndexOf(" ") + 1), [...new Set(words)].sort()];
  }

  offer() {
    const [done, words] = this.input.value || !this.legal ? this.options() : ["", []];
    show(
      this.chips,
      words.slice(0, 40).map((word) => {
        const colour = lookIn(this.legend, word)?.colour;
        return button(word === "?" ? "Missed it" : word, () => this.pick(done + word), {
          class: colour && `tinted ${colour}`,
        });
      }),
    );
  }

  /** Offline, a card needs no Enter after it: the scribe has more taps to make there as it is. */
  pick(text) {
    this.set(`${text} `);
    if (this.legal || !/^(show |roll \?)/.test(text) || !this.known.has(text) || this.options()[1].length) return;
    this.set("");
    return this.enter(text);
  }

  /** Tab completes a word that has been begun, and otherwise moves on as usual. */
  complete(event) {
    if (event.key !== "Tab" || event.shiftKey || !/\S$/.test(this.input.value)) return;
    const [done, [word]] = this.options();
    if (!word) return;
    event.preventDefault();
    this.set(`${done}${word} `);
  }
}
