// A round's result slips, to print and sign.
/** @import { GameClient, Visit } from "../lib/types.js" */
import { button, buttons, grid, list, panel } from "../components/basics.js";
import { choice } from "../components/forms.js";
import { named, nameOf } from "../components/seats.js";
import { tournamentHeading } from "../components/tournament/heading.js";
import { Client } from "../lib/api.js";
import { h, show } from "../lib/dom.js";
import { reachTournament } from "../lib/reach.js";
import { loadFrames } from "../lib/timeline.js";

/** @param {Visit} visit */
export async function slipsView({ page, id }) {
  const [client, tournament] = await reachTournament(id);
  const sheets = h("div.sheets");
  /** @param {number} round */
  async function draw(round) {
    const tables = tournament.rounds[round - 1]?.tables ?? [];
    show(sheets, await Promise.all(tables.map(({ game }) => slipOf(new Client(client.token, "/v1/games/{id}", game)))));
  }
  const rounds = tournament.rounds.map((one) => one.round);
  await draw(rounds.length);
  const picker = choice("Round", "round", rounds, rounds.length, (round) => draw(Number(round)));
  const tools = h("div.screen", null, panel("", picker, buttons(button("Print", print))));
  show(page, tournamentHeading(tournament, "Result slips"), tools, sheets);
}

/** @param {GameClient} client */
async function slipOf(client) {
  const slip = await client.get("/slip");
  // The slip has its fixes in notation, and the players who sign it need them in words.
  const frames = slip.fixes.length ? await loadFrames(client) : [];
  const over = slip.status === "finished";
  const rows = slip.seats.map((seat) => [nameOf(slip, seat), over && slip.scores[seat], slip.places[seat], ""]);
  const fixes = frames.filter((frame) => frame.fix).map(({ story }) => named(slip, story));
  const ending = over ? `Ended: ${slip.reason}. Record: ${slip.completeness}.` : "Still being played.";
  return h(
    "section.sheet",
    null,
    h("h2", null, slip.title),
    grid(slip.title, ["Player", "Score", "Place", "Initials"], rows),
    h("p", null, ending, slip.confirmed && " Confirmed by a judge."),
    slip.fixes.length > 0 &&
      h("div.caution", null, h("strong", null, "The table was fixed during this game:"), list("ul", fixes)),
    h("p.receipt", null, `Game ${slip.game}. Receipt ${slip.receipt}`),
  );
}
