// A round's clock. It counts by the browser's monotonic timer, so a phone whose own clock is wrong shows it rightly.
/** @import { GameClient, Tournament, TournamentClient } from "../lib/types.js" */
import { h } from "../lib/dom.js";
import { Resource } from "../lib/resource.js";
import { grouped } from "../lib/values.js";

/** @typedef {{ value: { tournament: Tournament }, follow(listener: () => unknown): void }} FollowedTournament */

/** A console follows only its game's stream, which says nothing of the clock. */
const READ_EVERY = 5000;

/** @param {number} seconds */
const digits = (seconds) => `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;

/**
 * Tables that were given the same are named together, so that all of them fit on a wall.
 * @param {Record<string, number>} extra
 */
const extraTime = (extra) =>
  grouped(Object.keys(extra), (table) => extra[table]).map(
    ([seconds, tables]) =>
      `${tables.length > 1 ? `tables ${tables.join(", ")} have` : `table ${tables[0]} has`} ${digits(seconds)} extra`,
  );

/**
 * Nobody closes the last round, so it is the results that tell when a round is over.
 * @param {Tournament | undefined} tournament
 */
const isOver = (tournament) =>
  tournament?.rounds.at(-1)?.tables.every(({ summary }) => summary?.status === "finished") ?? false;

/**
 * Hidden while the round has no clock, and once it is over. A game's clock has its table's extra time in it.
 * @param {TournamentClient | GameClient} client
 * @param {AbortSignal} signal
 * @param {object} [options]
 * @param {FollowedTournament} [options.along] with which it is read again
 * @param {() => number | undefined} [options.ownTable] for a player's page, which counts no other table's extra time
 */
export function drawClock(client, signal, { along, ownTable } = {}) {
  const [time, remark] = [h("b"), h("span")];
  const element = h("p.clock", { role: "timer", hidden: true }, time, " ", remark);
  async function read() {
    const clock = await /** @type {TournamentClient} */ (client).get("/clock", { signal });
    return { ...clock, readAt: performance.now() };
  }
  /** @type {Resource<Awaited<ReturnType<typeof read>> | null>} */
  const live = new Resource(signal, { read, along, every: READ_EVERY }, null);
  // Out of reach of the server, it counts on from the last reading.
  function tick() {
    const clock = live.value;
    element.hidden = clock?.seconds_left == null || isOver(along?.value.tournament);
    if (clock?.seconds_left == null) return;
    const passed = clock.running ? (performance.now() - clock.readAt) / 1000 : 0;
    const left = Math.ceil(clock.seconds_left + (clock.extra[ownTable?.() ?? ""] ?? 0) - passed);
    const more = extraTime(client.base === "/v1/games/{id}" || ownTable?.() ? {} : clock.extra);
    time.textContent = left < 0 ? `+${digits(-left)}` : digits(left);
    remark.textContent = [left < 0 ? "over time" : "left", ...(clock.running ? [] : ["stopped"]), ...more].join(" · ");
    element.style.setProperty("--digits", String(time.textContent.length));
    element.classList.toggle("over", left <= 0);
  }
  const timer = setInterval(tick, 250);
  signal.addEventListener("abort", () => clearInterval(timer));
  live.follow(tick);
  void live.wake();
  return element;
}
