// The top of the desk: how the record's checks came out, and the disputes that wait.
/** @import { Desk } from "./desk.js" */
import { h } from "../../lib/dom.js";
import { judges } from "../../lib/roles.js";
import { badge, button, buttons, list, panel } from "../basics.js";
import { named } from "../seats.js";
import { who } from "./report.js";

const CHECKS = /** @type {const} */ (["chain", "deal", "rules"]);
const TONES = /** @type {const} */ ({ ok: "good", failed: "warn", unchecked: "" });

/** @param {Desk} desk */
export function drawChecks(desk) {
  const { game, audit, client } = desk;
  /** @type {(label: string, route: "/hold" | "/resume" | "/confirmations") => HTMLElement} */
  const act = (label, route) => button(label, () => client.post(route, {}).then(() => desk.refresh()));
  const marks = [
    CHECKS.map((check) => badge(`${check} ${audit[check]}`, TONES[audit[check]])),
    audit.result && badge(audit.result.completeness),
    game.held && badge("on hold", "warn"),
    audit.confirmed && badge("confirmed", "good"),
  ];
  const powers = judges(game.you) && [
    game.held ? act("Resume the game", "/resume") : act("Hold the game", "/hold"),
    game.status === "finished" && !audit.confirmed && act("Confirm the result", "/confirmations"),
  ];
  return panel("", h("p", null, marks, audit.fault), buttons(powers, button("Print the report", print)));
}

/** @param {Desk} desk */
export function drawDisputes(desk) {
  const items = desk.openDisputes.map(({ by, story, move }) => [
    `${who(by)}: ${named(desk.game, story)} `,
    button("Look at it", () => desk.inspect(move)),
  ]);
  return panel("Open disputes", items.length ? list("ul.bare", items) : h("p.quiet", null, "None."));
}
