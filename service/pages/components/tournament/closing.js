// Calling time on a round, and cancelling one. Each first says what it would do to the tables.
/** @import { Schemas } from "../../lib/types.js" */
/** @import { Office } from "./rounds.js" */
import { isCooperative } from "../../lib/api.js";
import { h, show } from "../../lib/dom.js";
import { expected } from "../../lib/errors.js";
import { field, form } from "../forms.js";
import { notify } from "../notice.js";
import { caution, inWords, openDialog, seatingHasChanged, tableNumbers } from "./dialog.js";

/** @type {(table: Schemas["RoundTable"]) => boolean} */
export const hasMoved = ({ summary, moves }) => summary?.status === "finished" || moves !== 0;

/** @type {(office: Office, n: number) => Schemas["RoundTable"][]} */
const tablesOf = ({ tournament }, n) => tournament.rounds.find(({ round }) => round === n)?.tables ?? [];

/**
 * The round's unfinished tables, and those of them that have extra time left.
 * @param {Office} office
 * @param {number} n
 */
async function stillPlaying(office, n) {
  await office.refresh();
  const { seconds_left, extra } = await office.client.get("/clock");
  const playing = tablesOf(office, n).filter(({ summary }) => summary?.status !== "finished");
  return { playing, spared: playing.filter(({ table }) => extra[table] && (seconds_left ?? 0) + extra[table] > 0) };
}

/** @type {(round: Awaited<ReturnType<typeof stillPlaying>>, sparing: boolean) => Schemas["RoundTable"][]} */
const ending = ({ playing, spared }, sparing) => playing.filter((table) => !(sparing && spared.includes(table)));

/**
 * @param {Schemas["RoundTable"][]} tables
 * @param {boolean} cooperative
 */
function drawEnding(tables, cooperative) {
  const [begun, empty] = [tables.filter(hasMoved), tables.filter((table) => !hasMoved(table))];
  const how = cooperative ? "and a table that has not won by now loses" : "with the scores as they stand";
  const waiting = tables.filter(({ summary }) => summary?.held || summary?.disputes);
  return [
    begun.length > 0 && h("p", null, `Play ends at ${tableNumbers(begun)}, ${how}.`),
    empty.length > 0 &&
      caution(
        `Nothing was entered at ${tableNumbers(empty)}. `,
        `Those still playing there would ${cooperative ? "lose" : "end level, but for any penalty"}. `,
        "If you have the result, go back and enter it first.",
      ),
    waiting.length > 0 && caution(`A judge's decision is awaited at ${tableNumbers(waiting)}. Play ends there too.`),
  ];
}

/**
 * @param {Office} office
 * @param {number} n
 */
export async function callTime(office, n) {
  const { playing, spared } = await stillPlaying(office, n);
  const cooperative = await isCooperative(office.tournament.ruleset);
  const about = h("div");
  const everywhere = h("input", { type: "checkbox", required: spared.length === playing.length, onchange: draw });
  const fields = spared.length > 0 && h("label.tick", null, everywhere, `End ${tableNumbers(spared)} now as well`);
  const asking = form(fields, spared.length ? "Call time" : "End the round", async () => {
    const sparing = spared.length > 0 && !everywhere.checked;
    // While the question is up, extra time can run out or the seats change. No game may end that it did not name.
    const named = ending({ playing, spared }, sparing).map(({ game }) => game);
    if (ending(await stillPlaying(office, n), sparing).some(({ game }) => !named.includes(game))) {
      close();
      await callTime(office, n);
      return notify("Nothing was done, because the tables have changed. Read this again first.");
    }
    await office.client.post("/rounds/{n}/close", { time: true, end_extra_time: everywhere.checked }, { path: { n } });
    await office.refresh();
    close();
  });
  function draw() {
    const sparing = spared.length > 0 && !everywhere.checked;
    show(
      about,
      !playing.length && h("p", null, "Every table has its result."),
      drawEnding(ending({ playing, spared }, sparing), cooperative),
      sparing && h("p", null, `Play goes on at ${tableNumbers(spared)}, with extra time left. The round stays open.`),
    );
  }
  draw();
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
  /** @param {string[]} texts */
  function warn(...texts) {
    const agreement = h("input", { type: "checkbox", name: "discard", required: true });
    show(
      warning,
      texts.map((text) => caution(text)),
      h("label.tick", null, agreement, "Discard them"),
    );
  }
  const moved = tablesOf(office, n).filter(hasMoved);
  const losses = tablesOf(office, n)
    .filter(({ on_record }) => on_record.length)
    .map(({ table, on_record }) => `Table ${table} has ${inWords(on_record)}, which will be lost.`);
  if (moved.length)
    losses.unshift(`Moves or results were entered at ${tableNumbers(moved)}. They will no longer count.`);
  if (losses.length) warn(...losses);
  const fields = [field("Reason", "reason", { required: true }), warning];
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
