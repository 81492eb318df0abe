// The organiser's page: a tournament's rounds and players.
/** @import { Office } from "../components/tournament/rounds.js" */
/** @import { Tournament, Visit } from "../lib/types.js" */
import { button, buttons, panel } from "../components/basics.js";
import { drawLinks } from "../components/links.js";
import { tournamentDetails } from "../components/tournament/details.js";
import { tournamentHeading } from "../components/tournament/heading.js";
import { pairing } from "../components/tournament/pairing.js";
import { addingPlayers, drawPlayers } from "../components/tournament/players.js";
import { drawCancelled, drawRound } from "../components/tournament/rounds.js";
import { standings } from "../components/tournament/standings.js";
import { timing } from "../components/tournament/timing.js";
import { localWarning, staleBanner } from "../components/unreachable.js";
import { h, show } from "../lib/dom.js";
import { shownName } from "../lib/move-words.js";
import { reachTournament } from "../lib/reach.js";
import { judges, organises } from "../lib/roles.js";
import { followTournament, nothingMore } from "../lib/sources.js";

/** @param {Visit} visit */
export async function tournamentView({ page, id, signal }) {
  const [client, tournament] = await reachTournament(id);
  const live = await followTournament([client, tournament], signal, nothingMore);
  const [rounds, players, sheet] = [h("div"), h("div"), h("div")];
  /** @type {Office} */
  const office = { client, tournament, refresh: () => live.refresh() };
  const organiser = organises(tournament.you);
  const [next, clock, ranks] = [organiser && pairing(office), timing(office, live, signal), standings(office)];

  function draw() {
    const entered = office.tournament.players;
    const names = Object.fromEntries(entered.map(({ id, name }) => [id, shownName(id, name)]));
    client.players = { seats: Object.keys(names), names };
    const parts = { sheet, timing: clock.element };
    const drawn = office.tournament.rounds.toReversed().map((round) => drawRound(office, round, parts));
    show(rounds, drawn, drawCancelled(office.tournament));
    show(players, drawPlayers(office));
    if (next) next.draw();
  }

  /** The tournament for which the clock and the standings were last read. */
  let completed = "";
  draw();
  await live.draws(async ({ tournament: now }) => {
    if (JSON.stringify(now) !== JSON.stringify(office.tournament)) {
      if (latestGames(now) !== latestGames(office.tournament)) show(sheet);
      office.tournament = now;
      draw();
    }
    const state = JSON.stringify(now);
    if (state === completed) return;
    await Promise.all([clock.draw(), ranks.draw()]);
    completed = state;
  });
  const left = h("div", null, next && next.element, ranks.element, rounds);
  const right = h(
    "div",
    null,
    panel("Players", organiser && addingPlayers(office), players),
    sharing(office),
    tournamentDetails(office),
  );
  const top = live.part(({ tournament }) => tournamentHeading(tournament, "Rounds"));
  show(page, top, staleBanner(live), h("div.split", null, left, right));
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
