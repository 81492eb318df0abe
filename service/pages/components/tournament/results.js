// Entering and correcting a table's result, and dropping those who did not come or bringing them back.
/** @import { Schemas } from "../../lib/types.js" */
/** @import { Office } from "./rounds.js" */
import { Client } from "../../lib/api.js";
import { h } from "../../lib/dom.js";
import { organises } from "../../lib/roles.js";
import { form } from "../forms.js";
import { ResultForm } from "../result-form.js";
import { hasMoved } from "./closing.js";
import { openDialog } from "./dialog.js";
import { playerName, playerNames } from "./heading.js";

/**
 * @param {Office} office
 * @param {number} round
 * @param {Schemas["RoundTable"]} table
 */
export async function enterResult(office, round, table) {
  const client = new Client(office.client.token, "/v1/games/{id}", table.game);
  const game = await client.get("");
  const asking = await ResultForm.open(client, game, then);
  const ends = hasMoved(table) && h("p", null, "This ends a game that is being recorded.");
  const about = game.status === "finished" ? h("p", null, "This replaces the result on record.") : ends;
  const close = openDialog(`Round ${round}, table ${table.table}`, about, asking.element);
  /** @param {string[]} gone */
  async function then(gone) {
    const before = asking.details.sheet.seats;
    const [now] = await Promise.all([client.get("/result"), office.refresh()]);
    const back = game.seats.filter((seat) => before[seat].status !== "played" && now.seats[seat].status === "played");
    close();
    askWhoPlaysOn(office, gone, now.reason === "void" ? [] : back);
  }
}

/**
 * A correction also takes away the reason for which somebody was dropped, so it offers to bring them back.
 * @param {Office} office
 * @param {string[]} gone
 * @param {string[]} back
 */
function askWhoPlaysOn({ client, tournament, refresh }, gone, back) {
  const misplaced = tournament.players.filter(({ id, dropped }) => (dropped ? back : gone).includes(id));
  if (!misplaced.length || !organises(tournament.you)) return;
  const ticks = misplaced.map(({ id, dropped }) => {
    const name = playerName(tournament, id);
    const tick = h("input", { type: "checkbox", name: id, checked: true });
    return h("label.tick", null, tick, dropped ? `Bring ${name} back` : `Drop ${name}`);
  });
  const dropping = misplaced.every(({ dropped }) => !dropped);
  const asking = form(ticks, dropping ? "Drop from the tournament" : "Change who plays on", async (ticked) => {
    for (const player of Object.keys(ticked))
      await client.patch("/players/{player}", { dropped: gone.includes(player) }, { path: { player } });
    await refresh();
    close();
  });
  const next = tournament.rounds.at(-1)?.top
    ? "In the finals, the places decide who goes on. Whoever is dropped plays no more."
    : "Whoever is not dropped is paired again in the next round.";
  const about = h("p", null, `That is on record. ${next}`);
  const names = playerNames(
    tournament,
    misplaced.map(({ id }) => id),
  );
  const title = dropping ? `Drop ${names}?` : "Who plays on?";
  const close = openDialog(title, about, asking, dropping ? "Keep in" : "Change nothing");
}
