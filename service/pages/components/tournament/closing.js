// Calling time on a round, and cancelling one. Each first says what it would do to the tables.
/** @import { Schemas } from "../../lib/types.js" */
/** @import { Office } from "./rounds.js" */
import { h, show } from "../../lib/dom.js";
import { expected } from "../../lib/errors.js";
import { field, forGood, form } from "../forms.js";
import { caution, openDialog, seatingHasChanged, tableNumbers } from "./dialog.js";

/** @type {(table: Schemas["RoundTable"]) => boolean} */
export const hasMoved = ({ summary, moves }) => summary?.status === "finished" || moves !== 0;

/** @type {(office: Office, n: number) => Schemas["RoundTable"][]} */
const tablesOf = ({ tournament }, n) => tournament.rounds.find(({ round }) => round === n)?.tables ?? [];

/**
 * @param {Office} office
 * @param {number} n
 */
export async function callTime(office, n) {
  await office.refresh();
  const playing = tablesOf(office, n).filter(({ summary }) => summary?.status !== "finished");
  const [begun, empty] = [playing.filter(hasMoved), playing.filter((table) => !hasMoved(table))];
  const about = [
    !playing.length && h("p", null, "Every table has its result."),
    begun.length > 0 && h("p", null, `Play ends at ${tableNumbers(begun)}, with the scores as they stand.`),
    empty.length > 0 &&
      caution(
        `Nothing was entered at ${tableNumbers(empty)}. `,
        "The players there would all end level. If you have the result, go back and enter it first.",
      ),
  ];
  const asking = form([], "End the round", async () => {
    await office.client.post("/rounds/{n}/close", { time: true }, { path: { n } });
    await office.refresh();
    close();
  });
  const close = openDialog(`Time is up for round ${n}`, about, asking);
}

/**
 * @param {Office} office
 * @param {number} n
 */
export async function cancelRound(office, n) {
  await office.refresh();
  const expected_version = office.tournament.version;
  const warning = h("div.wide");
  /** @param {string} text */
  function warn(text) {
    const agreement = h("input", { type: "checkbox", name: "discard", required: true });
    show(warning, caution(text), h("label.tick", null, agreement, "Discard them"));
  }
  const moved = tablesOf(office, n).filter(hasMoved);
  if (moved.length) warn(`Moves or results were entered at ${tableNumbers(moved)}. They will no longer count.`);
  const fields = [field("Reason", "reason", { required: true }), forGood("The reason stays"), warning];
  const asking = form(fields, `Cancel round ${n}`, async ({ reason, discard }) => {
    const body = { reason, discard: Boolean(discard), expected_version };
    try {
      await office.client.post("/rounds/{n}/cancel", body, { path: { n } });
    } catch (error) {
      // The server also counts cards that were noted, and tables that have begun since the question was put.
      const { field, detail } = expected(error).problem;
      if (field === "discard") return warn(`Take care: ${detail}.`);
      seatingHasChanged(error);
    }
    await office.refresh();
    close();
  });
  const about = h("p", null, "Its points, byes and meetings will count for nothing, and you can pair it again.");
  const close = openDialog(`Take back round ${n}`, about, asking, "Keep the round");
}
