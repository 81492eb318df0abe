// What a tournament's pages have in common.
/** @import { Schemas, Tournament } from "../../lib/types.js" */
import { h } from "../../lib/dom.js";
import { shownName } from "../../lib/move-words.js";
import { judges, organises } from "../../lib/roles.js";
import { heading, tabs } from "../basics.js";

/** @type {(tournament: Tournament, id: string) => string} */
export const playerName = (tournament, id) =>
  shownName(id, tournament.players.find((player) => player.id === id)?.name);

/** @type {(tournament: Tournament, ids: string[]) => string} */
export const playerNames = (tournament, ids) => ids.map((id) => playerName(tournament, id)).join(", ");

/** @param {Schemas["RoundDetail"]} round */
export const roundName = ({ round, top }) => (top ? `Round ${round}: final of the top ${top}` : `Round ${round}`);

/**
 * @param {Tournament} tournament
 * @param {string} [current]
 */
export function tournamentHeading({ id, name, you, needs }, current) {
  const base = `#/tournaments/${id}`;
  const links = tabs(
    "This tournament",
    [
      ["Rounds", base],
      judges(you) && ["Floor", `${base}/floor`],
      ["Standings", `${base}/board`],
      ["Statistics", `${base}/statistics`],
      organises(you) && ["Table cards", `${base}/cards`],
      judges(you) && ["Result slips", `${base}/slips`],
      judges(you) && ["Audit", `${base}/audit`],
    ],
    current,
  );
  const lacking =
    needs && h("p.caution", null, `Its games cannot be played or shown until the server has the package ${needs}.`);
  return heading(name, links, lacking);
}
