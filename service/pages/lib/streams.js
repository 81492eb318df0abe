// Following a game or a tournament as it goes on.
/** @import { GameClient, StreamFrame, TournamentClient } from "./types.js" */
import { expected, offline } from "./errors.js";
import { last, pause, present } from "./values.js";

/** The server sends a heartbeat every 15 s. `fetch` itself would wait for ever on a connection that has died. */
const SILENCE = 35_000;

/** Tells a page's other parts of a `tournament` that has changed, so that they need no stream of their own. */
export const news = new EventTarget();

/**
 * Call `read` every so many milliseconds while the tab is in sight, and as soon as it or the network comes back.
 * @param {number} every
 * @param {AbortSignal} signal
 * @param {() => unknown} read
 */
export function poll(every, signal, read) {
  if (signal.aborted) return;
  const inSight = () => document.hidden || read();
  const timer = setInterval(inSight, every);
  document.addEventListener("visibilitychange", inSight, { signal });
  addEventListener("online", inSight, { signal });
  signal.addEventListener("abort", () => clearInterval(timer));
}

/**
 * Hand each lot of a game's new entries to `take`, from after the version `after` until `signal` ends it.
 * `onbreak` is called each time that the stream fails or falls silent, before it is opened again.
 * @param {GameClient} client
 * @param {{ signal: AbortSignal, after?: number, include?: "story", onbreak?: () => unknown }} options
 * @param {(entries: StreamFrame[]) => unknown} take
 */
export function watchGame(client, { signal, after = 0, include, onbreak }, take) {
  return watch(
    (from, signal) => client.stream("/stream", from, { query: { include }, signal }),
    after,
    signal,
    take,
    onbreak,
  );
}

/**
 * Call `refresh` when the tournament's stream has news, but at most once a second; and now and then in any case.
 * @param {TournamentClient} client
 * @param {AbortSignal} signal
 * @param {() => Promise<void>} refresh
 */
export function keepCurrent(client, signal, refresh) {
  let stale = false;
  let reading = false;
  let ticks = 0;
  const timer = setInterval(async () => {
    if (reading || (!stale && ++ticks % 15)) return;
    if (stale) news.dispatchEvent(new Event("tournament"));
    [stale, reading] = [false, true];
    try {
      await refresh();
    } catch (error) {
      expected(error);
      stale = true;
    } finally {
      reading = false;
    }
  }, 1000);
  signal.addEventListener("abort", () => clearInterval(timer));
  watch(
    (from, signal) => client.stream("/stream", from, { signal }),
    0,
    signal,
    () => (stale = true),
    () => (stale = true),
  );
}

/**
 * Reconnects after a failure of the network or the server, unless it has refused for good.
 * @template Data
 * @param {(after: number, signal: AbortSignal) => Promise<ReadableStreamDefaultReader<string>>} connect
 * @param {number} after
 * @param {AbortSignal} signal
 * @param {(frames: Data[]) => unknown} take
 * @param {() => unknown} [onbreak]
 */
async function watch(connect, after, signal, take, onbreak) {
  while (!signal.aborted) {
    // A browser has six connections to a server for all its tabs, so one that is out of sight gives its own up.
    const turn = untilSightChanges(signal);
    if (document.hidden) {
      await new Promise((resolve) => turn.signal.addEventListener("abort", resolve));
      continue;
    }
    let interrupted;
    const watchdog = abortOnSilence(turn.signal);
    try {
      for await (const frames of framesOf(await connect(after, watchdog.signal), watchdog.heard)) {
        await take(frames.map(({ data }) => JSON.parse(data)));
        after = last(frames).id;
      }
    } catch (error) {
      if ([401, 403, 404].includes(expected(error).status)) return;
    } finally {
      interrupted = turn.signal.aborted;
      turn.abort();
    }
    if (interrupted) continue;
    onbreak?.();
    await pause(2000);
  }
}

/**
 * A signal that aborts with `outer`, or when `heard` has not been called for too long.
 * @param {AbortSignal} outer
 */
function abortOnSilence(outer) {
  const connection = new AbortController();
  let timer = 0;
  function heard() {
    clearTimeout(timer);
    timer = setTimeout(() => connection.abort(), SILENCE);
  }
  outer.addEventListener("abort", () => {
    clearTimeout(timer);
    connection.abort();
  });
  heard();
  return { signal: connection.signal, heard };
}

/**
 * Aborts when the tab is hidden or shown, or with `signal`.
 * @param {AbortSignal} signal
 */
function untilSightChanges(signal) {
  const turn = new AbortController();
  document.addEventListener("visibilitychange", () => turn.abort(), { signal: turn.signal });
  signal.addEventListener("abort", () => turn.abort(), { signal: turn.signal });
  return turn;
}

/**
 * The frames that have arrived together, a lot at a time.
 * @param {ReadableStreamDefaultReader<string>} reader
 * @param {() => void} heard is called for anything that arrives, a heartbeat too
 */
async function* framesOf(reader, heard) {
  let rest = "";
  while (true) {
    const { done, value } = await reader.read().catch(offline);
    if (done) return;
    heard();
    const blocks = (rest + value).split("\n\n");
    rest = present(blocks.pop());
    const found = blocks.map((block) => block.match(/^id: (\d+)\ndata: (.*)$/s)).filter((match) => match !== null);
    if (found.length) yield found.map(([, id, data]) => ({ id: Number(id), data }));
  }
}
