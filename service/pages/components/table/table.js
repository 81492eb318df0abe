// Draws any game from the one table view.
/** @import { Legend, State, Summary, Zone } from "../../lib/types.js" */
/** @import { Scene } from "./zone.js" */
import { h } from "../../lib/dom.js";
import { nameOf } from "../../lib/move-words.js";
import { grouped } from "../../lib/values.js";
import { badge } from "../basics.js";
import { icon } from "../icons.js";
import { named, pawn } from "../seats.js";
import { botBadge, outcome } from "../summary.js";
import { drawSolid } from "./solid.js";
import { counters, drawZone } from "./zone.js";

/**
 * @param {Summary} game
 * @param {State} state
 * @param {object} options
 * @param {State} [options.before] a state to mark changes against
 * @param {Scene["tap"]} [options.tap]
 * @param {Scene["ranks"]} [options.ranks]
 * @param {"h2" | "h3" | "h4"} [options.level] of its headings
 */
export function drawTable(game, state, { before, tap, ranks, level = "h2" }) {
  const { zones, legend = {}, seat_counters: seatCounters = [], notice } = state.table;
  const earlier = before && new Map(before.table.zones.map((zone) => [zone.id, zone]));
  const scene = { game, legend, seatCounters, tap, ranks, earlier };
  const groups = grouped(zones, (zone) => zone.group).map(([, own]) => own);
  const shared = groups.filter((own) => !own[0].seat).map((own) => drawGroup(scene, state, own, level));
  const seats = groups.filter((own) => own[0].seat).map((own) => drawGroup(scene, state, own, level));
  return h(
    "div.table",
    null,
    drawStatus(scene, state),
    h("div.spread", null, h("div.shared", null, shared), h("div.seats", null, seats)),
    keyTo(legend),
    notice && h("p.caveat", null, notice),
  );
}

/**
 * @param {Scene} scene
 * @param {State} state
 * @param {Zone[]} zones of one group
 * @param {string} level
 */
function drawGroup(scene, state, zones, level) {
  const { seat, group } = zones[0];
  const layers = zones.filter((zone) => zone.level);
  const figures = seat ? zones.flatMap((zone) => counters(zone.counters, scene)) : [];
  const drawn = zones.map((zone) => drawZone(scene, zone));
  return h(
    `section.group.${seat && state.awaiting.seats.includes(seat) ? "awaited" : ""}`,
    null,
    h(level, null, seat ? seatHeading(scene.game, state, seat) : group),
    figures.length > 0 && h("div.label", null, figures),
    h("div.zones", null, layers.length > 0 && drawSolid(layers), drawn),
  );
}

/**
 * @param {Summary} game
 * @param {State} state
 * @param {string} seat
 */
function seatHeading(game, state, seat) {
  const marks = [
    botBadge(game, seat),
    state.awaiting.seats.includes(seat) && badge("to move", "good"),
    state.winners.includes(seat) && badge("winner", "good"),
    // A table that was kept for offline use before an upgrade has none.
    Object.hasOwn(state.statuses ?? {}, seat) && badge(state.statuses[seat]),
  ];
  return [pawn(game, seat), h("span.name", null, nameOf(game, seat)), marks, h("span.score", null, state.scores[seat])];
}

/**
 * @param {Scene} scene
 * @param {State} state
 */
function drawStatus(scene, state) {
  const { game } = scene;
  return h(
    "p.status",
    null,
    h("strong", null, state.status === "playing" ? named(game, state.turn) : outcome(game, state)),
    counters(state.table.counters, scene),
    state.held && badge("on hold", "warn"),
    state.guesses > 0 && badge(`rests on ${state.guesses} guess${state.guesses > 1 ? "es" : ""}`, "warn"),
    state.damaged && badge(`damaged: ${state.damaged}`, "warn"),
  );
}

/**
 * What the signs in the cards' corners stand for.
 * @param {Legend} legend
 */
function keyTo(legend) {
  const signs = Object.entries(legend)
    .filter(([, look]) => look.icon && !look.colour)
    .map(([name, look]) => h("span", null, icon(look.icon), name));
  return signs.length > 0 && h("p.key", null, signs);
}
