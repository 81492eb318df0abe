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
import { receiptCheck } from "../components/receipt-check.js";
import { deskWarning } from "../components/receipts.js";
import { staleBanner } from "../components/unreachable.js";
import { rulesetDetail } from "../lib/api.js";
import { h, show } from "../lib/dom.js";
import { reachGame } from "../lib/reach.js";
import { judges, officiates } from "../lib/roles.js";
import { mayWrite } from "../lib/tokens.js";

/** @param {Visit} visit */
export async function judgeView({ page, id, query, signal }) {
  const [client, game] = await reachGame(id);
  const opening = Desk.open([client, game], signal, Number(query.get("move")));
  // Of the two refusals, only the desk's names the package that is missing.
  if (game.needs) await opening;
  const [{ rules }, desk] = await Promise.all([rulesetDetail(game.ruleset, game.ruleset_version), opening]);
  const inspecting = panel("A move, before and after", await inspector(desk));
  const isOver = () => desk.game.status === "finished";
  const ending = concluding(client, game, isOver, () => desk.refresh());
  desk.follow(ending.follow);
  const forms = [
    judges(game.you) && ruling(desk, rules),
    officiates(game.you) && h("div", null, amending(desk), ending.element),
  ];
  const report = desk.part(() => drawReport(desk));
  const checking = mayWrite(client.token) && receiptCheck(client);
  const tools = h("div.screen", null, inspecting, h("div.columns", null, forms), checking);
  const top = desk.part(() => gameHeading(game, deskName(game)));
  show(
    page,
    top,
    deskWarning(client, desk.game, desk.resource),
    staleBanner(desk.resource),
    summary(desk),
    tools,
    report,
  );
}
