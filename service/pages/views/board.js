// The standings and the tables in play, for a projector.
/** @import { Schemas, Tournament, Visit } from "../lib/types.js" */
import { badge, grid, list, panel } from "../components/basics.js";
import { playerNames, tournamentHeading } from "../components/tournament/heading.js";
import { h, show } from "../lib/dom.js";
import { reachTournament } from "../lib/reach.js";
import { keepCurrent } from "../lib/streams.js";

/** @param {Visit} visit */
export async function boardView({ page, id, signal }) {
  const [client, first] = await reachTournament(id);
  const wall = h("div.wall");
  async function refresh() {
    const [tournament, standings] = await Promise.all([client.get(""), client.get("/standings")]);
    show(wall, drawStandings(standings), drawPlaying(tournament));
  }
  await refresh();
  show(page, tournamentHeading(first, "Standings"), wall);
  keepCurrent(client, signal, refresh);
}

/** @param {Schemas["Standings"]} standings */
function drawStandings({ standings, round }) {
  const rows = standings.map((row) => [
    row.rank,
    [row.name || row.player, " ", row.dropped && badge("dropped")],
    h("b", null, row.points),
    row.opponents,
  ]);
  const half = rows.length > 12 ? Math.ceil(rows.length / 2) : rows.length;
  const lists = [rows.slice(0, half), rows.slice(half)]
    .filter((part) => part.length)
    .map((part, place) => grid(`Standings, part ${place + 1}`, ["Rank", "Player", "Points", "Opp."], part));
  return panel(round ? `Standings, round ${round}` : "Players", h("div.columns", null, lists));
}

/** @param {Tournament} tournament */
function drawPlaying(tournament) {
  const playing = (tournament.rounds.at(-1)?.tables ?? []).filter(({ summary }) => summary?.status !== "finished");
  const tables = playing.map(({ table, seats }) => [h("b", null, table), playerNames(tournament, seats)]);
  return tables.length > 0 && panel("Now playing", list("ul.now", tables));
}
