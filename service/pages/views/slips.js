// A round's result slips, to print and sign.
/** @import { Schemas, Visit } from "../lib/types.js" */
import { button, buttons, grid, panel } from "../components/basics.js";
import { choice } from "../components/forms.js";
import { nameOf } from "../components/seats.js";
import { tournamentHeading } from "../components/tournament/heading.js";
import { api } from "../lib/api.js";
import { h, show } from "../lib/dom.js";
import { reachTournament } from "../lib/reach.js";

/** @param {Visit} visit */
export async function slipsView({ page, id }) {
  const [client, tournament] = await reachTournament(id);
  const sheets = h("div.sheets");
  /** @param {number} round */
  async function draw(round) {
    const tables = tournament.rounds[round - 1]?.tables ?? [];
    const slips = tables.map(({ game }) => api(client.token).get("/games/{id}/slip", { path: { id: game } }));
    show(sheets, (await Promise.all(slips)).map(drawSlip));
  }
  const rounds = tournament.rounds.map((one) => one.round);
  await draw(rounds.length);
  const picker = choice("Round", "round", rounds, rounds.length, (round) => draw(Number(round)));
  const tools = h("div.screen", null, panel("", picker, buttons(button("Print", print))));
  show(page, tournamentHeading(tournament, "Result slips"), tools, sheets);
}

/** @param {Schemas["Slip"]} slip */
function drawSlip(slip) {
  const over = slip.status === "finished";
  const rows = slip.seats.map((seat) => [nameOf(slip, seat), over && slip.scores[seat], slip.places[seat], ""]);
  const ending = over ? `Ended: ${slip.reason}. Record: ${slip.completeness}.` : "Still being played.";
  return h(
    "section.sheet",
    null,
    h("h2", null, slip.title),
    grid(slip.title, ["Player", "Score", "Place", "Initials"], rows),
    h("p", null, ending, slip.confirmed && " Confirmed by a judge."),
    h("p.receipt", null, `Game ${slip.game}. Receipt ${slip.receipt}`),
  );
}
