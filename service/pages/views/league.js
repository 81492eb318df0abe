// The league: the members by their points, for a game and a period.
/** @import { Schemas, Visit } from "../lib/types.js" */
import { button, buttons, grid, panel } from "../components/basics.js";
import { clubHeading, dayField, ratingInWords, rulesetName, signInFirst } from "../components/club/words.js";
import { choice } from "../components/forms.js";
import { valuesOf } from "../components/game-list.js";
import { rulesetOptions } from "../components/ruleset-fields.js";
import { staleBanner } from "../components/unreachable.js";
import { addressKeeper } from "../lib/address.js";
import { api, rulesets } from "../lib/api.js";
import { h, show } from "../lib/dom.js";
import { clubKey } from "../lib/reach.js";
import { Resource } from "../lib/resource.js";
import { scopeOf } from "../lib/tokens.js";

const POINTS =
  "A game gives 6 points times the share of opponents beaten, a tie counting half. A cooperative win gives 6. " +
  "Byes, void games, what-ifs and games with bots do not count.";

/** @param {Visit} visit */
export async function leagueView({ page, query, signal }) {
  const client = api(clubKey());
  if (!client.token) return show(page, signInFirst("League", "a member's own link or the admin key"));
  const [own, known, setAddress] = [scopeOf(client.token), await rulesets(), addressKeeper(signal)];
  /** @type {HTMLElement} */
  const filters = h(
    "div.filters",
    { oninput: () => (setAddress(valuesOf(filters)), live.wake()) },
    choice("Game", "ruleset", [["", "All games"], ...rulesetOptions(known)], query.get("ruleset")),
    dayField("From", "since", query.get("since")),
    dayField("To", "until", query.get("until")),
  );
  function wanted() {
    const { ruleset, since, until } = valuesOf(filters);
    return { ruleset, since, until };
  }
  let least = 0;

  async function read() {
    const league = await client.get("/league", { query: wanted() });
    while (league.next && league.standings.length <= least) {
      const { standings, next } = await client.get("/league", { query: { ...wanted(), offset: league.next } });
      Object.assign(league, { standings: [...league.standings, ...standings], next });
    }
    return league;
  }
  const live = await Resource.open(signal, { read });

  /** @param {Schemas["League"]} league */
  function draw({ standings, ruleset, rated, next }) {
    if (!standings.length) return h("p.quiet", null, "No member has a result here yet.");
    const rows = standings.map(({ rank, member, name, games, points, rating }) => [
      rank,
      !own || member === own ? h("a", { href: `#/members/${member}` }, name) : name,
      games,
      points,
      ...(rated ? [ratingInWords(rating)] : []),
    ]);
    const ratings = rated
      ? `A rating (${rulesetName(known, rated)}) starts at 0, and gains most from beating stronger players.`
      : !ruleset && "Choose a competitive game to see its ratings.";
    /** @param {"comma" | "semicolon"} delimiter */
    const download = (delimiter) => client.download("/league", { query: { ...wanted(), format: "csv", delimiter } });
    return [
      grid("League", ["Rank", "Name", "Games", "Points", ...(rated ? ["Rating"] : [])], rows),
      buttons(
        next !== null && button("More", () => ((least = standings.length), live.refresh())),
        button("CSV with commas", () => download("comma")),
        button("CSV with semicolons", () => download("semicolon")),
      ),
      h("p.quiet", null, POINTS, " ", ratings),
    ];
  }

  const table = h("div.club.narrow", null, filters, panel("", live.part(draw)));
  show(page, clubHeading("League", client.token), staleBanner(live), table);
}
