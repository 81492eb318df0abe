// The players' page: find your name, and see your table, rank and games. It changes nothing.
/** @import { Schemas, Tournament, Visit } from "../lib/types.js" */
import { badge, button, buttons, grid, heading, panel } from "../components/basics.js";
import { drawClock } from "../components/clock.js";
import { field } from "../components/forms.js";
import { drawReceipts, drawWarning, showNotice } from "../components/receipts.js";
import { endingOf } from "../components/summary.js";
import { playerNames, roundName } from "../components/tournament/heading.js";
import { staleBanner } from "../components/unreachable.js";
import { Client } from "../lib/api.js";
import { h, show } from "../lib/dom.js";
import { expected } from "../lib/errors.js";
import { keepReceipt, keptGames } from "../lib/kept-receipts.js";
import { shownName } from "../lib/move-words.js";
import { reachTournament } from "../lib/reach.js";
import { followTournament } from "../lib/sources.js";
import { store, stored } from "../lib/storage.js";

/** A room full of phones that each followed every move would slow the tables down. */
const READ_EVERY = 10_000;
const MOST_MATCHES = 12;
/** The first stands in until the game's sheet has been read. */
const FORFEITS = { played: "Forfeited", "no-show": "No-show", withdrawn: "Withdrawn", disqualified: "Disqualified" };

/** @typedef {Map<string, Schemas["ResultSheet"]>} Sheets */

/** @param {Visit} visit */
export async function playerView({ page, id, signal }) {
  const reached = await reachTournament(id);
  const [client] = reached;
  const live = await followTournament(reached, signal, () => client.get("/standings"), { every: READ_EVERY });
  let typed = "";
  /** The ids of the players whom the server found for what is typed. @type {Set<string> | null} */
  let found = null;
  /** By game, for those that the player has forfeited: a summary does not say how. @type {Sheets} */
  let sheets = new Map();
  const [matches, own, warning] = [h("div"), h("div"), h("div")];
  const name = field("Your name", "name", {
    type: "search",
    autocomplete: "off",
    maxlength: 80,
    oninput(event) {
      typed = event.currentTarget.value;
      void find();
    },
  });
  const search = panel("Find your table", name, matches);

  /** The server folds names, so that they are found here just as in the list of games. */
  async function find() {
    const asked = typed;
    try {
      const answer = asked.trim() ? await client.get("/players", { query: { name: asked } }) : null;
      if (asked !== typed) return;
      found = answer && new Set(answer.players.map((player) => player.id));
      draw();
    } catch (error) {
      if (asked === typed) show(matches, h("p", { role: "alert" }, `The search failed: ${expected(error).message}`));
    }
  }
  /** @param {string} player */
  function choose(player) {
    store(`player ${id}`, player);
    draw();
    void readOwnGames();
  }
  const readOwnGames = () => Promise.all([readSheets(), keepReceipts()]).catch(expected);
  async function readSheets() {
    const lost = ownGames(live.value.tournament, stored(`player ${id}`) ?? "").filter(({ forfeited }) => forfeited);
    const read = lost.map(async ({ game }) => {
      const sheet = await new Client(client.token, "/v1/games/{id}", game).get("/result");
      return /** @type {const} */ ([game, sheet]);
    });
    sheets = new Map(await Promise.all(read));
    if (lost.length) draw();
  }
  /** How each log stood when its receipt was last read. @type {Map<string, string>} */
  const receipted = new Map();
  async function keepReceipts() {
    const { tournament } = live.value;
    const tables = tournament.rounds.flatMap(({ tables }) => tables);
    const games = receiptGames(tournament, stored(`player ${id}`) ?? "").map(({ game, round }) => {
      const summary = tables.find((table) => table.game === game)?.summary;
      const [log, place] = [new Client(client.token, "/v1/games/{id}", game), { tournament: id, round }];
      return { log, place, version: summary?.version ?? 0, state: JSON.stringify(summary ?? tournament.hash) };
    });
    const due = [{ log: client, place: null, version: tournament.version, state: tournament.hash }, ...games].filter(
      ({ log, state }) => receipted.get(log.id) !== state,
    );
    for (const { log, place, version, state } of due) {
      const reached = await keepReceipt(log, [], place).catch(expected);
      // A viewer who is kept behind gets an earlier one, or none, and asks again.
      if (typeof reached === "number" && reached >= version) receipted.set(log.id, state);
    }
    if (due.length) draw();
  }
  function draw() {
    const { tournament, standings } = live.value;
    const chosen = stored(`player ${id}`);
    const me = tournament.players.find((player) => player.id === chosen);
    showNotice(warning, drawWarning(receiptLogs(tournament, chosen ?? "")));
    search.hidden = me !== undefined;
    show(matches, !me && drawMatches(tournament, found, choose));
    show(
      own,
      me && [
        drawPlayer(tournament, standings, sheets, me),
        panel("Your receipts", drawReceipts(receiptLogs(tournament, me.id))),
        buttons(button("Find another name", () => choose(""))),
      ],
    );
  }
  live.follow(async () => {
    await (typed && !search.hidden ? find() : draw());
    await readOwnGames();
  });
  live.followConnection(() => {
    // The server may come back from a backup, or without the tournament.
    if (live.failure) receipted.clear();
    if (live.failure?.status === 404) void keepReceipts();
  });
  draw();
  void readOwnGames();
  const all = h("p", null, h("a", { href: `#/tournaments/${id}/board` }, "All tables and standings"));
  const ownTable = () =>
    live.value.tournament.rounds.at(-1)?.tables.find(({ seats }) => seats.includes(stored(`player ${id}`) ?? ""))
      ?.table;
  show(
    page,
    live.part(({ tournament }) => heading(tournament.name)),
    h(
      "div.own-day",
      null,
      warning,
      staleBanner(live),
      drawClock(client, signal, { along: live, ownTable }),
      search,
      own,
      all,
    ),
  );
}

/**
 * Those that this viewer may see.
 * @param {Tournament} tournament
 * @param {string} me
 */
const ownGames = ({ rounds }, me) =>
  rounds.flatMap(({ round, tables }) =>
    tables.flatMap(({ game, seats, summary }) =>
      summary && seats.includes(me) ? [{ round, game, forfeited: summary.forfeited?.includes(me) }] : [],
    ),
  );

/**
 * The player's games, and any other that this browser has a receipt for: the host may have dropped it.
 * @param {Tournament} tournament
 * @param {string} me
 */
function receiptGames(tournament, me) {
  const games = [...keptGames(tournament.id), ...ownGames(tournament, me)];
  return [...new Map(games.map((one) => [one.game, one])).values()].toSorted((one, other) => one.round - other.round);
}

/** @type {(tournament: Tournament, me: string) => [string, string][]} */
function receiptLogs(tournament, me) {
  /** @type {[string, string][]} */
  const games = receiptGames(tournament, me).map(({ round, game }) => [game, `round ${round}`]);
  return [...games, [tournament.id, "the tournament"]];
}

/** @type {(tournament: Tournament, ids: Set<string> | null, choose: (player: string) => void) => HTMLElement} */
function drawMatches({ players }, ids, choose) {
  const found = players.filter(({ id }) => !ids || ids.has(id));
  if (!found.length) return h("p", null, "Nobody of that name is entered. Try a part of it, or ask the organiser.");
  const offered = found.slice(0, MOST_MATCHES).map(({ id, name }) => button(shownName(id, name), () => choose(id)));
  const more = found.length - offered.length;
  return h("div", null, buttons(offered), more > 0 && h("p.quiet", null, `${more} more. Type more of your name.`));
}

/**
 * @param {Tournament} tournament
 * @param {Schemas["Standing"][]} standings
 * @param {Sheets} sheets
 * @param {Schemas["Player"]} me
 */
function drawPlayer(tournament, standings, sheets, me) {
  const row = standings.find(({ player }) => player === me.id);
  const round = tournament.rounds.at(-1);
  const rank = round && row && h("p", null, `Rank ${row.rank} of ${standings.length} · Points: ${row.points}`);
  const now = round ? drawSeat(tournament, round, me.id) : h("p", null, "The first round is not paired yet.");
  const games = tournament.rounds.flatMap((one) => gameRows(tournament, one, sheets, me.id));
  return [
    panel(shownName(me.id, me.name), me.dropped && badge("dropped"), now, rank),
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
 * @param {Sheets} sheets
 * @param {string} me
 */
function gameRows(tournament, { round, tables, byes }, sheets, me) {
  if (byes.includes(me)) return [[`Round ${round}`, "", "Bye"]];
  return tables
    .filter(({ seats }) => seats.includes(me))
    .map(({ game, seats, summary }) => [
      summary ? h("a", { href: `#/games/${game}` }, `Round ${round}`) : `Round ${round}`,
      others(tournament, seats, me),
      summary?.status === "finished" ? resultOf(summary, sheets.get(game), me) : "Playing",
    ]);
}

/** @type {(summary: Schemas["Summary"], sheet: Schemas["ResultSheet"] | undefined, me: string) => string} */
function resultOf({ winners, places, scores, reason, forfeited }, sheet, me) {
  if (forfeited?.includes(me)) return FORFEITS[sheet?.seats[me]?.status ?? "played"];
  if (!places[me]) return `Ended: ${endingOf(reason)}`;
  const placed = winners.length ? `Place ${places[me]}` : "No winner";
  const won = winners.length > 1 && winners.length === Object.keys(places).length ? "Joint first" : "Won";
  return `${winners.includes(me) ? won : placed}, score ${scores[me]}`;
}
