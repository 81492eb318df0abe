// The tables, the standings and the clock, for a projector that nobody touches.
/** @import { Schemas, Tournament, TournamentClient, Visit } from "../lib/types.js" */
import { badge } from "../components/basics.js";
import { drawClock } from "../components/clock.js";
import { copyButton } from "../components/copy.js";
import { qrCode } from "../components/qr-code.js";
import { drawFingerprint } from "../components/receipts.js";
import { hostKey } from "../lib/kept-receipts.js";
import { statusBadge } from "../components/summary.js";
import { playerName, roundName, tournamentHeading } from "../components/tournament/heading.js";
import { pager } from "../components/tournament/pager.js";
import { finalsOrder, rankedName } from "../components/tournament/ranks.js";
import { localWarning, staleBanner } from "../components/unreachable.js";
import { api } from "../lib/api.js";
import { h, show } from "../lib/dom.js";
import { learnAddress, linkWith } from "../lib/phones.js";
import { reachTournament } from "../lib/reach.js";
import { followTournament } from "../lib/sources.js";
import { mayWrite } from "../lib/tokens.js";

/** @param {Visit} visit */
export async function boardView({ page, id, signal }) {
  const reached = await reachTournament(id);
  const [client] = reached;
  const live = await followTournament(reached, signal, async () => ({ standings: await client.get("/standings") }));
  const ranks = pager("Standings", ["Rank", "Player", "Points", "Opp."], signal);
  const tables = pager("Tables", ["Table", "Players"], signal);
  const [flags, code] = [h("div"), playersCode(client)];
  await live.draws(async ({ tournament, standings }) => {
    const round = tournament.rounds.at(-1);
    ranks.fill(standings.round ? `Standings, round ${standings.round}` : "Players", standings.standings.map(rankRow));
    tables.fill(round ? roundName(round) : "No round is paired yet", round ? tableRows(tournament, round) : []);
    show(flags, drawReopened(standings), finalsOrder(standings.standings, tournament.rounds, ["Opp."]));
    await code.refresh();
  });
  const side = h(
    "div.beside",
    null,
    drawClock(client, signal, { along: live }),
    code.element,
    drawFingerprint(await hostKey()),
  );
  const panes = h("div.panes", null, ranks.element, tables.element, side);
  const top = live.part(({ tournament }) => tournamentHeading(tournament, "Standings"));
  show(page, top, h("div.wall", null, staleBanner(live), flags, panes));
}

/** @param {Schemas["Standing"]} row */
const rankRow = (row) => [row.rank, rankedName(row), h("b", null, row.points), Number(row.opponents.toFixed(2))];

/**
 * @param {Tournament} tournament
 * @param {Schemas["RoundDetail"]} round
 */
const tableRows = (tournament, { tables, byes }) => [
  ...tables.map(({ table, seats, summary }) => [
    h("b", null, table),
    [
      seats.map((seat, place) => {
        const status = summary && statusBadge(summary, seat);
        return [place > 0 && ", ", playerName(tournament, seat), status && [" ", status]];
      }),
      " ",
      summary?.status === "finished" && badge("done"),
    ],
  ]),
  ...byes.map((player) => [h("b", null, "Bye"), playerName(tournament, player)]),
];

/** @param {Schemas["Standings"]} standings */
function drawReopened({ reopened = [] }) {
  const games = reopened.map(({ round, table }) => `round ${round}, table ${table}`);
  return games.length > 0 && h("p.caution", null, `Reopened, and not counted until finished: ${games.join("; ")}.`);
}

/**
 * The code for the players' page. It follows a replaced link, and a change of network.
 * @param {TournamentClient} client
 */
function playersCode(client) {
  const element = h("div.centred");
  let drawn = "";
  async function refresh() {
    // Whoever came by the players' link has no need of its code.
    if (!mayWrite(client.token)) return;
    const [{ token }] = await Promise.all([client.post("/shares", undefined), learnAddress()]);
    const link = linkWith(`/tournaments/${client.id}/me`, token);
    if (link === drawn) return;
    const code = localWarning() || (await qrCode(api(client.token), link, "The link to the players' page"));
    show(
      element,
      code,
      h("p", null, h("a", { href: link }, "Find your table"), " ", copyButton(link, "the players' link")),
    );
    drawn = link;
  }
  return { element, refresh };
}
