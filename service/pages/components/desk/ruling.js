// The form that rules on the move in hand.
/** @import { Option } from "../../lib/elements.js" */
/** @import { Schemas } from "../../lib/types.js" */
/** @import { Values } from "../forms.js" */
/** @import { Desk } from "./desk.js" */
import { h } from "../../lib/dom.js";
import { present } from "../../lib/values.js";
import { area, choice, field, form, picked } from "../forms.js";
import { named, seatOptions } from "../seats.js";
import { correction, HOWS } from "./amending.js";

/** @type {Schemas["Ruled"]["remedy"][]} */
const TYPES = ["none", "warning", "rewind", "amendment", "adjustment", "forfeit", "fix"];
const REMEDIES = TYPES.map((type) => /** @type {const} */ ([type, type]));

/**
 * @param {Desk} desk
 * @param {Schemas["Rule"][]} rules
 */
export function ruling(desk, rules) {
  const reasons = area("Reasons", "reasons", { required: true });
  const fields = [
    field("Rule", "rule", { required: true, list: "rules" }),
    h(
      "datalist",
      { id: "rules" },
      rules.map((one) => h("option", { value: one.id })),
    ),
    field("Judge's name", "judge", { required: true }),
    reasons,
    remedyFields(desk),
    desk.part((part) => appealField(desk, Number(part.querySelector("select")?.value)), "div.fields"),
  ];
  return form(fields, "Give the ruling", async (values) => {
    await desk.client.post("/rulings", {
      move: desk.move,
      rule: values.rule,
      reasons: values.reasons,
      judge: values.judge,
      remedy: remedyOf(desk.move, values),
      supersedes: Number(values.supersedes) || null,
    });
    present(reasons.querySelector("textarea")).value = "";
    await desk.refresh();
  });
}

/**
 * Only the fields that the chosen remedy needs are shown.
 * @param {Desk} desk
 */
function remedyFields(desk) {
  /** @type {[HTMLElement, typeof TYPES][]} */
  const needs = [
    [choice("Player", "seat", seatOptions(desk.game)), ["warning", "adjustment", "forfeit"]],
    [field("Points", "points", { type: "number" }), ["adjustment"]],
    [choice("Correction", "how", HOWS), ["amendment"]],
    [field("Corrected move", "text"), ["amendment"]],
    [field("Fix, such as @fix turn bo", "fix"), ["fix"]],
  ];
  /** @param {string} chosen */
  function showNeeded(chosen) {
    for (const [label, types] of needs) label.hidden = !types.includes(picked(REMEDIES, chosen));
  }
  showNeeded("none");
  return [choice("Remedy", "type", REMEDIES, "none", showNeeded), needs.map(([label]) => label)];
}

/**
 * @param {number} move
 * @param {Values} values
 * @returns {Schemas["RemedyGiven"]}
 */
function remedyOf(move, values) {
  const type = picked(REMEDIES, values.type);
  switch (type) {
    case "amendment":
      return { type, ...correction(move, values) };
    case "adjustment":
      return { type, seat: values.seat, points: Number(values.points) };
    case "fix":
      return { type, text: values.fix };
    case "warning":
    case "forfeit":
      return { type, seat: values.seat };
    case "none":
    case "rewind":
      return { type };
  }
}

/**
 * @param {Desk} desk
 * @param {number} chosen
 */
function appealField(desk, chosen) {
  const inForce = desk.audit.rulings.filter((one) => one.in_force);
  /** @type {Option<number>[]} */
  const options = inForce.map((one) => [one.seq, `${one.seq}. ${named(desk.game, one.story)}`]);
  /** @param {string} seq */
  function inspect(seq) {
    const appealed = inForce.find((one) => one.seq === Number(seq));
    return appealed && desk.inspect(appealed.move);
  }
  return (
    options.length > 0 &&
    choice("On appeal, it supersedes", "supersedes", [["", "No ruling"], ...options], chosen, inspect)
  );
}
