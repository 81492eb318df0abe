// From the result on record to the form's values, and from those to a conclusion. There is no page in here.
/** @import { ResultDetails, Schemas, Summary } from "../../lib/types.js" */
/** @import { Values } from "../forms.js" */
import { nameOf } from "../../lib/move-words.js";

/**
 * What the form holds when it opens. An empty field has no value.
 * @param {ResultDetails} details
 * @returns {Values}
 */
export function valuesOf({ sheet, given_places, won }) {
  const seats = Object.entries(sheet.seats);
  // At a table with no scribe, a 0 that is filled in already would pass for a score.
  const unscored = !sheet.reason && seats.every(([, { score }]) => score === 0);
  /** @type {Values} */
  const values = { reason: ["time", "abandoned", "void"].includes(sheet.reason) ? sheet.reason : "reported" };
  if (won != null) values.outcome = won ? "won" : "lost";
  for (const [seat, { score, status }] of seats) {
    if (!unscored) values[`score ${seat}`] = `${score}`;
    if (Object.hasOwn(given_places, seat)) values[`place ${seat}`] = `${given_places[seat]}`;
    if (status === "no-show") values[`absent ${seat}`] = "on";
  }
  return values;
}

/**
 * The values that a person has changed.
 * @param {ResultDetails} details
 * @param {Values} values
 * @returns {Values}
 */
export function editsOf(details, values) {
  const opened = valuesOf(details);
  const names = Object.keys({ ...opened, ...values }).filter((name) => (opened[name] ?? "") !== (values[name] ?? ""));
  return Object.fromEntries(names.map((name) => [name, values[name] ?? ""]));
}

/** @type {(details: ResultDetails, status: string) => string[]} */
export const seatsThatAre = ({ sheet }, status) =>
  Object.keys(sheet.seats).filter((seat) => sheet.seats[seat].status === status);

/**
 * Whether the game is in play, or would be but for a withdrawal.
 * @param {ResultDetails} details
 */
export const canGoOn = (details) =>
  !details.sheet.reason ||
  (details.sheet.reason === "forfeit" &&
    seatsThatAre(details, "withdrawn").length > 0 &&
    !seatsThatAre(details, "no-show").length);

/** @type {(figures: Record<string, number>) => boolean} */
const any = (figures) => Object.keys(figures).length > 0;

/** A reported result, or one at time, as the form has it. */
export class Report {
  /**
   * @param {Summary} game
   * @param {ResultDetails} details
   * @param {Values} values
   */
  constructor(game, details, values) {
    this.game = game;
    this.sheet = details.sheet;
    /** @type {"time" | "reported"} */
    this.reason = values.reason === "time" ? "time" : "reported";
    // A disqualified seat has no box to tick, and stays a no-show in case the ruling is lifted.
    const kept = seatsThatAre(details, "disqualified").filter((seat) => details.no_shows.includes(seat));
    this.absent = game.seats.filter((seat) => values[`absent ${seat}`] || kept.includes(seat));
    this.back = game.seats.filter((seat) => values[`back ${seat}`]);
    const left = Object.keys(details.withdrawals).filter((seat) => !this.back.includes(seat));
    const out = [...left, ...seatsThatAre(details, "disqualified")];
    const came = game.seats.filter((seat) => !this.absent.includes(seat));
    this.playing = came.filter((seat) => !out.includes(seat));
    /** @type {(kind: string) => Record<string, number>} */
    const given = (kind) =>
      Object.fromEntries(
        came.filter((seat) => values[`${kind} ${seat}`]).map((seat) => [seat, Number(values[`${kind} ${seat}`])]),
      );
    this.scores = given("score");
    this.places = given("place");
    this.won = values.outcome ? values.outcome === "won" : undefined;
  }

  /**
   * What must still be said before this is a result.
   * @param {boolean} cooperative
   */
  lacking(cooperative) {
    const { playing, scores, places, reason } = this;
    /** @param {Record<string, number>} figures */
    const blank = (figures) => playing.filter((seat) => !Object.hasOwn(figures, seat));
    /** @param {string[]} seats */
    const listed = (seats) => new Intl.ListFormat("en").format(seats.map((seat) => nameOf(this.game, seat)));
    const undecided = reason === "reported" && !cooperative && playing.length > 1 && !any(places);
    if (blank(scores).length && (any(scores) || undecided))
      return `What did ${listed(blank(scores))} score? Type 0 if it was nothing.`;
    if (blank(places).length && any(places))
      return `Which place did ${listed(blank(places))} take? Give every place, or none.`;
    const { reason: called, scores: changed = {} } = this.conclusion;
    const onlyTime = called === "time" && !this.sheet.reason && !any(changed);
    if (cooperative && playing.length && this.won === undefined && !onlyTime) return "Did the table win or lose?";
    return "";
  }

  /** With no score at all, those on record stand. That is plain when time is up, or nobody was left to play against. */
  get blanksArePlain() {
    const alone = this.playing.length < Math.min(2, this.game.seats.length);
    return any(this.scores) || this.reason === "time" || alone;
  }

  /** @returns {Schemas["Conclusion"]} */
  get conclusion() {
    const { absent, back, places, won } = this;
    const changed = Object.entries(this.scores).filter(([seat, score]) => score !== this.sheet.seats[seat].score);
    const rest = { scores: Object.fromEntries(changed), places, won, reinstate: back.length ? back : undefined };
    return absent.length ? { reason: "forfeit", seats: absent, ...rest } : { reason: this.reason, ...rest };
  }
}
