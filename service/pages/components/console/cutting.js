// Asking a player to cut the deck, with words that this browser makes up.
/** @import { LiveGame } from "../../lib/live-game.js" */
import { h } from "../../lib/dom.js";
import { nameOf } from "../../lib/move-words.js";
import { opensWith } from "../../lib/steps.js";
import { field, form } from "../forms.js";
import { namesOf } from "../seats.js";

// Sixteen by four, so that a random byte picks a syllable evenly. Twelve syllables hold 72 bits.
const CONSONANTS = "bdfghjklmnprstvz";
const VOWELS = "aeio";

function madeUpWords() {
  /** @param {number} byte */
  const syllable = (byte) => CONSONANTS[byte % 16] + VOWELS[(byte >> 4) % 4];
  const word = () => Array.from(crypto.getRandomValues(new Uint8Array(3)), syllable).join("");
  return Array.from({ length: 4 }, word).join(" ");
}

export class Cutting {
  /** Each seat's form is kept, so that its words outlast another seat's cut. @type {Map<string, HTMLElement>} */
  #forms = new Map();

  /** @param {LiveGame} live */
  constructor(live) {
    this.live = live;
  }

  /** Null unless this user has a cut to enter. */
  draw() {
    const { game, state, steps } = this.live;
    const seat = steps.movers.find((one) => steps.first.some(({ text }) => opensWith(text, `${one} cut`)));
    if (!seat) return null;
    const own = seat === game.you.seat;
    const advice = own
      ? "Your words go into the shuffle, so nobody can choose the deal. Keep these or type your own; they are public and final."
      : "Players should cut on their own phones. The report will say that you entered this cut, and it is final.";
    const asking = this.#forms.get(seat) ?? this.#form(seat, own);
    this.#forms.set(seat, asking);
    // Drawing again takes the form off the page for a moment, and the focus with it.
    const focused = document.activeElement;
    if (focused instanceof HTMLElement && asking.contains(focused)) queueMicrotask(() => focused.focus());
    const ask = own ? "Cut the deck" : `Waiting for ${namesOf(game, state.awaiting.seats)} to cut the deck`;
    return [h("p.ask", null, ask), h("p.quiet", null, advice), asking];
  }

  /**
   * @param {string} seat
   * @param {boolean} own
   */
  #form(seat, own) {
    const { live } = this;
    const name = nameOf(live.game, seat);
    const attributes = { value: madeUpWords(), required: true, maxLength: 200, spellcheck: false };
    const words = field(own ? "Your words" : `Words for ${name}`, "words", attributes);
    return form(words, own ? "Cut" : `Cut for ${name}`, async (values) => {
      try {
        // Seats cut in any order, so this expects no version.
        await live.client.post("/actions", { seat, action: { type: "cut", words: values.words } });
      } finally {
        await live.sync();
      }
    });
  }
}
