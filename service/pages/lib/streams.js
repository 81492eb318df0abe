// One connection to a stream of server-sent events.
import { expected, offline } from "./errors.js";
import { present } from "./values.js";

/** The server sends a heartbeat every 15 s. `fetch` itself would wait for ever on a connection that has died. */
const SILENCE = 35_000;

/**
 * Hand each lot of frames to `take`, until the stream breaks, falls silent, or is given up. Gives whether it broke.
 * A browser has six connections to a server for all its tabs, so a tab gives its own up until it is in sight again.
 * @template Data
 * @param {(signal: AbortSignal) => Promise<ReadableStreamDefaultReader<string>>} connect
 * @param {AbortSignal} signal
 * @param {() => unknown} onopen
 * @param {(frames: Data[]) => void} take
 */
export async function listen(connect, signal, onopen, take) {
  const turn = untilSightChanges(signal);
  if (!document.hidden) {
    const watchdog = abortOnSilence(turn.signal);
    try {
      const reader = await connect(watchdog.signal);
      onopen();
      for await (const frames of framesOf(reader, watchdog.heard)) take(frames.map((data) => JSON.parse(data)));
    } catch (error) {
      expected(error);
    }
  }
  const broke = !turn.signal.aborted && !document.hidden;
  turn.abort();
  while (document.hidden && !signal.aborted)
    await new Promise((resolve) => untilSightChanges(signal).signal.addEventListener("abort", resolve));
  return broke;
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
    const found = blocks.map((block) => block.match(/^id: \d+\ndata: (.*)$/s)).filter((match) => match !== null);
    if (found.length) yield found.map(([, data]) => data);
  }
}
