// A table's link is for the whole day, so its console offers the table's next game when there is one.
/** @import { LiveGame } from "../../lib/live-game.js" */
/** @import { Schemas, Tournament } from "../../lib/types.js" */
import { Client } from "../../lib/api.js";
import { h } from "../../lib/dom.js";
import { Resource } from "../../lib/resource.js";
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
  const { token } = live.client;
  if (!token || holderOf(token) !== `table${seating.table}`) return h("div");
  const client = new Client(token, "/v1/tournaments/{id}", seating.tournament);
  // A swap or a cancelled round ends the game too.
  const read = async () => (live.state.status === "finished" ? client.get("", { signal }) : undefined);
  return new Resource(signal, { read, every: READ_EVERY }, undefined).part((tournament) => {
    const table = tournament && presentTable(tournament, seating.table);
    if (!table || table.game === live.game.id) return null;
    const link = h("a", { href: `#/games/${table.game}/play` }, "Go to this table's new game");
    return h("p.caution", null, link, `: ${playerNames(tournament, table.seats)}`);
  });
}
