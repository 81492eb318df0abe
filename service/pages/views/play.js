// Playing and scribing, for a phone in one hand: tap the table, then the card that came up.
/** @import { Visit } from "../lib/types.js" */
import { drawClock } from "../components/clock.js";
import { Console } from "../components/console/console.js";
import { concluding, gameHeading, sharing } from "../components/game-panels.js";
import { gameReceipt } from "../components/receipts.js";
import { nextGame } from "../components/tournament/next-game.js";
import { h, show } from "../lib/dom.js";
import { LiveGame } from "../lib/live-game.js";
import { retold } from "../lib/move-words.js";
import { reachGame } from "../lib/reach.js";
import { stored } from "../lib/storage.js";
import { watchGame } from "../lib/streams.js";
import { last } from "../lib/values.js";

/** @param {Visit} visit */
export async function playView({ page, id, signal }) {
  const lastTable = stored("last table");
  const kept = lastTable?.game.id === id ? lastTable : undefined;
  const [client, game] = await reachGame(id, kept?.game);
  const live = new LiveGame(client, game, kept);
  const controls = new Console(live);
  await live.sync();
  if (game.seating) controls.dock.prepend(drawClock(client, signal), nextGame(live, game.seating, signal));
  const ending =
    live.scribing &&
    concluding(
      client,
      game,
      () => live.state.version,
      () => live.sync(),
    );
  const receipt = gameReceipt(client);
  if (live.online) void receipt.reach(live.state.version);
  live.onsigned = ({ before, after }) => void receipt.reach(live.state.version, [before, after]);
  const side = h("div.side", null, controls.dock, controls.lastMoves, ending, receipt.element, sharing(client, game));
  show(page, gameHeading(game, "Play"), h("div.split.playing", null, controls.board, side));
  controls.bringIntoView();
  retryWhileOffline(live, signal);
  follow(live, controls.told, kept?.state.version ?? Infinity, receipt.reach, signal);
}

/**
 * @param {LiveGame} live
 * @param {AbortSignal} signal
 */
function retryWhileOffline(live, signal) {
  const retry = () => !live.online && live.sync();
  const timer = setInterval(retry, 3000);
  addEventListener("online", retry, { signal });
  // The moves would survive a reload, but the page could not come back before the network does.
  addEventListener("beforeunload", (event) => !live.online && event.preventDefault(), { signal });
  signal.addEventListener("abort", () => clearInterval(timer));
}

/**
 * Tell each new entry, from the last one or from where this browser left off.
 * @param {LiveGame} live
 * @param {HTMLElement} told
 * @param {number} leftOff
 * @param {(version: number) => unknown} onentry
 * @param {AbortSignal} signal
 */
function follow(live, told, leftOff, onentry, signal) {
  const { version, head } = live.state;
  const after = Math.min(leftOff, head > 1 ? version - 1 : version);
  watchGame(live.client, { signal, after, include: "story", onbreak: () => live.sync() }, async (entries) => {
    told.textContent = retold(live.game, last(entries).story ?? "");
    const { seq } = last(entries);
    if (seq > live.state.version) await live.sync(seq);
    onentry(seq);
  });
}
