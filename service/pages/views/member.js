// A member's page: their games, results, rating, accuracy and opponents.
/** @import { Schemas, Visit } from "../lib/types.js" */
import { badge, grid, panel } from "../components/basics.js";
import { accuracyPanels } from "../components/club/accuracy.js";
import { memberChanges } from "../components/club/member-changes.js";
import { ratingChart } from "../components/club/rating-chart.js";
import { clubHeading, counted, ratingInWords, rulesetName, signInFirst } from "../components/club/words.js";
import { gameCard } from "../components/game-card.js";
import { staleBanner } from "../components/unreachable.js";
import { api, rulesets } from "../lib/api.js";
import { h, show } from "../lib/dom.js";
import { learnMember } from "../lib/key-names.js";
import { clubKey } from "../lib/reach.js";
import { Resource } from "../lib/resource.js";
import { scopeOf } from "../lib/tokens.js";

/** Somebody may be waiting for their turn. */
const READ_EVERY = 5000;

/** @param {Visit} visit */
export async function memberView({ page, id, signal }) {
  const client = api(clubKey(id));
  if (!client.token) return show(page, signInFirst("A member", "their own link or the admin key"));
  const admin = !scopeOf(client.token);
  const read = () => client.get("/members/{id}", { path: { id } });
  const [live, known] = await Promise.all([Resource.open(signal, { read, every: READ_EVERY }), rulesets()]);
  if (!admin) learnMember(client.token, live.value.name);

  /** @param {Schemas["MemberGame"]} listed */
  function drawGame({ game, awaited }) {
    const card = gameCard(game, rulesetName(known, game.ruleset), []);
    const play = h(awaited ? "a.button.primary" : "a.button", { href: `#/games/${game.id}/play` }, "Play");
    if (game.status === "playing")
      card.append(h("div.buttons.turn", null, play, awaited && badge(admin ? "their turn" : "your turn", "warn")));
    return card;
  }

  /** @type {(title: string, games: Schemas["MemberGame"][]) => HTMLElement | false} */
  const drawGames = (title, games) =>
    games.length > 0 &&
    h("section", { "data-key": title }, h("h2", null, title), h("ul.games", null, games.map(drawGame)));

  /** @param {Schemas["MemberResults"]} results */
  function drawResults({ ruleset, games, wins, points, rating, ratings }) {
    const figures = [counted(games, "game"), counted(wins, "win"), counted(points, "point")].join(" · ");
    return panel(
      rulesetName(known, ruleset),
      h("p", null, figures, rating !== null && [" · rating ", h("b", null, ratingInWords(rating))]),
      ratings.length > 0 && ratingChart(ratings),
    );
  }

  /** @param {Schemas["MemberDetail"]} member */
  function drawOpponents({ id: own, head_to_head }) {
    const rows = head_to_head.map(({ member, name, games, wins, draws, losses }) => [
      admin ? h("a", { href: `#/members/${member}` }, name) : name,
      h("a", { href: `#/?member=${own},${member}`, "aria-label": `${counted(games, "game")} with ${name}` }, games),
      wins,
      draws,
      losses,
    ]);
    const headers = ["Against", "Games", "Ahead", "Level", "Behind"];
    return rows.length > 0 && panel("Head to head", grid("Head to head", headers, rows));
  }

  /** @type {(member: Schemas["MemberDetail"], status: string) => Schemas["MemberGame"][]} */
  const gamesOf = (member, status) => member.games.filter(({ game }) => game.status === status);

  /** @param {Schemas["MemberDetail"]} member */
  function drawStanding(member) {
    const charts = member.results.map(drawResults);
    return [
      drawGames("In play", gamesOf(member, "playing")),
      h("div.columns", null, charts.length > 0 && h("div", null, charts), drawOpponents(member)),
    ];
  }

  /** @param {Schemas["MemberDetail"]} member */
  const drawLatest = (member) => [
    drawGames("Latest results", gamesOf(member, "finished")),
    member.games.length
      ? h("p", null, h("a", { href: `#/?member=${member.id}` }, "Search all these games"))
      : h("p.quiet", null, "No games yet."),
  ];

  show(
    page,
    live.part(({ name }) => clubHeading(name, client.token, admin ? "" : "My page")),
    staleBanner(live),
    admin && memberChanges(client, live),
    live.part(drawStanding, "div.game-lists.club"),
    accuracyPanels(client, live, known, signal),
    live.part(drawLatest, "div.game-lists.club"),
  );
}
