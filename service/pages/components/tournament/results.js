// Entering and correcting a table's result, and dropping those who did not come.
/** @import { Schemas, Summary } from "../../lib/types.js" */
/** @import { Office } from "./rounds.js" */
import { Client } from "../../lib/api.js";
import { h, show } from "../../lib/dom.js";
import { organises } from "../../lib/roles.js";
import { present } from "../../lib/values.js";
import { form } from "../forms.js";
import { resultForm } from "../result-form.js";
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
  const about = h("div");
  let game = await read();
  const catchUp = async () => (game = await read());
  const asking = await resultForm({ client, game, seen: () => present(game.version), then, catchUp });
  const close = openDialog(`Round ${round}, table ${table.table}`, about, asking);
  async function read() {
    const now = await client.get("");
    show(about, onRecord(office, now, table));
    return now;
  }
  /** @param {string[]} gone */
  async function then(gone) {
    await office.refresh();
    close();
    offerToDrop(office, gone);
  }
}

/**
 * @param {Office} office
 * @param {Summary} game
 * @param {Schemas["RoundTable"]} table
 */
function onRecord({ tournament }, { status, seats, scores }, table) {
  const figures = seats.map((seat) => `${playerName(tournament, seat)} ${scores[seat]}`).join(", ");
  if (status === "finished") return h("p", null, `This replaces the result on record: ${figures}.`);
  return hasMoved(table) && h("p", null, `This ends a game that is being recorded. So far: ${figures}.`);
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
  const about = h("p", null, "That is on record. Whoever is not dropped is paired again in the next round.");
  const close = openDialog(`Drop ${playerNames(tournament, still)}?`, about, asking, "Keep in");
}
