// A tournament's rounds: their tables, and what a judge or the organiser can do to each.
/** @import { Child } from "../../lib/elements.js" */
/** @import { Schemas, Tournament, TournamentClient } from "../../lib/types.js" */
import { h, show } from "../../lib/dom.js";
import { judges, organises } from "../../lib/roles.js";
import { badge, button, buttons, grid, list, panel } from "../basics.js";
import { endingOf, statusBadge } from "../summary.js";
import { callTime, cancelRound, hasMoved } from "./closing.js";
import { caution } from "./dialog.js";
import { playerName, playerNames } from "./heading.js";
import { enterResult } from "./results.js";
import { seatLateArrival, swapPlayers, unseated, unseatPlayers } from "./seating.js";
import { drawStacking } from "./stacking.js";

/**
 * What the parts of the organiser's page share.
 * @typedef {object} Office
 * @property {TournamentClient} client
 * @property {Tournament} tournament as it was last read
 * @property {() => Promise<void>} refresh
 */

/**
 * @param {Office} office
 * @param {Schemas["RoundDetail"]} round
 * @param {{ sheet: HTMLElement, timing: Child }} parts that are shown while the round is open, and outlast a drawing
 */
export function drawRound(office, round, { sheet, timing }) {
  const { tournament } = office;
  const { round: n, closed, tables, byes } = round;
  const rows = tables.map((table) => tableRow(office, round, table));
  const headers = ["Game", "Players, in playing order", "Status", ...(judges(tournament.you) ? ["Result"] : [])];
  const late = closed || round.top ? [] : unseated(office, round);
  return h(
    "section.panel.round",
    { "data-key": n },
    h("h2", null, `Round ${n}`, round.top ? `, the best ${round.top}` : "", closed && " (closed)"),
    !closed && timing,
    grid(`Round ${n}`, headers, rows),
    byes.length > 0 && h("p", null, `Bye: ${playerNames(tournament, byes)}`),
    late.length > 0 && caution(`Not seated in this round: ${playerNames(tournament, late)}`),
    buttons(
      !closed && judges(tournament.you) && judgeButtons(office, n, sheet),
      round === tournament.rounds.at(-1) && organises(tournament.you) && organiserButtons(office, round, late),
    ),
    !closed && sheet,
  );
}

/** @param {Tournament} tournament */
export function drawCancelled({ cancelled }) {
  const items = cancelled.map(({ round, reason }) => `An earlier round ${round}: ${reason}`);
  return items.length > 0 && panel("Cancelled", list("ul.bare", items));
}

/**
 * @param {Office} office
 * @param {Schemas["RoundDetail"]} round
 * @param {Schemas["RoundTable"]} table
 */
function tableRow(office, round, table) {
  const { tournament } = office;
  const { game, seats, summary } = table;
  const entrants = seats.map((seat) => {
    const result = summary &&
      hasMoved(table) && [summary.winners.includes(seat) && " ★", h("b", null, ` ${summary.scores[seat]}`)];
    const absent = summary && statusBadge(summary, seat);
    return h("span.entrant", null, playerName(tournament, seat), absent ? [" ", absent] : result);
  });
  const over = summary?.status === "finished";
  const status = summary && [
    over ? badge(endingOf(summary.reason)) : round.closed ? badge("reopened", "warn") : badge("playing", "good"),
    over && summary.reason !== "void" && !summary.winners.length && badge("no winner"),
    summary.confirmed && badge("confirmed"),
    summary.disputes > 0 && h("a", { href: `#/games/${game}/judge` }, badge("judge called", "warn")),
  ];
  const cells = [h("a", { href: `#/games/${game}` }, `Table ${table.table}`), entrants, status ?? badge("playing")];
  if (!judges(tournament.you)) return cells;
  const verb = over ? "Correct" : "Enter";
  const entering = button(verb, () => enterResult(office, round.round, table), {
    "aria-label": `${verb} the result of round ${round.round}, table ${table.table}`,
  });
  return [...cells, h("div.buttons.small", null, entering)];
}

/**
 * @param {Office} office
 * @param {number} n
 * @param {HTMLElement} sheet
 */
function judgeButtons(office, n, sheet) {
  const { client, tournament, refresh } = office;
  async function stack() {
    const { stackings } = await client.post("/rounds/{n}/sheet", undefined, { path: { n } });
    const drawn = stackings.map((stacking) => drawStacking(n, stacking));
    show(sheet, buttons(button("Put the sheet away", () => show(sheet))), drawn);
  }
  return [
    button("Close the round", () => client.post("/rounds/{n}/close", { time: false }, { path: { n } }).then(refresh)),
    button("Time is up", () => callTime(office, n)),
    tournament.same_deal && tournament.mode === "table" && button("Stacking sheet", stack),
  ];
}

/**
 * @param {Office} office
 * @param {Schemas["RoundDetail"]} round
 * @param {string[]} late
 */
function organiserButtons(office, round, late) {
  const changeable = !round.closed && !round.tables.every(hasMoved);
  return [
    changeable && button("Swap players", () => swapPlayers(office, round)),
    late.length > 0 && button("Seat a late arrival", () => seatLateArrival(office, round)),
    (changeable || (!round.closed && round.byes.length > 0)) &&
      button("Unseat a player", () => unseatPlayers(office, round)),
    button("Cancel the round", () => cancelRound(office, round.round)),
  ];
}
