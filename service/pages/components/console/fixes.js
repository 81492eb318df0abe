// "The table looks different": from what the server says can be fixed now, to one fix, by taps.
/** @import { LiveGame } from "../../lib/live-game.js" */
/** @import { Schemas } from "../../lib/types.js" */
import { h } from "../../lib/dom.js";
import { nameOf, spelt } from "../../lib/move-words.js";
import { question } from "./offers.js";
import { Sheet } from "./sheet.js";

const UNSEEN = "?";
// A counter with a wider range than this is offered around its present value.
const REACH = 20;

/**
 * @param {Pick<LiveGame, "client" | "game">} live
 * @param {(text: string, sentence: string) => unknown} enter
 */
export function askForFix(live, enter) {
  const sheet = new Sheet("The table looks different");
  return sheet.attempt(async () => new Fixing(live, sheet, await live.client.get("/fixes"), enter).begin());
}

class Fixing {
  /**
   * @param {Pick<LiveGame, "client" | "game">} live
   * @param {Sheet} sheet
   * @param {Schemas["Fixes"]} fixes
   * @param {(text: string, sentence: string) => unknown} enter
   */
  constructor(live, sheet, fixes, enter) {
    this.game = live.game;
    this.sheet = sheet;
    this.fixes = fixes;
    this.enter = enter;
  }

  begin() {
    const { zones, shuffle, counters, turn, skip, limits } = this.fixes;
    const { option } = this.sheet;
    const kinds = [
      zones.length > 0 && option("A card or piece is somewhere else", () => this.move()),
      shuffle.length > 0 && option("A pile was shuffled", () => this.shuffle()),
      counters.length > 0 && option("A number is different", () => this.set()),
      turn.length > 0 && option("It is somebody else's turn", () => this.turn()),
      skip.length > 0 && option("A card or roll was left out", () => this.skip()),
    ];
    const text = kinds.some(Boolean) ? "What happened at the table?" : "Nothing can be fixed now.";
    this.sheet.ask(question(text, kinds), h("p.quiet", null, limits));
  }

  move() {
    const zones = this.fixes.zones.filter((zone) => zone.cards.some((card) => card.to.length));
    this.pick(
      "Where does the screen have it?",
      zones,
      (zone) => this.name(zone.id),
      (zone) => this.moveFrom(zone),
    );
  }

  /** @param {Schemas["FixableZone"]} zone */
  moveFrom(zone) {
    const cards = zone.cards.filter((card) => card.to.length);
    /** @param {Schemas["Movable"]} movable */
    const label = ({ card }) => (card === UNSEEN ? "The top face-down card" : this.piece(card));
    this.pick("Which one?", cards, label, ({ card, to }) => {
      if (card !== UNSEEN || !zone.possible.length) return this.moveTo(zone.id, card, to);
      const seen = (/** @type {string} */ face) => (face === UNSEEN ? "Nobody saw it" : spelt(face));
      this.pick("What was it?", [UNSEEN, ...zone.possible], seen, (face) => this.moveTo(zone.id, face, to));
    });
  }

  /**
   * @param {string} from
   * @param {string} card
   * @param {string[]} places
   */
  moveTo(from, card, places) {
    const what = card === UNSEEN ? "An unseen card" : this.piece(card);
    this.pick("Where is it really?", places, this.name, (to) =>
      this.confirm(`${what} goes from ${this.name(from)} to ${this.name(to)}.`, `move ${card} from ${from} to ${to}`),
    );
  }

  shuffle() {
    this.pick("Which pile?", this.fixes.shuffle, this.name, (zone) =>
      this.confirm(`${this.name(zone)} is shuffled.`, `shuffle ${zone}`),
    );
  }

  set() {
    /** @param {Schemas["FixableCounter"]} counter */
    const label = ({ id, value }) => `${this.name(id)}: ${value}`;
    this.pick("Which number?", this.fixes.counters, label, ({ id, value, least, most }) => {
      const [low, high] = [Math.max(least, value - REACH), Math.min(most, value + REACH)];
      const values = Array.from({ length: high - low + 1 }, (_, step) => low + step).filter((one) => one !== value);
      this.pick(`The screen has ${value}. What is it really?`, values, String, (real) =>
        this.confirm(`${this.name(id)} goes from ${value} to ${real}.`, `set ${id} ${real}`),
      );
    });
  }

  turn() {
    this.pick("Whose turn is it?", this.fixes.turn, this.name, (seat) =>
      this.confirm(`${this.name(seat)} begins a fresh turn.`, `turn ${seat}`),
    );
  }

  skip() {
    this.pick("What did the table go on without?", this.fixes.skip, this.name, (awaited) =>
      this.confirm(`Play goes on without ${this.name(awaited)}.`, `skip ${awaited}`),
    );
  }

  /**
   * A pawn goes by its player's name.
   * @param {string} card
   */
  piece(card) {
    return this.game.seats.includes(card) ? nameOf(this.game, card) : spelt(card);
  }

  /**
   * A zone, counter or seat as a person would say it: `ana/hand` is "Ana's hand".
   * @param {string} id
   */
  name = (id) => {
    if (id === "box") return "the box (out of play)";
    const [owner, part] = id.split("/");
    if (part) return `${nameOf(this.game, owner)}'s ${part.replaceAll("-", " ")}`;
    return this.game.seats.includes(id) ? nameOf(this.game, id) : id.replaceAll("-", " ");
  };

  /**
   * @template Item
   * @param {string} text
   * @param {Item[]} items
   * @param {(item: Item) => string} label
   * @param {(item: Item) => unknown} then
   */
  pick(text, items, label, then) {
    const options = items.map((item) => this.sheet.option(label(item), () => then(item)));
    this.sheet.ask(question(text, options));
  }

  /**
   * @param {string} sentence
   * @param {string} fix
   */
  confirm(sentence, fix) {
    const record = () => {
      this.sheet.close();
      this.enter(`@fix ${fix}`, sentence);
    };
    this.sheet.ask(question(sentence, this.sheet.option("Record the fix", record, "primary")));
  }
}
