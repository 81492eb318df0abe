// The front page of a published site: standings, rounds, games, and the files that they come from.
/** @import { IndexContent, ListedGame, ListedLeague, ListedRound, ListedTournament } from "./content.js" */
import { badge, grid, heading, panel } from "../components/basics.js";
import { endingOf } from "../components/summary.js";
import { drawRanks } from "../components/tournament/ranks.js";
import { h, show } from "../lib/dom.js";
import { nameOf } from "../lib/move-words.js";
import { content, main } from "./page.js";

/** @type {IndexContent} */
const { title, leagues, tournaments, games } = await content();

/** @type {(text: string, file: string) => HTMLElement} */
const download = (text, file) => h("a", { href: file, download: "" }, text);

/** @type {(text: string, game: ListedGame) => import("../lib/elements.js").Child[]} */
const cells = (text, { page, summary }) => [
  h("a", { href: page }, text),
  summary.seats.map((seat) =>
    h(
      "span.entrant",
      null,
      nameOf(summary, seat),
      summary.winners.includes(seat) && " ★",
      h("b", null, ` ${summary.scores[seat]}`),
    ),
  ),
  [
    summary.status === "finished" ? badge(endingOf(summary.reason)) : badge("unfinished", "warn"),
    summary.disputes > 0 && badge("disputed", "warn"),
  ],
];

const HEADERS = ["Replay", "Players, in playing order", "Status"];

/** @param {ListedRound} round */
function drawRound({ round, top, closed, tables, byes }) {
  const name = `Round ${round}${top ? `, the best ${top}` : ""}${closed ? "" : " (still open)"}`;
  const rows = tables.map((game, place) => cells(`Table ${place + 1}`, game));
  return panel(name, grid(name, HEADERS, rows), byes.length > 0 && h("p", null, `Bye: ${byes.join(", ")}`));
}

/** @param {ListedTournament} tournament */
function drawTournament({ name, standings, rounds, retired, file }) {
  const rows = retired.map((game) =>
    cells(`Round ${game.summary.seating?.round}, table ${game.summary.seating?.table}`, game),
  );
  return [
    panel(
      name === title ? "Standings" : `${name}: standings`,
      drawRanks(standings, rounds),
      h("p", null, download("The tournament's archive", file), " has every game's record."),
    ),
    rounds.map(drawRound),
    rows.length > 0 && panel("Cancelled or replaced", grid("Cancelled or replaced", HEADERS, rows)),
  ];
}

/** @param {ListedLeague} league */
function drawLeague({ name, standings }) {
  const rows = standings.map((row) =>
    [row.rank, row.name, row.games, row.points, row.rating?.toFixed(1) ?? "–"].map(String),
  );
  return panel(name, grid(name, ["Rank", "Name", "Games", "Points", "Rating"], rows));
}

function drawGames() {
  const rows = games.map((game) => [...cells(game.summary.title || game.ruleset, game), download("Record", game.file)]);
  return panel(tournaments.length ? "Other games" : "Replays", grid("Games", [...HEADERS, "File"], rows));
}

const checking = panel(
  "Check it yourself",
  h(
    "p",
    null,
    "The replays were made from the files linked above. Save one, and ",
    h("code", null, "tablescribe verify FILE"),
    " plays its games through by the rules, with no network.",
  ),
);
show(
  main,
  h(
    "div.published",
    null,
    heading(title),
    leagues.map(drawLeague),
    tournaments.map(drawTournament),
    games.length > 0 && drawGames(),
    tournaments.length + games.length > 0 && checking,
  ),
);
