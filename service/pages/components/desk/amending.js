// The form that corrects the record, with a preview.
/** @import { Schemas } from "../../lib/types.js" */
/** @import { Desk } from "./desk.js" */
import { h, show } from "../../lib/dom.js";
import { last } from "../../lib/values.js";
import { panel } from "../basics.js";
import { field, form } from "../forms.js";
import { notify } from "../notice.js";
import { drawTable } from "../table/table.js";
import { Decision } from "./decision.js";
import { editor } from "./edits.js";

/** @param {Desk} desk */
export function amending(desk) {
  const decision = new Decision(desk);
  const previewed = h("div.previewed", { "aria-live": "polite" });
  const { edits, element } = editor(desk, () => {
    decision.begin();
    clearIfStale();
  });
  // A preview is of these edits on this version, and of nothing else.
  const subject = () => JSON.stringify([desk.version, edits.items]);
  let shown = "";
  function clearIfStale() {
    if (shown !== subject()) show(previewed);
  }
  desk.follow(clearIfStale);

  async function preview() {
    const asked = subject();
    show(previewed);
    const answer = await desk.client.post(
      "/amendments",
      { edits: edits.items, reason: "preview" },
      { query: { dry_run: true } },
    );
    shown = asked;
    if ("complete" in answer && asked === subject()) show(previewed, drawPreview(desk, answer));
  }

  /**
   * @param {string} reason
   * @param {number} expected_version
   */
  const amend = async (reason, expected_version) =>
    /** @type {Schemas["Receipt"]} */ (
      await desk.client.post("/amendments", { edits: edits.items, reason, expected_version })
    );

  const filled = form([element, field("Reason", "reason")], ["Preview", "Amend"], ({ reason }, pressed) => {
    if (!edits.items.length) return notify("First say what to change: replace a move, delete it, or add one.");
    if (pressed === "Preview") return preview();
    if (!reason.trim()) return notify("Give a reason, for the report.");
    return decision.make(
      (version) => amend(reason, version),
      "The record is amended.",
      () => {
        filled.reset();
        edits.set([]);
      },
    );
  });
  const purpose = h("p.quiet", null, "For when the table was right and the record is wrong. Later moves are kept.");
  return panel("Amend the record", purpose, filled, decision.outcome, previewed);
}

/**
 * @param {Desk} desk
 * @param {Schemas["Preview"]} preview
 */
function drawPreview({ game, frames }, { complete, moves, state }) {
  const count = moves.length === 1 ? "1 move" : `${moves.length} moves`;
  const outcome = complete
    ? `It holds, with ${count} judged again. The game would then stand so:`
    : `It holds for ${count}. The preview stops there, at a card that is still sealed.`;
  const table = state && h("div.board", null, drawTable(game, state, { before: last(frames).state, level: "h3" }));
  return [h("p", null, outcome), table];
}
