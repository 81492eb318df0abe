// The fields of the result form, with each seat's rulings beside its score.
/** @import { Option } from "../../lib/elements.js" */
/** @import { ResultDetails, Schemas, Summary } from "../../lib/types.js" */
/** @import { Values } from "../forms.js" */
import { h } from "../../lib/dom.js";
import { nameOf } from "../../lib/move-words.js";
import { badge } from "../basics.js";
import { choice, field } from "../forms.js";
import { canGoOn, seatsThatAre } from "./report.js";
import { withSign } from "./words.js";

/** @type {Option<string>[]} */
const OUTCOMES = [
  ["", "Choose…"],
  ["won", "Won"],
  ["lost", "Lost"],
];

/**
 * @param {Summary} game
 * @param {boolean} cooperative
 * @param {ResultDetails} details
 * @param {Values} values
 */
export function drawFields(game, cooperative, details, values) {
  const figures = h(
    "div.wide.figures",
    null,
    cooperative && choice("The table", "outcome", OUTCOMES, values.outcome),
    game.seats.map((seat) => seatFields(game, cooperative, details, values, seat)),
    !cooperative && h("p.quiet", null, "Places follow from the totals. Give them only to break a tie or overrule."),
  );
  /** @type {(label: string, name: string, status: string) => HTMLElement} */
  function who(label, name, status) {
    const seats = game.seats.filter((seat) => details.sheet.seats[seat].status === status);
    /** @type {Option<string>[]} */
    const options = seats.map((seat) => [seat, nameOf(game, seat)]);
    return choice(label, name, [["", "Choose…"], ...options], values[name]);
  }
  const [leaver, returner] = [who("Who leaves", "leaver", "played"), who("Who is back", "returner", "withdrawn")];
  /** @param {string} reason */
  function offer(reason) {
    figures.hidden = reason !== "reported" && reason !== "time";
    leaver.hidden = reason !== "withdraw";
    returner.hidden = reason !== "return";
  }
  const options = endings(details);
  const chosen = options.some(([reason]) => reason === values.reason) ? values.reason : "reported";
  offer(chosen);
  return [choice("Why", "reason", options, chosen, offer), leaver, returner, figures];
}

/** @param {ResultDetails} details */
function endings(details) {
  const mayReturn = canGoOn(details) && seatsThatAre(details, "withdrawn").length > 0;
  /** @type {(Option<Schemas["Conclusion"]["reason"] | "withdraw" | "return"> | false)[]} */
  const all = [
    ["reported", "A reported result, or no-shows"],
    ["time", "Time is up"],
    !details.sheet.reason && ["withdraw", "A player leaves; the rest play on"],
    mayReturn && ["return", "A player is back; play goes on"],
    ["abandoned", "Abandoned"],
    ["void", "Void"],
  ];
  return all.filter((option) => option !== false);
}

/**
 * @param {Summary} game
 * @param {boolean} cooperative
 * @param {ResultDetails} details
 * @param {Values} values
 * @param {string} seat
 */
function seatFields(game, cooperative, details, values, seat) {
  const name = nameOf(game, seat);
  const { status } = details.sheet.seats[seat];
  /** @type {(label: string, kind: string, min: number, max: number) => HTMLElement} */
  function figure(label, kind, min, max) {
    const key = `${kind} ${seat}`;
    return field(label, key, { type: "number", min, max, value: values[key], "aria-label": `${name}'s ${kind}` });
  }
  /** @type {(label: string, kind: string) => HTMLElement} */
  const mark = (label, kind) => {
    const key = `${kind} ${seat}`;
    return h(
      `label.tick.is-${kind}`,
      null,
      h("input", { type: "checkbox", name: key, checked: Boolean(values[key]) }),
      label,
    );
  };
  const left = status !== "disqualified" && Object.hasOwn(details.withdrawals, seat);
  const rulings = details.rulings.filter((ruling) => ruling.seat === seat);
  return h(
    "fieldset",
    null,
    h("legend", null, name, (status === "withdrawn" || status === "disqualified") && [" ", badge(status, "warn")]),
    figure(rulings.some(({ points }) => points) ? "Score before rulings" : "Score", "score", -100_000, 100_000),
    !cooperative && figure("Place", "place", 1, game.seats.length),
    status !== "disqualified" && mark("No-show", "absent"),
    left && h("div.on-record", null, mark("Take the withdrawal back", "back")),
    rulings.map(drawRuling),
  );
}

/** @param {ResultDetails["rulings"][number]} ruling */
function drawRuling({ ruling, remedy, points, reasons }) {
  const what = remedy === "forfeit" ? "Disqualified" : withSign(points);
  const lifting = remedy === "forfeit" && h("span.quiet", null, " Only a ruling that replaces it can lift it.");
  return h("p.on-record", null, h("b", null, what), ` by ruling ${ruling}: “${reasons}”`, lifting);
}
