// The top of the desk: how the game stands, how the record's checks came out, and the disputes that wait.
/** @import { Desk } from "./desk.js" */
import { h } from "../../lib/dom.js";
import { isDisowned } from "../../lib/kept-receipts.js";
import { judges } from "../../lib/roles.js";
import { last } from "../../lib/values.js";
import { badge, button, buttons, list, panel } from "../basics.js";
import { RECORDED } from "../summary.js";
import { Decision } from "./decision.js";
import { who } from "./report.js";

const CHECKS = /** @type {const} */ ([
  ["chain", { ok: "record unaltered", failed: "record altered", unchecked: "record not checked" }],
  ["deal", { ok: "deal checked", failed: "deal does not match", unchecked: "deal not checked" }],
  ["rules", { ok: "moves checked", failed: "moves break the rules", unchecked: "moves not checked" }],
]);
const TONES = /** @type {const} */ ({ ok: "good", failed: "warn", unchecked: "" });

/** @param {Desk} desk */
export function summary(desk) {
  const decision = new Decision(desk);
  /** @type {(label: string, route: "/hold" | "/resume" | "/confirmations") => HTMLElement} */
  const act = (label, route) =>
    button(label, () => decision.make((expected_version) => desk.client.post(route, { expected_version }), ""));
  const powers = desk.part(() => {
    const { game, audit } = desk;
    const offered = judges(game.you) && [
      game.held ? act("Resume the game", "/resume") : act("Hold the game", "/hold"),
      game.status === "finished" && !audit.confirmed && act("Confirm the result", "/confirmations"),
    ];
    return buttons(offered, button("Print the report", print));
  });
  return [
    panel(
      "",
      desk.part(() => drawStanding(desk)),
      powers,
      decision.outcome,
    ),
    desk.part(() => drawDisputes(desk), "div.screen"),
  ];
}

/** @param {Desk} desk */
function drawStanding(desk) {
  const { game, audit, frames } = desk;
  const marks = [
    CHECKS.map(([check, words]) =>
      check === "chain" && audit.chain === "ok" && isDisowned(game.id)
        ? badge("record does not fit your receipt", "warn")
        : badge(words[audit[check]], TONES[audit[check]]),
    ),
    audit.names === "failed" && badge("names altered", "warn"),
    audit.names === "unbound" && badge("names not checked"),
    game.status === "finished" && audit.result ? badge(RECORDED[audit.result.completeness]) : badge("being played"),
    game.held && badge("on hold", "warn"),
    audit.confirmed && badge("confirmed", "good"),
  ];
  const fault = audit.names === "failed" ? "A name shown here is not the one that was entered." : audit.fault;
  return [h("p", null, marks, fault), h("p.latest", null, `Last move: ${desk.titleOf(last(frames))}`)];
}

/** @param {Desk} desk */
function drawDisputes(desk) {
  const items = desk.openDisputes.map(({ seq, by, story, origin }) => [
    `${story} (${who(desk.game, by)}) `,
    seq === desk.dispute ? badge("shown below") : button("Look at it", () => desk.inspect(origin ?? 1, seq)),
  ]);
  return panel("Open disputes", items.length ? list("ul.bare", items) : h("p.quiet", null, "None."));
}
