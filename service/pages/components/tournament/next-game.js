// A table's link is for the whole day, so its console offers the table's next game when there is one.
/** @import { LiveGame } from "../../lib/live-game.js" */
/** @import { Schemas, Tournament } from "../../lib/types.js" */
import { Client } from "../../lib/api.js";
import { h, show } from "../../lib/dom.js";
import { expected } from "../../lib/errors.js";
import { poll } from "../../lib/streams.js";
import { holderOf } from "../../lib/tokens.js";
import { playerNames } from "./heading.js";

const READ_EVERY = 5000;

/** @type {(tournament: Tournament, number: number) => Schemas["RoundTable"] | undefined} */
export const presentTable = (tournament, number) =>
  tournament.rounds.at(-1)?.tables.find(({ table }) => table === number);

/**
 * @param {LiveGame} live
 * @param {Schemas["Seating"]} seating
 * @param {AbortSignal} signal
 */
export function nextGame(live, seating, signal) {
  const element = h("div");
  const { token } = live.client;
  if (!token || holderOf(token) !== `table${seating.table}`) return element;
  const client = new Client(token, "/v1/tournaments/{id}", seating.tournament);
  async function look() {
    // A swap or a cancelled round ends the game too.
    if (live.state.status !== "finished") return show(element);
    const tournament = await client.get("", { signal });
    const table = presentTable(tournament, seating.table);
    if (!table || table.game === live.game.id) return show(element);
    const link = h("a", { href: `#/games/${table.game}/play` }, "Go to this table's new game");
    show(element, h("p.caution", null, link, `: ${playerNames(tournament, table.seats)}`));
  }
  poll(READ_EVERY, signal, () => look().catch(expected));
  return element;
}
