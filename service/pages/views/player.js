// The players' page: find your name, and see your table, rank and games. It changes nothing.
/** @import { Schemas, Tournament, Visit } from "../lib/types.js" */
import { badge, button, buttons, grid, heading, panel } from "../components/basics.js";
import { drawClock } from "../components/clock.js";
import { field } from "../components/forms.js";
import { drawReceipts, keepReceipt } from "../components/receipts.js";
import { playerNames, roundName } from "../components/tournament/heading.js";
import { withStaleBanner } from "../components/unreachable.js";
import { Client } from "../lib/api.js";
import { h, show } from "../lib/dom.js";
import { expected } from "../lib/errors.js";
import { reachTournament } from "../lib/reach.js";
import { store, stored } from "../lib/storage.js";
import { poll } from "../lib/streams.js";

/** A room full of phones that each followed every move would slow the tables down. */
const READ_EVERY = 10_000;
const MOST_MATCHES = 12;

/** Without case, accents or apostrophes. @param {string} text */
const plain = (text) =>
  text
    .normalize("NFKD")
    .toLowerCase()
    .replaceAll("ł", "l")
    .replaceAll("ø", "o")
    .replace(/[^\p{L}\p{N}\s]/gu, "");

/** @param {Visit} visit */
export async function playerView({ page, id, signal }) {
  let [client, tournament] = await reachTournament(id);
  let { standings } = await client.get("/standings");
  let typed = "";
  const [matches, own] = [h("div"), h("div")];
  const name = field("Your name", "name", {
    type: "search",
    autocomplete: "off",
    oninput(event) {
      typed = event.currentTarget.value;
      draw();
    },
  });
  const search = panel("Find your table", name, matches);

  /** @param {string} player */
  function choose(player) {
    store(`player ${id}`, player);
    draw();
    void keepReceipts().catch(expected);
  }
  /** The version of each log when its receipt was last read. @type {Map<string, number>} */
  const receipted = new Map();
  async function keepReceipts() {
    const games = ownGames(tournament, stored(`player ${id}`) ?? "").map(({ game, version }) => ({
      log: new Client(client.token, "/v1/games/{id}", game),
      version,
    }));
    const due = [{ log: client, version: tournament.version }, ...games].filter(
      ({ log, version }) => receipted.get(log.id) !== version,
    );
    for (const { log, version = 0 } of due) {
      // A viewer who is kept behind gets an earlier one, and asks again.
      if ((await keepReceipt(log)) >= version) receipted.set(log.id, version);
    }
    if (due.length) draw();
  }
  function draw() {
    const chosen = stored(`player ${id}`);
    const me = tournament.players.find((player) => player.id === chosen);
    search.hidden = me !== undefined;
    show(matches, !me && drawMatches(tournament, typed, choose));
    show(
      own,
      me && [
        drawPlayer(tournament, standings, me),
        receiptsPanel(tournament, me.id),
        buttons(button("Find another name", () => choose(""))),
      ],
    );
  }
  const { banner, tryRefresh } = withStaleBanner(async () => {
    [tournament, { standings }] = await Promise.all([client.get(""), client.get("/standings")]);
    draw();
    await keepReceipts().catch(expected);
  });
  draw();
  void keepReceipts().catch(expected);
  const all = h("p", null, h("a", { href: `#/tournaments/${id}/board` }, "All tables and standings"));
  const ownTable = () =>
    tournament.rounds.at(-1)?.tables.find(({ seats }) => seats.includes(stored(`player ${id}`) ?? ""))?.table;
  show(
    page,
    heading(tournament.name),
    h("div.own-day", null, banner, drawClock(client, signal, ownTable), search, own, all),
  );
  poll(READ_EVERY, signal, () => tryRefresh().catch(expected));
}

/**
 * Those that this viewer may see.
 * @param {Tournament} tournament
 * @param {string} me
 */
const ownGames = ({ rounds }, me) =>
  rounds.flatMap(({ round, tables }) =>
    tables.flatMap(({ game, seats, summary }) =>
      summary && seats.includes(me) ? [{ round, game, version: summary.version }] : [],
    ),
  );

/** @type {(tournament: Tournament, me: string) => HTMLElement} */
function receiptsPanel(tournament, me) {
  /** @type {[string, string][]} */
  const games = ownGames(tournament, me).map(({ round, game }) => [game, `round ${round}`]);
  return panel("Your receipts", drawReceipts([...games, [tournament.id, "the tournament"]]));
}

/** @type {(tournament: Tournament, typed: string, choose: (player: string) => void) => HTMLElement} */
function drawMatches({ players }, typed, choose) {
  const words = plain(typed).split(/\s+/);
  const found = players.filter(({ id, name }) => words.every((word) => plain(name || id).includes(word)));
  if (!found.length) return h("p", null, "Nobody of that name is entered. Try a part of it, or ask the organiser.");
  const offered = found.slice(0, MOST_MATCHES).map(({ id, name }) => button(name || id, () => choose(id)));
  const more = found.length - offered.length;
  return h("div", null, buttons(offered), more > 0 && h("p.quiet", null, `${more} more. Type more of your name.`));
}

/** @type {(tournament: Tournament, standings: Schemas["Standing"][], me: Schemas["Player"]) => HTMLElement[]} */
function drawPlayer(tournament, standings, me) {
  const row = standings.find(({ player }) => player === me.id);
  const round = tournament.rounds.at(-1);
  const rank = round && row && h("p", null, `Rank ${row.rank} of ${standings.length} · Points: ${row.points}`);
  const now = round ? drawSeat(tournament, round, me.id) : h("p", null, "The first round is not paired yet.");
  const games = tournament.rounds.flatMap((one) => gameRows(tournament, one, me.id));
  return [
    panel(me.name || me.id, me.dropped && badge("dropped"), now, rank),
    panel("Your games", games.length ? grid("Your games", ["Game", "With", "Result"], games) : "None yet."),
  ];
}

/** @type {(tournament: Tournament, seats: string[], me: string) => string} */
const others = (tournament, seats, me) =>
  playerNames(
    tournament,
    seats.filter((seat) => seat !== me),
  );

/** @type {(tournament: Tournament, round: Schemas["RoundDetail"], me: string) => HTMLElement} */
function drawSeat(tournament, round, me) {
  const table = tournament.rounds.at(-1)?.tables.find(({ seats }) => seats.includes(me));
  const without = round.byes.includes(me) ? "You have a bye" : "You have no table";
  return h(
    "div",
    null,
    h("p.quiet", null, roundName(round), round.closed && " is over"),
    h("p.seat-now", null, table ? `Table ${table.table}` : without),
    table && table.seats.length > 1 && h("p", null, `With ${others(tournament, table.seats, me)}`),
  );
}

/**
 * @param {Tournament} tournament
 * @param {Schemas["RoundDetail"]} round
 * @param {string} me
 */
function gameRows(tournament, { round, tables, byes }, me) {
  if (byes.includes(me)) return [[`Round ${round}`, "", "Bye"]];
  return tables
    .filter(({ seats }) => seats.includes(me))
    .map(({ game, seats, summary }) => [
      summary ? h("a", { href: `#/games/${game}` }, `Round ${round}`) : `Round ${round}`,
      others(tournament, seats, me),
      summary?.status === "finished" ? resultOf(summary, me) : "Playing",
    ]);
}

/** @type {(summary: Schemas["Summary"], me: string) => string} */
function resultOf({ winners, places, scores, reason }, me) {
  if (!places[me]) return `Ended: ${reason}`;
  const placed = winners.length ? `Place ${places[me]}` : "No winner";
  const won = winners.length > 1 && winners.length === Object.keys(places).length ? "Joint first" : "Won";
  return `${winners.includes(me) ? won : placed}, score ${scores[me]}`;
}
