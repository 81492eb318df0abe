// Playing and scribing, for a phone in one hand: tap the table, then the card that came up.
/** @import { Source } from "../lib/resource.js" */
/** @import { StreamFrame, Visit } from "../lib/types.js" */
import { drawClock } from "../components/clock.js";
import { Console } from "../components/console/console.js";
import { concluding, gameHeading, sharing } from "../components/game-panels.js";
import { gameReceipt } from "../components/receipts.js";
import { nextGame } from "../components/tournament/next-game.js";
import { staleBanner } from "../components/unreachable.js";
import { h, show } from "../lib/dom.js";
import { offline } from "../lib/errors.js";
import { keptTable } from "../lib/kept-tables.js";
import { LiveGame } from "../lib/live-game.js";
import { reachGame } from "../lib/reach.js";
import { Resource } from "../lib/resource.js";
import { become, continues } from "../lib/sources.js";
import { last } from "../lib/values.js";

/** @param {Visit} visit */
export async function playView({ page, id, signal }) {
  const kept = keptTable(id);
  const [client, game] = await reachGame(id, kept?.game);
  const live = new LiveGame(client, game, kept);
  const controls = new Console(live);
  await live.sync();
  const resource = new Resource(signal, sourceOf(live, controls.told), game);
  live.onconnection = () => void resource.wake();
  resource.followConnection(() => resource.dead && resource.failure && live.loseLink(resource.failure));
  if (!live.online) void resource.wake();
  if (game.seating) controls.dock.prepend(drawClock(client, signal), nextGame(live, game.seating, signal));
  const isOver = () => live.state.status === "finished";
  const ending = concluding(client, game, isOver, () => live.sync());
  const receipt = gameReceipt(client, game, resource, isOver);
  controls.dock.prepend(receipt.notice);
  if (live.online) void receipt.reach(live.state.version);
  live.onsigned = ({ before, after }) => void receipt.reach(live.state.version, [before, after]);
  const side = h(
    "div.side",
    null,
    controls.dock,
    controls.lastMoves,
    live.scribing && ending.element,
    sharing(client, game, resource, receipt.element),
  );
  const top = resource.part(() => gameHeading(game, "Play"));
  show(page, top, staleBanner(resource), h("div.split.playing", null, controls.board, side));
  controls.bringIntoView();
  resource.follow(() => void Promise.all([receipt.reach(live.state.version), ending.follow()]));
  // The moves would survive a reload, but the page could not come back before the network does.
  addEventListener("beforeunload", (event) => !live.online && !live.deadLink && event.preventDefault(), { signal });
}

/**
 * The console reads through its queue, and a move's answer brings the position with it: a tap is one request.
 * The last entry is told, unless it is the opening.
 * @param {LiveGame} live
 * @param {HTMLElement} told
 * @returns {Source<LiveGame["game"], StreamFrame>}
 */
function sourceOf(live, told) {
  const { client, game } = live;
  return {
    stream(signal) {
      const { version } = live.state;
      if (version === 1) told.textContent = "";
      const after = Math.max(1, version - 1);
      return client.stream("/stream", { query: { after, include: "story" }, signal });
    },
    hear(entries) {
      told.textContent = last(entries).story ?? "";
      return last(entries).seq > (game.version ?? 0);
    },
    async read({ gap, news }) {
      const heard = news.at(-1);
      if (gap) await live.syncAfresh();
      else if (heard && heard.seq > live.state.version) await live.sync(heard.seq);
      if (live.deadLink) throw live.deadLink;
      if (!live.online) offline();
      if (heard && !gap && news.every(({ kind }) => kind === "move") && live.state.status === game.status)
        return Object.assign(game, { version: heard.seq, hash: heard.hash });
      const now = await client.get("");
      const holds = continues(game, now, false) && (now.version ?? 0) <= live.state.version;
      become(game, now);
      if (!holds) await live.syncAfresh();
      return game;
    },
  };
}
