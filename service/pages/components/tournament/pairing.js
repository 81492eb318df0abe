// The form that pairs the next round.
/** @import { Option } from "../../lib/elements.js" */
/** @import { Schemas } from "../../lib/types.js" */
/** @import { Values } from "../forms.js" */
/** @import { Office } from "./rounds.js" */
import { area, choice, form, picked } from "../forms.js";

/** @type {Option<Schemas["NewRound"]["method"] & string>[]} */
const METHODS = [
  ["swiss", "Swiss"],
  ["random", "Random"],
  ["manual", "By hand"],
];

/** @param {Office} office */
export function pairing(office) {
  const byHand = area("A line of player ids for each table; the rest get byes", "tables", { rows: 4 });
  byHand.hidden = true;
  const methods = choice("Pairing", "method", METHODS, null, (method) => (byHand.hidden = method !== "manual"));
  return form([methods, byHand], "Pair the next round", (values) => pair(office, values).then(office.refresh));
}

/**
 * @param {Office} office
 * @param {Values} values
 */
function pair({ client, tournament }, values) {
  const [round, method] = [tournament.rounds.length + 1, picked(METHODS, values.method)];
  if (method !== "manual") return client.post("/rounds", { round, method });
  const tables = values.tables
    .split("\n")
    .map((line) => line.match(/[^\s,]+/g))
    .filter((ids) => ids !== null);
  const seated = tables.flat();
  const byes = tournament.players.filter(({ id, dropped }) => !dropped && !seated.includes(id)).map(({ id }) => id);
  return client.post("/rounds", { round, method, tables, byes });
}
