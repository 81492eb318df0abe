// The open round's clock, and a judge's hand on it.
/** @import { Option } from "../../lib/elements.js" */
/** @import { Schemas } from "../../lib/types.js" */
/** @import { FollowedTournament } from "../clock.js" */
/** @import { Office } from "./rounds.js" */
import { h, show } from "../../lib/dom.js";
import { judges } from "../../lib/roles.js";
import { button, buttons } from "../basics.js";
import { drawClock } from "../clock.js";
import { choice, field, form } from "../forms.js";
import { openDialog } from "./dialog.js";

/**
 * Gives the clock with its buttons, and what brings those up to date.
 * @param {Office} office
 * @param {FollowedTournament} along
 * @param {AbortSignal} signal
 */
export function timing(office, along, signal) {
  const controls = buttons();
  const element = h("div.buttons.timing", null, drawClock(office.client, signal, { along }), controls);
  async function draw() {
    const round = office.tournament.rounds.at(-1);
    if (!round || round.closed || !judges(office.tournament.you)) return show(controls);
    const { minutes, seconds_left, running } = await office.client.get("/clock");
    /** @param {Schemas["ClockChange"]} body */
    const change = async (body) => {
      await office.client.post("/rounds/{n}/clock", body, { path: { n: round.round } });
      await office.refresh();
    };
    // Each has a place of its own, so that a double click cannot undo itself.
    show(
      controls,
      seconds_left == null && button("Set a clock", () => setClock(round, change)),
      seconds_left != null && [
        button("Start the clock", () => change({ action: "start" }), { disabled: running }),
        button("Pause the clock", () => change({ action: "pause" }), { disabled: !running }),
        button("Reset the clock", () => resetClock(round, minutes, change), {
          disabled: !running && seconds_left === 60 * (minutes ?? 0),
        }),
        button("More time", () => giveTime(round, change)),
      ],
    );
  }
  return { element, draw };
}

/**
 * @param {Schemas["RoundDetail"]} round
 * @param {(body: Schemas["ClockChange"]) => Promise<void>} change
 */
function setClock({ round }, change) {
  const length = field("Minutes", "minutes", { type: "number", min: 1, required: true });
  const asking = form([length], "Set the clock", async ({ minutes }) => {
    await change({ action: "extend", minutes: Number(minutes) });
    close();
  });
  const close = openDialog(`A clock for round ${round}`, h("p.quiet", null, "It waits until you start it."), asking);
}

/**
 * @param {Schemas["RoundDetail"]} round
 * @param {number | null} minutes
 * @param {(body: Schemas["ClockChange"]) => Promise<void>} change
 */
function resetClock({ round }, minutes, change) {
  const asking = form([], "Reset", async () => {
    await change({ action: "reset" });
    close();
  });
  const about = h(
    "p",
    null,
    `It goes back to ${minutes}:00, and waits until you start it. Tables keep their extra time.`,
  );
  const close = openDialog(`Reset the clock of round ${round}`, about, asking);
}

/**
 * @param {Schemas["RoundDetail"]} round
 * @param {(body: Schemas["ClockChange"]) => Promise<void>} change
 */
function giveTime({ round, tables }, change) {
  /** @type {Option<string>[]} */
  const each = tables.map(({ table }) => [`${table}`, `Table ${table}`]);
  const fields = [
    choice("For", "table", [...each, ["", "Every table"]]),
    field("Minutes more", "minutes", { type: "number", value: 5, required: true }),
  ];
  const asking = form(fields, "Give the time", async ({ table, minutes }) => {
    await change({ action: "extend", minutes: Number(minutes), table: table ? Number(table) : null });
    close();
  });
  const close = openDialog(`More time in round ${round}`, h("p.quiet", null, "A minus sign takes time back."), asking);
}
