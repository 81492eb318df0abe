// Finding the token that opens a game or a tournament. Once found, it is the tab's until the person chooses another.
/** @import { Game, Tournament } from "./types.js" */
import { Client } from "./api.js";
import { ApiError, DeadLink, expected, OFFLINE } from "./errors.js";
import { learnNames } from "./key-names.js";
import { changeTab, thisTab } from "./tab.js";
import {
  isMember,
  isTournament,
  learnSeat,
  markOf,
  memberSeat,
  scopeOf,
  seesAs,
  strongestFirst,
  tokenFor,
} from "./tokens.js";

/** @param {string} mark */
const scopeIn = (mark) => mark.split(".")[0];

/** The tab's links, and then the tournaments' keys that it has used, since those hold for their games too. */
function ownMarks() {
  const { links, roles } = thisTab();
  return [...new Set([...links, ...roles.map(({ mark }) => mark).filter(isTournament)])];
}

/** @param {Game | Tournament} detail */
const tournamentOf = (detail) => ("seating" in detail ? detail.seating?.tournament : undefined);

/**
 * @template C
 * @template {Game | Tournament} Detail
 * @param {string} id
 * @param {(scope: string) => boolean} mayFit
 * @param {(token: string | undefined) => Promise<[C, Detail]>} open
 */
async function reach(id, mayFit, open) {
  const { links, roles } = thisTab();
  const role = roles.find((one) => one.id === id);
  const [token, found] = await (role ? reopen(role.mark, open) : choose(id, mayFit, open));
  const now = thisTab();
  // A link that was opened meanwhile has the last word.
  if (String(now.links) === String(links) && !now.roles.some((one) => one.id === id)) {
    const taken = { id, tournament: tournamentOf(found[1]), mark: token ? markOf(token) : "" };
    changeTab({ links, roles: [...now.roles, taken] });
  }
  return found;
}

/**
 * @template Found
 * @param {string} mark
 * @param {(token: string | undefined) => Promise<Found>} open
 * @returns {Promise<[string | undefined, Found]>}
 */
async function reopen(mark, open) {
  const token = tokenFor(mark);
  if (mark && !token) throw new DeadLink(mark);
  try {
    return [token, await open(token)];
  } catch (error) {
    throw token && expected(error).status === 401 ? new DeadLink(mark) : error;
  }
}

/**
 * The tab's own link counts first, dead or alive; then the strongest key; and having none is the last resort.
 * @template C
 * @template {Game | Tournament} Detail
 * @param {string} id
 * @param {(scope: string) => boolean} mayFit
 * @param {(token: string | undefined) => Promise<[C, Detail]>} open
 */
async function choose(id, mayFit, open) {
  const own = ownMarks().filter((mark) => mayFit(scopeIn(mark)));
  const others = strongestFirst().filter((token) => mayFit(scopeOf(token)) && !own.map(tokenFor).includes(token));
  /** The tab's dead links, by scope. Whether a tournament's is for this game shows only once that is open. */
  const dead = new Map();
  let refusal, viewing, guest;
  for (const mark of [...own, ...others.map(markOf), ""]) {
    if (!mark && (viewing || guest)) break;
    const ofTab = own.includes(mark);
    const opened = await reopen(mark, open).catch(expected);
    if (opened instanceof ApiError) {
      const meant = ["", id].includes(scopeIn(mark)) || (isMember(mark) && opened.status === 401);
      if (![401, 403].includes(opened.status) || (ofTab && meant)) throw opened;
      if (ofTab && opened.status === 401) dead.set(scopeIn(mark), opened);
      refusal ??= opened;
      continue;
    }
    const [, [, detail]] = opened;
    if (dead.has(tournamentOf(detail))) throw dead.get(tournamentOf(detail));
    // Any key opens a public game, even one of another tournament, or of a member who is not in it.
    const covers = isMember(mark) ? detail.you.role === "seat" : ["", id, tournamentOf(detail)].includes(scopeIn(mark));
    if (!mark || !covers) guest ??= opened;
    else if (ofTab || detail.you.role !== "viewer") return opened;
    else viewing ??= opened;
  }
  const found = viewing ?? guest;
  if (found) return found;
  throw refusal;
}

/**
 * A client for a game, and its detail.
 * @param {string} id
 * @param {Game} [kept] stands in for the detail while the server is out of reach, but only for the role that saw it
 */
export function reachGame(id, kept) {
  /** @param {string} scope */
  const mayFit = (scope) =>
    [id, "", kept?.seating?.tournament].includes(scope) || isMember(scope) || (!kept && isTournament(scope));
  return reach(id, mayFit, async (token) => {
    const client = new Client(token, "/v1/games/{id}", id);
    const standIn = kept && seesAs(token, kept) ? kept : undefined;
    // With a table to show, a silent network is not waited for.
    const signal = standIn && AbortSignal.timeout(2000);
    const game = await client.get("", { signal }).catch((error) => {
      if (expected(error).status !== OFFLINE || !standIn) throw error;
      return standIn;
    });
    if (game !== standIn) learnNames(game);
    if (token && isMember(token)) learnSeat(token, game);
    client.players = game;
    return [client, game];
  });
}

/**
 * A client for a tournament, and its detail.
 * @param {string} id
 */
export function reachTournament(id) {
  /** @param {string} scope */
  const mayFit = (scope) => [id, ""].includes(scope);
  return reach(id, mayFit, async (token) => {
    const client = new Client(token, "/v1/tournaments/{id}", id);
    const tournament = await client.get("");
    learnNames(tournament);
    return [client, tournament];
  });
}

/**
 * The key for a member's page or, with no id, the league: the tab's own link, and else the strongest.
 * @param {string} [id]
 */
export function clubKey(id) {
  /** @param {string} scope */
  const fits = (scope) => !scope || (id ? scope === id : isMember(scope));
  const mark = thisTab().links.find((one) => fits(scopeIn(one)));
  if (mark && !tokenFor(mark)) throw new DeadLink(mark);
  return mark ? tokenFor(mark) : strongestFirst().find((token) => fits(scopeOf(token)));
}

/**
 * The key that this tab has, or would first try, for a game or tournament; and all of the browser's that cover it.
 * @param {string} id
 * @param {string} [tournament] the game's, if it is known
 */
export function keysFor(id, tournament) {
  const role = thisTab().roles.find((one) => one.id === id);
  const seated = strongestFirst().filter((token) => memberSeat(token, id));
  const scopes = ["", id, tournament ?? role?.tournament, ...seated.map(scopeOf)];
  const all = strongestFirst().filter((token) => scopes.includes(scopeOf(token)));
  const mark = role?.mark ?? ownMarks().find((one) => scopes.includes(scopeIn(one)));
  return { own: mark === undefined ? all.at(0) : tokenFor(mark), all };
}
