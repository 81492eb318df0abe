// The form that puts a game's result on record, or corrects it.
/** @import { Option } from "../lib/elements.js" */
/** @import { GameClient, Schemas, Summary } from "../lib/types.js" */
/** @import { Values } from "./forms.js" */
import { rulesets } from "../lib/api.js";
import { h, show } from "../lib/dom.js";
import { expected } from "../lib/errors.js";
import { choice, field, form, picked, tick } from "./forms.js";
import { nameOf, seatOptions } from "./seats.js";

/** @type {Option<"reported" | "time" | "withdraw" | "abandoned" | "void">[]} */
const ENDINGS = [
  ["reported", "A reported result, or no-shows"],
  ["time", "Time is up"],
  ["withdraw", "A player leaves; the rest play on"],
  ["abandoned", "Abandoned"],
  ["void", "Void"],
];

/** @type {Option<string>[]} */
const OUTCOMES = [
  ["", "Choose…"],
  ["won", "Won"],
  ["lost", "Lost"],
];

/**
 * @typedef {object} Ending
 * @property {GameClient} client
 * @property {Summary} game
 * @property {() => number} seen gives the version that is on the screen
 * @property {(gone: string[]) => unknown} then is given the seats that left or never came
 * @property {() => Promise<unknown>} [catchUp] shows what is new after a refusal, on a page that does not follow the game
 */

/** @param {Ending} ending */
export async function resultForm({ client, game, seen, then, catchUp }) {
  const cooperative = (await rulesets()).some((one) => one.id === game.ruleset && one.cooperative);
  const outcome = cooperative && choice("The table", "outcome", OUTCOMES);
  const figures = h(
    "div.wide.figures",
    null,
    outcome,
    game.seats.map((seat) => seatFields(game, seat, cooperative)),
    !cooperative && h("p.quiet", null, "Places follow from the scores. Give them only to break a tie or overrule."),
  );
  const leaver = choice("Who leaves", "seat", seatOptions(game));
  const question = h("p.wide.caution", { role: "alert" });
  /** @param {string} reason */
  function offer(reason) {
    figures.hidden = reason !== "reported" && reason !== "time";
    leaver.hidden = reason !== "withdraw";
    show(question);
  }
  offer("reported");
  const fields = [choice("Why", "reason", ENDINGS, null, offer), leaver, figures, question];
  /** @param {Values} values */
  async function record(values) {
    const [reason, expected_version] = [picked(ENDINGS, values.reason), seen()];
    if (reason === "withdraw") {
      await client.post("/withdrawals", { seat: values.seat, expected_version });
      return then([values.seat]);
    }
    if (reason === "abandoned" || reason === "void") {
      await client.post("/conclusions", { reason, expected_version });
      return then([]);
    }
    const report = readReport(game, values);
    const lacking = whatIsLacking(game, report, reason, cooperative);
    show(question, lacking);
    if (lacking || !blanksAreMeant(report, reason)) return;
    await client.post("/conclusions", { ...conclusion(report, reason), expected_version });
    return then(report.absent);
  }
  return form(fields, "Put it on record", (values) =>
    record(values).catch(async (error) => {
      if (expected(error).problem.field === "expected_version") await catchUp?.();
      throw error;
    }),
  );
}

/**
 * @param {Summary} game
 * @param {string} seat
 * @param {boolean} cooperative
 */
function seatFields(game, seat, cooperative) {
  const name = nameOf(game, seat);
  const score = field("Score", `score ${seat}`, { type: "number", "aria-label": `${name}'s score` });
  const limits = { type: "number", min: 1, max: game.seats.length };
  const place = !cooperative && field("Place", `place ${seat}`, { ...limits, "aria-label": `${name}'s place` });
  return h("fieldset", null, h("legend", null, name), score, place, tick("No-show", `absent ${seat}`));
}

/**
 * @param {Summary} game
 * @param {Values} values
 */
function readReport({ seats }, values) {
  const absent = seats.filter((seat) => values[`absent ${seat}`]);
  const playing = seats.filter((seat) => !absent.includes(seat));
  /** @param {string} kind */
  function given(kind) {
    const filled = playing.filter((seat) => values[`${kind} ${seat}`]);
    return Object.fromEntries(filled.map((seat) => [seat, Number(values[`${kind} ${seat}`])]));
  }
  const won = values.outcome ? values.outcome === "won" : undefined;
  return { absent, playing, scores: given("score"), places: given("place"), won };
}

/** @typedef {ReturnType<typeof readReport>} Report */

/** @type {(figures: Record<string, number>) => boolean} */
const any = (figures) => Object.keys(figures).length > 0;

/**
 * What must still be said before this is a result.
 * @param {Summary} game
 * @param {Report} report
 * @param {"reported" | "time"} reason
 * @param {boolean} cooperative
 */
function whatIsLacking(game, { playing, scores, places, won }, reason, cooperative) {
  /** @param {Record<string, number>} figures */
  const blank = (figures) => playing.filter((seat) => !Object.hasOwn(figures, seat));
  /** @param {string[]} seats */
  const listed = (seats) => new Intl.ListFormat("en").format(seats.map((seat) => nameOf(game, seat)));
  const undecided = reason === "reported" && !cooperative && playing.length > 1 && !any(places);
  if (blank(scores).length && (any(scores) || undecided))
    return `What did ${listed(blank(scores))} score? Type 0 if it was nothing.`;
  if (blank(places).length && any(places))
    return `Which place did ${listed(blank(places))} take? Give every place, or none.`;
  if (cooperative && reason === "reported" && playing.length && won === undefined) return "Did the table win or lose?";
  return "";
}

/**
 * With no score at all, those on record stand. That is plain when time is up, or nobody was left to play against.
 * @param {Report} report
 * @param {"reported" | "time"} reason
 */
function blanksAreMeant({ absent, playing, scores }, reason) {
  if (any(scores) || reason === "time" || (absent.length && playing.length < 2)) return true;
  return confirm("No score is filled in. Keep the scores that are on record? They are 0 if no move was entered.");
}

/** @type {(report: Report, reason: "reported" | "time") => Schemas["Conclusion"]} */
const conclusion = ({ absent, scores, places, won }, reason) =>
  absent.length ? { reason: "forfeit", seats: absent, scores, places, won } : { reason, scores, places, won };
