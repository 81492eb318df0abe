// A tournament's figures, by player and by seat.
/** @import { Child } from "../lib/elements.js" */
/** @import { Schemas, Tournament, Visit } from "../lib/types.js" */
import { grid, panel } from "../components/basics.js";
import { playerName, tournamentHeading } from "../components/tournament/heading.js";
import { staleBanner } from "../components/unreachable.js";
import { h, show } from "../lib/dom.js";
import { reachTournament } from "../lib/reach.js";
import { followTournament } from "../lib/sources.js";

const COLUMNS = ["Games", "Wins", "Mean place", "Mean score"];

/** @type {(label: string, one: Schemas["Performance"]) => Child[]} */
const row = (label, one) => [label, one.games, one.wins, one.mean_place, one.mean_score];

/** @param {Visit} visit */
export async function statisticsView({ page, id, signal }) {
  const reached = await reachTournament(id);
  const [client] = reached;
  const live = await followTournament(reached, signal, async () => ({ statistics: await client.get("/statistics") }));
  const figures = live.part(({ tournament, statistics }) =>
    statistics.games
      ? h(
          "div.columns",
          null,
          byPlayer(tournament, statistics),
          h("div", null, bySeat(statistics), lengths(statistics)),
        )
      : panel("", h("p", null, "No game has finished yet.")),
  );
  const top = live.part(({ tournament }) => tournamentHeading(tournament, "Statistics"));
  show(page, top, staleBanner(live), figures);
}

/**
 * @param {Tournament} tournament
 * @param {Schemas["Statistics"]} statistics
 */
function byPlayer(tournament, { by_player }) {
  const ranked = Object.entries(by_player).toSorted(([, one], [, other]) => one.mean_place - other.mean_place);
  const rows = ranked.map(([player, one]) => row(playerName(tournament, player), one));
  return panel("By player", grid("By player", ["Player", ...COLUMNS], rows));
}

/** @param {Schemas["Statistics"]} statistics */
function bySeat({ by_seat }) {
  const rows = by_seat.map((one) => row(`${one.seat} of ${one.table_size}`, one));
  return panel("By seat", grid("By seat", ["Seat", ...COLUMNS], rows));
}

/** @param {Schemas["Statistics"]} statistics */
function lengths({ moves, minutes }) {
  const rows = Object.entries({ Moves: moves, Minutes: minutes }).flatMap(([name, spread]) =>
    spread ? [[name, spread.least, spread.median, spread.most]] : [],
  );
  return rows.length > 0 && panel("A game's length", grid("Length", ["In", "Least", "Median", "Most"], rows));
}
