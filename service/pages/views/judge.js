// The judge's desk, which prints as a report.
/** @import { Visit } from "../lib/types.js" */
import { panel } from "../components/basics.js";
import { amending } from "../components/desk/amending.js";
import { Desk } from "../components/desk/desk.js";
import { inspector } from "../components/desk/inspector.js";
import { drawReport } from "../components/desk/report.js";
import { ruling } from "../components/desk/ruling.js";
import { drawChecks, drawDisputes } from "../components/desk/summary.js";
import { concluding, deskName, gameHeading } from "../components/game-panels.js";
import { rulesetDetail } from "../lib/api.js";
import { h, show } from "../lib/dom.js";
import { reachGame } from "../lib/reach.js";
import { judges, officiates } from "../lib/roles.js";
import { watchGame } from "../lib/streams.js";

/** @param {Visit} visit */
export async function judgeView({ page, id, query, signal }) {
  const [client, game] = await reachGame(id);
  const [{ rules }, desk] = await Promise.all([rulesetDetail(game.ruleset, game.ruleset_version), Desk.open(client)]);
  const summary = desk.part(() => [drawChecks(desk), h("div.screen", null, drawDisputes(desk))]);
  const inspecting = panel("A move, before and after", inspector(desk));
  const forms = [
    judges(game.you) && panel("Rule on this move", ruling(desk, rules)),
    officiates(game.you) &&
      h(
        "div",
        null,
        amending(desk),
        concluding(client, game, () => desk.refresh()),
      ),
  ];
  const report = desk.part(() => drawReport(desk.game, desk.audit));
  await desk.inspect(Number(query.get("move")));
  const tools = h("div.screen", null, inspecting, h("div.columns", null, forms));
  show(page, gameHeading(game, deskName(game)), summary, tools, report);
  watchGame(client, { signal, after: desk.audit.version }, async (entries) => {
    if (entries.some((entry) => !entry.action && entry.seq > desk.audit.version)) await desk.refresh();
  });
}
