// The question that the console asks next, with a button for each answer.
import { lookIn } from "../table/card.js";
import { button, grouped, h } from "../../lib/dom.js";
import { icon } from "../icons.js";
import { named, nameOf } from "../seats.js";

// More answers than this are narrowed down word by word.
const MOST = 20;

export const sansSeat = ({ seat, text }) => (seat ? text.slice(seat.length + 1) : text);
export const question = (text, ...buttons) => [h("p.ask", null, text), h("div.chips", null, buttons)];

export class Offers {
  /** `enter` takes a move's text, `begin` its opening words for the text box, and `redraw` follows a choice. */
  constructor(game, { enter, begin, redraw }) {
    Object.assign(this, { game, enter, begin, redraw, chosen: null, place: null });
  }

  /** Offer only these moves; or, given null, all again. */
  choose(moves) {
    this.chosen = moves;
    this.redraw();
  }

  draw(state, actions, tappable) {
    const cards = state.awaiting.cards.filter((card) => !card.optional);
    const who = state.awaiting.seats.map((seat) => nameOf(this.game, seat)).join(", ");
    const back = this.chosen && button("Cancel", () => this.choose(null), { class: "quiet" });
    if (!actions.length) return question(`Waiting for ${who || "the scribe"}.`);
    if (cards.length) return this.cardPicker(cards, state.table.legend ?? {}, back);
    if (state.awaiting.dice)
      return question(
        "What was rolled?",
        this.missed("roll ?"),
        actions.map(({ action, text }) => button(action.dice.join(" "), () => this.enter(text))),
      );
    const label = (action) => named(this.game, state.awaiting.seats.length > 1 ? action.text : sansSeat(action));
    const answers = (moves) =>
      this.answers(
        moves.map((move) => ({ ...move, label: label(move) })),
        {},
      );
    if (this.chosen) return question("Which move?", answers(this.chosen), back);
    const byVerb = grouped(actions, ({ action }) => action.type);
    const buttons = byVerb.map(([verb, alike]) =>
      alike.length > (byVerb.length > 2 ? 1 : 6) ? button(`${verb}…`, () => this.choose(alike)) : answers(alike),
    );
    return question(`${who}: ${tappable ? "tap the table, or choose" : "choose"}`, buttons);
  }

  missed(text) {
    return button("Missed it", () => this.enter(text), { class: "warn" });
  }

  cardPicker(awaited, legend, back) {
    const { at, possible, open } = awaited.find((one) => one.at === this.place) ?? awaited[0];
    const faces =
      this.chosen ??
      possible
        .toSorted(new Intl.Collator("en", { numeric: true }).compare)
        .map((face) => ({ label: face, text: `show ${at} ${face}` }));
    const others = awaited
      .filter((one) => one.at !== at)
      .map((one) => button(`at ${one.at}`, () => ((this.place = one.at), this.choose(null)), { class: "quiet" }));
    const missed = this.missed(`show ${at} ?`);
    const describe = open && button("Describe it…", () => this.begin(`show ${at} `));
    const short = possible.every((face) => face.length < 11);
    return [
      h("p.ask", null, `What came up at ${at}?`),
      h(`div.chips.${short ? "even" : ""}`, null, missed, describe, this.answers(faces, legend), back ?? others),
    ];
  }

  /** A button for each; or, if they are many or long, one for each next word. */
  answers(items, legend) {
    const words = items.map(({ label }) => label.split(" "));
    const differs = words[0].findIndex((word, place) => words.some((other) => other[place] !== word));
    const tinted = (text, onclick) => {
      const look = lookIn(legend, text);
      return button([look?.colour && icon(look.icon), text], onclick, {
        class: look?.colour && `tinted ${look.colour}`,
      });
    };
    const whole = ({ label, text }) => tinted(label, () => this.enter(text));
    const bulk = items.reduce((sum, { label }) => sum + Math.ceil(label.length / 14), 0);
    if (bulk <= MOST || differs < 0) return items.map(whole);
    return grouped(items, ({ label }) => label.split(" ")[differs]).map(([word, alike]) =>
      alike.length > 1 ? tinted(`${word} …`, () => this.choose(alike)) : whole(alike[0]),
    );
  }
}
