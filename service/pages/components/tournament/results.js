// Entering and correcting a table's result, and dropping those who did not come.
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
    await office.refresh();
    close();
    offerToDrop(office, gone);
  }
}

/**
 * @param {Office} office
 * @param {string[]} gone
 */
function offerToDrop({ client, tournament, refresh }, gone) {
  const still = tournament.players.filter(({ id, dropped }) => gone.includes(id) && !dropped).map(({ id }) => id);
  if (!still.length || !organises(tournament.you)) return;
  const ticks = still.map((id) =>
    h("label.tick", null, h("input", { type: "checkbox", name: id, checked: true }), playerName(tournament, id)),
  );
  const asking = form(ticks, "Drop from the tournament", async (ticked) => {
    for (const player of Object.keys(ticked))
      await client.patch("/players/{player}", { dropped: true }, { path: { player } });
    await refresh();
    close();
  });
  const next = tournament.rounds.at(-1)?.top
    ? "In the finals, the places decide who goes on. Whoever is dropped plays no more."
    : "Whoever is not dropped is paired again in the next round.";
  const about = h("p", null, `That is on record. ${next}`);
  const close = openDialog(`Drop ${playerNames(tournament, still)}?`, about, asking, "Keep in");
}
