// The organiser's page: a tournament's rounds and players.
/** @import { Office } from "../components/tournament/rounds.js" */
/** @import { Visit } from "../lib/types.js" */
import { button, buttons, list, panel } from "../components/basics.js";
import { linkField } from "../components/forms.js";
import { tournamentHeading } from "../components/tournament/heading.js";
import { pairing } from "../components/tournament/pairing.js";
import { addingPlayers, drawPlayers } from "../components/tournament/players.js";
import { drawRound } from "../components/tournament/rounds.js";
import { localWarning } from "../components/unreachable.js";
import { h, show } from "../lib/dom.js";
import { reachTournament } from "../lib/reach.js";
import { judges, organises } from "../lib/roles.js";
import { keepCurrent } from "../lib/streams.js";
import { linkWith } from "../lib/phones.js";

/** @param {Visit} visit */
export async function tournamentView({ page, id, signal }) {
  const [client, tournament] = await reachTournament(id);
  const [rounds, players, sheet] = [h("div"), h("div"), h("div")];
  /** @type {Office} */
  const office = { client, tournament, refresh };

  function draw() {
    show(
      rounds,
      office.tournament.rounds.toReversed().map((round) => drawRound(office, round, sheet)),
    );
    show(players, drawPlayers(office));
  }

  async function refresh() {
    const now = await client.get("");
    if (JSON.stringify(now) === JSON.stringify(office.tournament)) return;
    office.tournament = now;
    draw();
  }

  draw();
  const organiser = organises(tournament.you);
  const left = h("div", null, organiser && panel("", pairing(office)), sheet, rounds);
  const right = h("div", null, panel("Players", organiser && addingPlayers(office), players), sharing(office));
  show(page, tournamentHeading(tournament, "Rounds"), h("div.split", null, left, right));
  keepCurrent(client, signal, refresh);
}

/** @param {Office} office */
function sharing({ client, tournament }) {
  const links = h("div");
  /** @type {(role: string, path: string, token: string) => HTMLElement} */
  const link = (role, path, token) =>
    linkField(`Link for the ${role}`, role, linkWith(`/tournaments/${tournament.id}${path}`, token));
  async function showLinks() {
    const { organiser, judge, viewer } = await client.get("/tokens");
    show(
      links,
      list("ul.bare", [link("organiser", "", organiser), link("judge", "", judge), link("viewer", "/board", viewer)]),
    );
  }
  const exports = buttons(
    button("Standings as CSV", () => client.download("/standings", { query: { format: "csv" } })),
    judges(tournament.you) && button("Archive", () => client.download("/archive")),
    organises(tournament.you) && button("Show the links", showLinks),
  );
  return panel("Export and share", exports, localWarning(), links);
}
