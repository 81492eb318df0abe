// Changing a round's seats before play: a swap, a seat or a bye for a late arrival, or a player taken from a table.
/** @import { Child, Option } from "../../lib/elements.js" */
/** @import { Schemas } from "../../lib/types.js" */
/** @import { Office } from "./rounds.js" */
import { h } from "../../lib/dom.js";
import { choice, form } from "../forms.js";
import { hasMoved } from "./closing.js";
import { openDialog, seatingHasChanged } from "./dialog.js";
import { playerName, playerNames } from "./heading.js";

/**
 * Who is in the tournament, but has neither a seat nor a bye in the round.
 * @param {Office} office
 * @param {Schemas["RoundDetail"]} round
 */
export function unseated({ tournament }, { tables, byes }) {
  const placed = new Set([...byes, ...tables.flatMap(({ seats }) => seats)]);
  return tournament.players.filter(({ id, dropped }) => !dropped && !placed.has(id)).map(({ id }) => id);
}

/** @type {(office: Office, ids: string[], where: string) => Option<string>[]} */
const labelled = ({ tournament }, ids, where) => ids.map((id) => [id, `${playerName(tournament, id)} (${where})`]);

/**
 * @param {Office} office
 * @param {Schemas["RoundDetail"]} round
 */
function movable(office, round) {
  const waiting = round.tables.filter((table) => !hasMoved(table));
  const seated = waiting.flatMap(({ table, seats }) => labelled(office, seats, `table ${table}`));
  const players = [...seated, ...labelled(office, round.byes, "bye")];
  players.sort(([, one], [, other]) => one.localeCompare(other));
  return { players, outside: labelled(office, unseated(office, round), "no table") };
}

/**
 * @param {Office} office
 * @param {Schemas["RoundDetail"]} round
 */
export function swapPlayers(office, round) {
  const { players, outside } = movable(office, round);
  const fields = [
    required("Player", "one", players),
    required("Changes places with", "other", [...players, ...outside]),
  ];
  change(office, round, "Swap", fields, ({ one, other }) => ({ players: [one, other] }));
}

/**
 * @param {Office} office
 * @param {Schemas["RoundDetail"]} round
 */
export function unseatPlayers(office, round) {
  const { players } = movable(office, round);
  const fields = [
    required("Player", "one", players),
    choice("Together with", "other", [["", "Nobody else"], ...players]),
    !round.top &&
      choice("This round", "gets", [
        ["out", "No game and no points"],
        ["bye", "A bye"],
      ]),
  ];
  change(office, round, "Unseat", fields, ({ one, other, gets }) => ({
    players: other ? [one, other] : [one],
    unseat: gets === "bye" ? "bye" : "out",
  }));
}

/**
 * @param {Office} office
 * @param {Schemas["RoundDetail"]} round
 */
export function seatLateArrival(office, round) {
  const { tournament } = office;
  /** @type {Option<string>[]} */
  const players = [...unseated(office, round), ...round.byes].map((id) => [id, playerName(tournament, id)]);
  const waiting = round.tables.filter((table) => !hasMoved(table));
  /** @type {Option<string>[]} */
  const tables = waiting
    .filter(({ seats }) => seats.length < tournament.table_size)
    .map(({ table, seats }) => [`${table}`, `Table ${table}: ${playerNames(tournament, seats)}`]);
  // Whoever comes over from another table has to leave a game behind.
  const spare = waiting
    .filter(({ seats }) => seats.length > 2)
    .flatMap(({ table, seats }) => labelled(office, seats, `from table ${table}`));
  const partners = [...(players.length > 1 ? players : []), ...spare];
  const partner = choice("Together with", "other", [["", "Nobody else"], ...partners]);
  partner.hidden = !partners.length;
  /** @type {Option<string>[]} */
  const places = [...tables, [`${round.tables.length + 1}`, "A new table"], ["bye", "No table: a bye, which is a win"]];
  const joins = required("Joins", "table", places, (place) => (partner.hidden = place === "bye" || !partners.length));
  change(office, round, "Seat", [choice("Player", "one", players), joins, partner], ({ one, other, table }) =>
    table === "bye"
      ? { players: [one], unseat: "bye" }
      : { players: other ? [one, other] : [one], table: Number(table) },
  );
}

/** @type {(label: string, name: string, options: Option<string>[], onchange?: (value: string) => unknown) => HTMLElement} */
function required(label, name, options, onchange) {
  const drawn = choice(label, name, [["", "Choose…"], ...options], undefined, onchange);
  drawn.querySelector("select")?.setAttribute("required", "");
  return drawn;
}

/**
 * The version goes with the change, since the same swap made by two people would undo itself.
 * @param {Office} office
 * @param {Schemas["RoundDetail"]} round
 * @param {string} verb
 * @param {Child} fields
 * @param {(values: Record<string, string>) => Schemas["Swap"]} read
 */
function change(office, { round: n }, verb, fields, read) {
  const expected_version = office.tournament.version;
  const asking = form(fields, verb, async (values) => {
    await office.client
      .post("/rounds/{n}/swaps", { ...read(values), expected_version }, { path: { n } })
      .catch(seatingHasChanged);
    await office.refresh();
    close();
  });
  const about = h("p.quiet", null, "Only tables where nothing has been entered can change.");
  const close = openDialog(`Seats in round ${n}`, about, asking);
}
