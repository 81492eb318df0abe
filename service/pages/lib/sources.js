// A game, a tournament and the whole server as resources. Each has one client, so it keeps the role it was opened with.
/** @import { Source } from "./resource.js" */
/** @import { ApiClient, Game, GameClient, StreamFrame, Tournament, TournamentClient } from "./types.js" */
import { learnRenaming } from "./key-names.js";
import { Resource } from "./resource.js";
import { judges } from "./roles.js";
import { last } from "./values.js";

/** In a busy room there is always news, so it is read at most once a second. */
const PACE = 1000;
const READ_EVERY_IF_HELD_BACK = 3000;

/**
 * For a `Source` that any entry in a tournament may change, or, with the admin's client, any entry on the server.
 * @param {TournamentClient | ApiClient} client
 */
export const anyNews = (client) => ({
  /** @param {AbortSignal} signal */
  stream: (signal) => /** @type {TournamentClient} */ (client).stream("/stream", { query: { after: "now" }, signal }),
  fromNow: true,
  pace: PACE,
});

/**
 * A tournament, with whatever `more` reads beside it.
 * @template {object} More
 * @param {[TournamentClient, Tournament]} reached
 * @param {AbortSignal} signal
 * @param {(gap: boolean) => Promise<More>} more
 * @param {Omit<Source<unknown>, "read">} [how] to follow it, if not by its stream
 */
export async function followTournament([client, first], signal, more, how = anyNews(client)) {
  /** @param {{ gap: boolean }} since */
  async function read({ gap }) {
    const [tournament, rest] = await Promise.all([client.get(""), more(gap)]);
    return { tournament, ...rest };
  }
  // A delay or a same-deal round holds up a viewer's whole stream, though names, pairings and the clock are no secret.
  const heldBack = (first.delay > 0 || first.same_deal) && !judges(first.you);
  const every = heldBack ? READ_EVERY_IF_HELD_BACK : undefined;
  return new Resource(signal, { every, ...how, read }, { tournament: first, ...(await more(true)) });
}

export const nothingMore = async () => ({});

/**
 * A game, with what `load` reads of it. `game` itself is kept up to date, so whatever holds it has the present names.
 * @template Value
 * @param {[GameClient, Game]} reached
 * @param {AbortSignal} signal
 * @param {(game: Game, known?: Value) => Promise<Value>} load is given its last value, if the log has only grown since
 */
export async function followGame([client, game], signal, load) {
  let value = await load(game);
  /** @type {Source<Value, StreamFrame>} */
  const source = {
    stream: (signal) => client.stream("/stream", { query: { after: game.version }, signal }),
    hear: (news) => last(news).seq > (game.version ?? 0),
    async read({ gap }) {
      const now = await client.get("");
      const grown = continues(game, now, gap);
      if (!grown || now.hash !== game.hash) value = await load(now, grown ? value : undefined);
      become(game, now);
      return value;
    },
  };
  return new Resource(signal, source, value);
}

/**
 * Whether what was read of a game `before` still holds. Its sentences have the players' names in them.
 * @param {Game} before
 * @param {Game} now
 * @param {boolean} gap
 */
export function continues(before, now, gap) {
  if (JSON.stringify(before.names) !== JSON.stringify(now.names)) return false;
  return now.hash === before.hash || (!gap && (now.version ?? 0) > (before.version ?? 0));
}

/** @type {(game: Game, now: Game) => void} */
export function become(game, now) {
  if (JSON.stringify(game.names) !== JSON.stringify(now.names)) learnRenaming(now);
  for (const key of Object.keys(game)) if (!(key in now)) Reflect.deleteProperty(game, key);
  Object.assign(game, now);
}
