// The move in hand: the table before and after it, and what else was legal.
/** @import { Option } from "../../lib/elements.js" */
/** @import { Game, Schemas } from "../../lib/types.js" */
/** @import { Desk } from "./desk.js" */
import { h, show } from "../../lib/dom.js";
import { ruleLink } from "../basics.js";
import { choice, field, form } from "../forms.js";
import { named } from "../seats.js";
import { drawTable } from "../table/table.js";

/** @param {Desk} desk */
export function inspector(desk) {
  const [picker, details] = [h("div"), h("div")];

  /** @param {string} [instead] another move, to be judged in this one's place */
  async function draw(instead) {
    show(picker, movePicker(desk));
    if (desk.move === 1) return show(details);
    const { move } = await desk.client.get("/audit", { query: { move: desk.move, instead } });
    const other = field("Would another move have been legal?", "text", { value: instead, required: true });
    show(
      details,
      move && drawMove(desk.game, move),
      form(other, "Check", ({ text }) => draw(text)),
      move?.instead && drawVerdict(desk.game, move.instead),
    );
  }

  desk.oninspect = draw;
  return [picker, details];
}

/** @param {Desk} desk */
function movePicker(desk) {
  const { game, frames, move } = desk;
  /** @type {Option<number>[]} */
  const listed = frames.map((frame) => [frame.seq, `${frame.seq}. ${named(game, frame.text) || "setup"}`]);
  if (!frames.some((frame) => frame.seq === move)) listed.push([move, `${move}. (no longer in force)`]);
  return choice("Move", "move", listed, move, (seq) => desk.inspect(Number(seq)));
}

/** @type {(game: Game, move: Schemas["MoveAudit"]) => HTMLElement[]} */
const drawMove = (game, { before, after, legal, story }) => [
  h("p", null, named(game, story)),
  h(
    "div.columns.compact",
    null,
    h("div", null, h("h3", null, "Before"), drawTable(game, before, { level: "h4" })),
    h("div", null, h("h3", null, "After"), drawTable(game, after, { before, level: "h4" })),
  ),
  h("details", null, h("summary", null, `${legal.length} moves were legal`), h("p", null, legal.join(" · "))),
];

/**
 * @param {Game} game
 * @param {Schemas["Alternative"]} alternative
 */
function drawVerdict(game, { legal, message, rule }) {
  const verdict = legal ? "Yes, it would have been legal." : [`No: ${message} `, rule && ruleLink(rule, game)];
  return h("p", { role: "status" }, verdict);
}
