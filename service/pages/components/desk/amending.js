// The form that amends the move in hand, with a preview.
/** @import { Option } from "../../lib/elements.js" */
/** @import { Schemas } from "../../lib/types.js" */
/** @import { Values } from "../forms.js" */
/** @import { Desk } from "./desk.js" */
import { h, show } from "../../lib/dom.js";
import { last } from "../../lib/values.js";
import { panel } from "../basics.js";
import { choice, field, form, picked } from "../forms.js";
import { drawTable } from "../table/table.js";

/** @typedef {Pick<Schemas["NewAmendment"], "replace" | "insert_after" | "delete" | "text">} Correction */

/** @type {Option<Exclude<keyof Correction, "text">>[]} */
export const HOWS = [
  ["replace", "Replace it"],
  ["insert_after", "Insert a move after it"],
  ["delete", "Delete it"],
];

/**
 * @param {number} move
 * @param {Values} values
 * @returns {Correction}
 */
export function correction(move, values) {
  const how = picked(HOWS, values.how);
  return { [how]: move, text: how === "delete" ? null : values.text };
}

/** @param {Desk} desk */
export function amending(desk) {
  const previewed = h("div", { "aria-live": "polite" });
  const fields = [
    choice("How", "how", HOWS),
    field("The move as it should be", "text"),
    field("Reason", "reason", { required: true }),
  ];
  const amend = form(fields, ["Preview", "Amend"], async (values, pressed) => {
    show(previewed);
    const answer = await desk.client.post(
      "/amendments",
      { ...correction(desk.move, values), reason: values.reason },
      { query: { dry_run: pressed === "Preview" } },
    );
    if ("complete" in answer) show(previewed, drawPreview(desk, answer));
    else await desk.refresh();
  });
  return panel("Amend this move", amend, previewed);
}

/**
 * @param {Desk} desk
 * @param {Schemas["Preview"]} preview
 */
function drawPreview({ game, frames }, { complete, moves, state }) {
  const outcome = complete
    ? `It holds, with ${moves.length} moves judged again. The game would then stand so:`
    : `It holds for ${moves.length} moves. The preview stops there, at a card that is still sealed.`;
  const table = state && h("div.board", null, drawTable(game, state, { before: last(frames).state, level: "h3" }));
  return [h("p", null, outcome), table];
}
