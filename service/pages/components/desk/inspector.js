// The move in hand: the table before and after it, and what else was legal.
/** @import { Game, Schemas } from "../../lib/types.js" */
/** @import { Desk } from "./desk.js" */
import { h, show } from "../../lib/dom.js";
import { button, buttons, ruleLink } from "../basics.js";
import { drawRule } from "../rule.js";
import { named } from "../seats.js";
import { drawTable } from "../table/table.js";
import { menu } from "./menu.js";
import { pickMove } from "./edits.js";

/** @param {Desk} desk */
export async function inspector(desk) {
  const [details, verdict] = [h("div"), h("div", { role: "status" })];
  // An amendment gives the move another seq, and may change the table around it.
  const subject = () => `${desk.edition} ${desk.move} ${desk.frames[desk.place]?.seq}`;
  let shown = "";

  async function draw() {
    const asked = subject();
    if (asked === shown) return;
    shown = "";
    show(verdict);
    const audit = desk.move > 1 ? await desk.client.get("/audit", { query: { move: desk.move } }).catch(blank) : null;
    if (asked !== subject()) return;
    shown = asked;
    show(details, audit?.move && drawMove(desk.game, audit.move));
  }

  /**
   * The last move's tables must not pass for this one's.
   * @param {unknown} error
   * @returns {never}
   */
  function blank(error) {
    show(details);
    throw error;
  }

  const check = () =>
    pickMove(
      desk,
      `What else, in place of move ${desk.move}?`,
      { after: desk.frames[desk.place - 1], edits: [] },
      judge,
    );

  /**
   * @param {string} instead
   * @param {string} words
   */
  async function judge(instead, words) {
    const asked = desk.move;
    const { move } = await desk.client.get("/audit", { query: { move: asked, instead } });
    if (move?.instead && asked === desk.move) show(verdict, drawVerdict(desk.game, words, move.instead));
  }

  /** @type {(label: string, by: number) => HTMLElement} */
  const step = (label, by) =>
    button(label, () => void desk.inspect(desk.frames[desk.place + by].origin), {
      disabled: desk.place < 0 || !desk.frames[desk.place + by],
    });
  const tools = desk.part(() =>
    buttons(step("Earlier", -1), step("Later", 1), desk.place > 0 && button("What else was legal?", check)),
  );
  desk.follow(draw);
  await draw();
  return h("div.editor", null, moveMenu(desk, "Move"), tools, verdict, details);
}

/**
 * Chooses the move in hand.
 * @param {Desk} desk
 * @param {string} label
 */
export function moveMenu(desk, label) {
  return menu(
    desk,
    label,
    () => desk.moveOptions(desk.move),
    () => desk.move,
    (origin) => desk.inspect(origin),
  );
}

/** @type {(game: Game, move: Schemas["MoveAudit"]) => HTMLElement[]} */
const drawMove = (game, { before, after, story, broke }) => [
  h("p", null, story),
  ...broke.map(({ message, rule }) =>
    h(
      "div.caution",
      null,
      h("p", null, `This stood, although ${named(game, message ?? "")}. `, rule && ruleLink(rule, game)),
      rule && drawRule(rule),
    ),
  ),
  h(
    "div.columns.compact",
    null,
    h("div", null, h("h3", null, "Before"), drawTable(game, before, { level: "h4" })),
    h("div", null, h("h3", null, "After"), drawTable(game, after, { before, level: "h4" })),
  ),
  h("p.quiet", null, "These scores are by the rules alone, before any ruling's points."),
];

/**
 * @param {Game} game
 * @param {string} words
 * @param {Schemas["Alternative"]} alternative
 */
function drawVerdict(game, words, { legal, message, rule }) {
  const verdict = legal
    ? "would have been legal."
    : [`would not have been legal: ${named(game, message ?? "")}. `, rule && ruleLink(rule, game)];
  return h("div", null, h("p", null, `“${words}” `, verdict), rule && drawRule(rule));
}
