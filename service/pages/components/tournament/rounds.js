// A tournament's rounds, and the stacking sheet for one with the same deal at every table.
/** @import { Schemas, Tournament, TournamentClient } from "../../lib/types.js" */
import { h, show } from "../../lib/dom.js";
import { judges } from "../../lib/roles.js";
import { badge, button, buttons, grid, list, panel } from "../basics.js";
import { playerName, playerNames } from "./heading.js";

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
 * @param {HTMLElement} sheet where a stacking sheet goes
 */
export function drawRound(office, { round, closed, tables, byes }, sheet) {
  const { tournament } = office;
  const rows = tables.map((table) => tableRow(tournament, table));
  return panel(
    `Round ${round}${closed ? " (closed)" : ""}`,
    grid(`Round ${round}`, ["Game", "Players, in playing order", "Status"], rows),
    byes.length > 0 && h("p", null, `Bye: ${playerNames(tournament, byes)}`),
    !closed && judges(tournament.you) && roundButtons(office, round, sheet),
  );
}

/**
 * @param {Tournament} tournament
 * @param {Schemas["RoundTable"]} table
 */
function tableRow(tournament, { table, game, seats, summary }) {
  const entrants = seats.map((seat) => {
    const result = summary && [summary.winners.includes(seat) && " ★", h("b", null, ` ${summary.scores[seat]}`)];
    return h("span.entrant", null, playerName(tournament, seat), result);
  });
  const status = summary && [
    badge(summary.reason || summary.status, summary.reason ? "" : "good"),
    summary.confirmed && badge("confirmed"),
    summary.disputes > 0 && h("a", { href: `#/games/${game}/judge` }, badge("judge called", "warn")),
  ];
  return [h("a", { href: `#/games/${game}` }, `Table ${table}`), entrants, status ?? badge("playing")];
}

/**
 * @param {Office} office
 * @param {number} n
 * @param {HTMLElement} sheet
 */
function roundButtons({ client, tournament, refresh }, n, sheet) {
  /** @param {boolean} time */
  const close = (time) => client.post("/rounds/{n}/close", { time }, { path: { n } }).then(refresh);
  async function stack() {
    const { stackings } = await client.post("/rounds/{n}/sheet", undefined, { path: { n } });
    show(sheet, stackings.map(drawStacking));
  }
  return buttons(
    button("Close the round", () => close(false)),
    button(
      "Time is up",
      () => confirm("End the games that are still being played, and close the round?") && close(true),
    ),
    tournament.same_deal && tournament.mode === "table" && button("Stacking sheet", stack),
  );
}

/** @param {Schemas["Stacking"]} stacking */
function drawStacking({ table_size, decks, face_up }) {
  const drawn = decks.map(({ deck, order }) => {
    const cards = order.map((card, index) => {
      const turned = face_up.filter((one) => one.deck === deck && one.index === index);
      return [card, turned.map((one) => badge(String(one.at)))];
    });
    return [h("h3", null, deck), list("ol.stack", cards)];
  });
  return panel(`Stacking for a table of ${table_size}, from the top`, drawn);
}
