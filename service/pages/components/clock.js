// A round's clock. It counts by the browser's monotonic timer, so a phone whose own clock is wrong shows it rightly.
/** @import { GameClient, TournamentClient } from "../lib/types.js" */
import { h } from "../lib/dom.js";
import { expected } from "../lib/errors.js";
import { news, poll } from "../lib/streams.js";

/** A console follows only its game's stream, which says nothing of the clock. */
const READ_EVERY = 5000;

/** @param {number} seconds */
const digits = (seconds) => `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;

/**
 * Hidden while the round has no clock. A game's clock has its table's extra time in it.
 * @param {TournamentClient | GameClient} client
 * @param {AbortSignal} signal
 * @param {() => number | undefined} [ownTable] for a player's page, which counts that table's extra time and no other's
 */
export function drawClock(client, signal, ownTable) {
  const [time, remark] = [h("b"), h("span")];
  const element = h("p.clock", { role: "timer", hidden: true }, time, " ", remark);
  let tick = () => {};
  async function read() {
    const clock = await /** @type {TournamentClient} */ (client).get("/clock", { signal });
    const readAt = performance.now();
    tick = () => {
      element.hidden = clock.seconds_left == null;
      const extra = clock.extra[ownTable?.() ?? ""] ?? 0;
      const left = Math.ceil(
        (clock.seconds_left ?? 0) + extra - (clock.running ? (performance.now() - readAt) / 1000 : 0),
      );
      const more = Object.entries(client.base === "/v1/games/{id}" || ownTable?.() ? {} : clock.extra).map(
        ([table, seconds]) => `table ${table} has ${digits(seconds)} extra`,
      );
      time.textContent = left < 0 ? `+${digits(-left)}` : digits(left);
      remark.textContent = [left < 0 ? "over time" : "left", ...(clock.running ? [] : ["stopped"]), ...more].join(
        " · ",
      );
      element.classList.toggle("over", left <= 0);
    };
    tick();
  }
  // Out of reach of the server, it counts on from the last reading.
  const again = () => read().catch(expected);
  poll(250, signal, () => tick());
  news.addEventListener("tournament", again, { signal });
  poll(READ_EVERY, signal, again);
  again();
  return element;
}
