// The organiser's page: a tournament's rounds and players.
/** @import { Office } from "../components/tournament/rounds.js" */
/** @import { Tournament, Visit } from "../lib/types.js" */
import { button, buttons, panel } from "../components/basics.js";
import { drawLinks } from "../components/links.js";
import { tournamentHeading } from "../components/tournament/heading.js";
import { pairing } from "../components/tournament/pairing.js";
import { addingPlayers, drawPlayers } from "../components/tournament/players.js";
import { drawCancelled, drawRound } from "../components/tournament/rounds.js";
import { standings } from "../components/tournament/standings.js";
import { timing } from "../components/tournament/timing.js";
import { localWarning } from "../components/unreachable.js";
import { h, show } from "../lib/dom.js";
import { reachTournament } from "../lib/reach.js";
import { judges, organises } from "../lib/roles.js";
import { keepCurrent } from "../lib/streams.js";

/** @param {Visit} visit */
export async function tournamentView({ page, id, signal }) {
  const [client, tournament] = await reachTournament(id);
  const [rounds, players, sheet] = [h("div"), h("div"), h("div")];
  /** @type {Office} */
  const office = { client, tournament, refresh };
  const organiser = organises(tournament.you);
  const [next, clock, ranks] = [organiser && pairing(office), timing(office, signal), standings(office)];

  async function draw() {
    const parts = { sheet, timing: clock.element };
    const drawn = office.tournament.rounds.toReversed().map((round) => drawRound(office, round, parts));
    show(rounds, drawn, drawCancelled(office.tournament));
    show(players, drawPlayers(office));
    if (next) next.draw();
    await Promise.all([clock.draw(), ranks.draw()]);
  }

  async function refresh() {
    const now = await client.get("");
    if (JSON.stringify(now) === JSON.stringify(office.tournament)) return;
    if (latestGames(now) !== latestGames(office.tournament)) show(sheet);
    office.tournament = now;
    await draw();
  }

  await draw();
  const left = h("div", null, next && next.element, ranks.element, rounds);
  const right = h("div", null, panel("Players", organiser && addingPlayers(office), players), sharing(office));
  show(page, tournamentHeading(tournament, "Rounds"), h("div.split", null, left, right));
  keepCurrent(client, signal, refresh);
}

/**
 * A stacking sheet is for these. A round's number would not do, since a cancelled round hands it on.
 * @param {Tournament} tournament
 */
const latestGames = ({ rounds }) =>
  rounds
    .at(-1)
    ?.tables.map(({ game }) => game)
    .join();

/** @param {Office} office */
function sharing({ client, tournament }) {
  const links = h("div");
  async function showLinks() {
    const given = await client.get("/tokens");
    /** @param {"organiser" | "judge" | "viewer"} role */
    const link = (role, page = "") => ({
      who: `the ${role}`,
      path: `/tournaments/${tournament.id}${page}`,
      token: given[role],
      replace: async () => (await client.post("/tokens", { role }))[role],
    });
    show(links, drawLinks([link("organiser"), link("judge"), link("viewer", "/board")], client.token));
  }
  const exports = buttons(
    judges(tournament.you) && button("Archive", () => client.download("/archive")),
    organises(tournament.you) && button("Show the links", showLinks),
  );
  return judges(tournament.you) && panel("Export and share", exports, localWarning(), links);
}
