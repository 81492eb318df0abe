// The judge's desk, which prints as a report.
/** @import { Visit } from "../lib/types.js" */
import { panel } from "../components/basics.js";
import { amending } from "../components/desk/amending.js";
import { Desk } from "../components/desk/desk.js";
import { inspector } from "../components/desk/inspector.js";
import { drawReport } from "../components/desk/report.js";
import { ruling } from "../components/desk/ruling.js";
import { summary } from "../components/desk/summary.js";
import { concluding, deskName, gameHeading } from "../components/game-panels.js";
import { rulesetDetail } from "../lib/api.js";
import { h, show } from "../lib/dom.js";
import { reachGame } from "../lib/reach.js";
import { judges, officiates } from "../lib/roles.js";
import { watchGame } from "../lib/streams.js";

/** @param {Visit} visit */
export async function judgeView({ page, id, query, signal }) {
  const [client, game] = await reachGame(id);
  const opening = Desk.open(client, Number(query.get("move")));
  const [{ rules }, desk] = await Promise.all([rulesetDetail(game.ruleset, game.ruleset_version), opening]);
  const inspecting = panel("A move, before and after", await inspector(desk));
  const forms = [
    judges(game.you) && ruling(desk, rules),
    officiates(game.you) &&
      h(
        "div",
        null,
        amending(desk),
        concluding(
          client,
          game,
          () => desk.version,
          () => desk.refresh(),
        ),
      ),
  ];
  const report = desk.part(() => drawReport(desk.game, desk.audit, desk.frames));
  const tools = h("div.screen", null, inspecting, h("div.columns", null, forms));
  show(page, gameHeading(game, deskName(game)), summary(desk), tools, report);
  watchGame(client, { signal, after: desk.version }, async (entries) => {
    if (entries.some((entry) => entry.seq > desk.version)) await desk.refresh();
  });
}
