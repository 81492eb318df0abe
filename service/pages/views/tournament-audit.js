// A tournament's audit, which prints: what the records say of each player and table.
/** @import { Child } from "../lib/elements.js" */
/** @import { Schemas, Visit } from "../lib/types.js" */
import { badge, button, buttons, grid, list, panel } from "../components/basics.js";
import { tournamentHeading } from "../components/tournament/heading.js";
import { staleBanner } from "../components/unreachable.js";
import { h, show } from "../lib/dom.js";
import { duration } from "../lib/durations.js";
import { shownName } from "../lib/move-words.js";
import { reachTournament } from "../lib/reach.js";
import { anyNews, followTournament } from "../lib/sources.js";

/** The server reads every game for it, so it is asked seldom. */
const [PACE, READ_EVERY] = [15_000, 120_000];
/** A longer list of turns is given as its moves alone. */
const MOST_TOLD = 3;
const KINDS = /** @type {const} */ ([
  ["rulings", "Rulings"],
  ["stood", "Moves that stood"],
  ["amendments", "Amendments"],
  ["fixes", "Fixes"],
  ["peeks", "Peeks"],
  ["corrections", "Results that were corrected"],
  ["turns_given_up", "Turns ended with actions left"],
]);
const PREFACE =
  "This audit lists facts from the records, each with its move. Most have an innocent cause, and none is an " +
  "accusation. A record cannot show that a deck was stacked.";

/** @typedef {Map<string, Schemas["TableAudit"]>} Tables */

/** @param {Visit} visit */
export async function tournamentAuditView({ page, id, signal }) {
  const reached = await reachTournament(id);
  const [client] = reached;
  const more = async () => ({ audit: await client.get("/audit", { slow: true }) });
  const live = await followTournament(reached, signal, more, { ...anyNews(client), pace: PACE, every: READ_EVERY });
  const top = live.part(({ tournament }) => tournamentHeading(tournament, "Audit"));
  const preface = panel("", h("p", null, PREFACE), h("div.screen", null, buttons(button("Print the audit", print))));
  const report = live.part(({ audit }) => drawAudit(audit));
  show(page, top, staleBanner(live), preface, report);
}

/** @param {Schemas["TournamentAudit"]} audit */
function drawAudit({ players, tables }) {
  if (!tables.length) return panel("", h("p", null, "No round has been paired yet."));
  const byGame = new Map(tables.map((table) => [table.game, table]));
  const entered = Object.entries(players);
  const rows = entered.map(([id, one]) => [
    shownName(id, one.name),
    one.warnings ?? 0,
    one.penalties ?? 0,
    one.turns_given_up?.length ?? 0,
  ]);
  const atTables = tables.flatMap((table) => {
    const facts = drawFacts(table, null, byGame);
    const seated = table.seats.map((seat) => shownName(seat, players[seat].name)).join(", ");
    return facts.length ? [panel(`${placeOf(table)}: ${seated}`, facts)] : [];
  });
  return [
    panel("In force", grid("In force", ["Player", "Warnings", "Penalties", "Turns ended early"], rows)),
    entered.map(([id, one]) => drawPlayer(id, one, byGame)),
    atTables,
  ];
}

/** @param {Schemas["TableAudit"]} [table] */
const placeOf = (table) => `Round ${table?.round}, table ${table?.table}${table?.retired ? " (set aside)" : ""}`;

/** @type {(game: string, move: number, text: string) => HTMLElement} */
const moveLink = (game, move, text) => h("a", { href: `#/games/${game}/judge?move=${move}` }, text);

/** @type {(id: string, player: Schemas["PlayerAudit"], tables: Tables) => Child} */
function drawPlayer(id, player, tables) {
  const renamings = (player.renamings ?? []).map(
    ({ erased, time }) => `The name was ${erased ? "erased" : "changed"} on ${new Date(time).toLocaleString()}.`,
  );
  const times = Object.entries(player.thinking ?? {}).map(([game, { total, usual, longest, longest_move: move }]) => [
    `${placeOf(tables.get(game))}: ${duration(total)} in all, usually ${duration(usual)}, `,
    moveLink(game, move, `at most ${duration(longest)}`),
  ]);
  const parts = [
    ...drawFacts(player, id, tables),
    ...section("Renamed after a result", renamings),
    ...section("Thinking time", times),
  ];
  return parts.length > 0 && panel(shownName(id, player.name), parts);
}

/** @type {(title: string, items: Child[]) => HTMLElement[]} */
const section = (title, items) => (items.length ? [h("h3", null, title), list("ul", items)] : []);

/**
 * Each fact is told once: under its player, or under its table if it has none.
 * @param {Schemas["PlayerAudit"] | Schemas["TableAudit"]} facts
 * @param {string | null} player
 * @param {Tables} tables
 */
const drawFacts = (facts, player, tables) =>
  KINDS.flatMap(([kind, title]) => {
    const own = (facts[kind] ?? []).filter((fact) => fact.player === player);
    if (kind === "turns_given_up" && own.length > MOST_TOLD) return section(title, drawMoves(own, tables));
    const items = own.map(({ game, move, story, in_force }) => [
      moveLink(game, move, player ? `${placeOf(tables.get(game))}, move ${move}` : `Move ${move}`),
      `: ${story} `,
      !in_force && badge(kind === "rulings" ? "superseded" : "taken back"),
    ]);
    return section(title, items);
  });

/** @type {(facts: Schemas["AuditFact"][], tables: Tables) => Child[]} */
const drawMoves = (facts, tables) =>
  [...new Set(facts.map(({ game }) => game))].map((id) => [
    `${placeOf(tables.get(id))}, at move `,
    facts
      .filter(({ game }) => game === id)
      .map(({ move }, place) => [place > 0 && ", ", moveLink(id, move, String(move))]),
  ]);
