// The standings on the Rounds page, now or after any round, and their export.
/** @import { Option } from "../../lib/elements.js" */
/** @import { Schemas } from "../../lib/types.js" */
/** @import { Office } from "./rounds.js" */
import { h, show } from "../../lib/dom.js";
import { badge, button, buttons, grid } from "../basics.js";
import { choice } from "../forms.js";
import { caution } from "./dialog.js";

/** @type {(games: Schemas["Standings"]["reopened"]) => HTMLElement[]} */
export const reopenedGames = (games = []) =>
  games.map(({ round, table, game }) =>
    caution(
      h("a", { href: `#/games/${game}/judge` }, `Round ${round}, table ${table}`),
      " has been reopened. It gives no points until it has a result again.",
    ),
  );

/**
 * Gives the panel, and what brings it up to date.
 * @param {Office} office
 */
export function standings(office) {
  const body = h("div.ranking");
  /** @type {HTMLDetailsElement} */
  const element = h("details.panel", { ontoggle: draw }, h("summary", null, "Standings and their export"), body);
  let after = 0;
  let asked = 0;

  async function draw() {
    if (!element.open) return;
    const { client, tournament } = office;
    if (after > tournament.rounds.length) after = 0;
    const [round, turn] = [after || undefined, ++asked];
    const found = await client.get("/standings", { query: { round } });
    if (turn !== asked) return;
    /** @type {Option<number>[]} */
    const rounds = tournament.rounds.map(({ round }) => [round, `After round ${round}`]);
    const when = choice("Standings", "after", [[0, "Now"], ...rounds], after, (value) => {
      after = Number(value);
      return draw();
    });
    /** @param {"comma" | "semicolon"} delimiter */
    const download = (delimiter) =>
      client.download("/standings", { query: { format: "csv", round: after || undefined, delimiter } });
    const exports = buttons(
      button("CSV with commas", () => download("comma")),
      button("CSV with semicolons", () => download("semicolon")),
    );
    const headers = ["Rank", "Player", "Points", "Opp.", "Wins", "Score"];
    const finals =
      tournament.rounds.slice(0, round).some(({ top }) => top) &&
      h(
        "p.quiet",
        null,
        "Whoever got further in the finals ranks higher, and the last table's places outweigh points.",
      );
    show(body, when, exports, reopenedGames(found.reopened), grid("Ranks", headers, found.standings.map(row)), finals);
  }
  return { element, draw };
}

/** @param {Schemas["Standing"]} standing */
const row = ({ rank, name, player, dropped, points, opponents, wins, score }) => [
  rank,
  [name || player, dropped && [" ", badge("dropped")]],
  h("b", null, points),
  opponents,
  wins,
  score,
];
