// The standings on the Rounds page, now or after any round, and their export.
/** @import { Option } from "../../lib/elements.js" */
/** @import { Schemas } from "../../lib/types.js" */
/** @import { Office } from "./rounds.js" */
import { h, show } from "../../lib/dom.js";
import { button, buttons } from "../basics.js";
import { choice } from "../forms.js";
import { caution } from "./dialog.js";
import { drawRanks } from "./ranks.js";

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
    const ranks = drawRanks(found.standings, tournament.rounds.slice(0, round));
    show(body, when, exports, reopenedGames(found.reopened), ranks);
  }
  return { element, draw };
}
