// A problem document in the words of a person who has never seen the API.
/** @import { Problem } from "./types.js" */
/** @import { Players } from "./move-words.js" */
import { nameOf, phraseSaid, spelt } from "./move-words.js";

/** @type {Players} */
const NOBODY = { seats: [], names: {} };

const RELOAD = "This page is out of step with the server. Reload it, and try again.";

/** @type {Record<number, string>} */
const TITLES = {
  0: "No connection",
  401: "Sign in to see this",
  403: "Not allowed",
  404: "Not found",
  409: "Something else happened first",
  413: "Too large",
  429: "Too much at once",
};

/** Where the server speaks to programs about a part of the request. @type {Record<string, string>} */
const BY_FIELD = {
  expected_version: "The game has moved on since you looked. Check what is new, then try again.",
  expected_hash: "The record has gone back since you looked. Check what it has now, then try again.",
  "Idempotency-Key": RELOAD,
  "Last-Event-ID": RELOAD,
  "remedy.points": "Say how many points to add or take away. Points go only with an adjustment.",
  "remedy.seat": "Choose the player that this applies to.",
  "remedy.fixes": "Say what to change on the table.",
  remedy: "Some of what is filled in does not go with this remedy.",
};

/** Fields whose sentences make sense without their name. */
const UNNAMED = [
  "text",
  "action",
  "move",
  "edits",
  "replace",
  "tables",
  "rule",
  "supersedes",
  "dispute",
  "remedy",
  "players",
  "only_new",
];

const GONE = {
  deleted: {
    title: "This has been deleted",
    cause: "While it is deleted, it counts for nothing. The admin can restore it.",
  },
  purged: { title: "This has been purged", cause: "It was destroyed for good, and cannot be restored." },
};

/** @type {(problem: Problem) => keyof typeof GONE | undefined} */
export const goneAs = ({ type }) =>
  /** @type {const} */ (["deleted", "purged"]).find((state) => type === `urn:tablescribe:${state}`);

/** @param {Problem} problem */
export function titleOf(problem) {
  if (problem.type === "urn:tablescribe:package-missing") return "This game is not installed";
  const [gone, { status }] = [goneAs(problem), problem];
  return gone ? GONE[gone].title : (TITLES[status] ?? (status >= 500 ? "The server has trouble" : "Not accepted"));
}

/**
 * What went wrong, as whole sentences, with the rule that a move breaks.
 * @param {Problem} problem
 * @param {Players} [players] those of the game or the tournament, to call them by name
 */
export const inWords = (problem, players) =>
  problem.rule ? `${causeOf(problem, players)} ${groundOf(problem.rule)}` : causeOf(problem, players);

/** The part of a rule that decides the case. @param {NonNullable<Problem["rule"]>} rule */
function groundOf({ basis, text, interpretation, decided_by }) {
  if (interpretation && decided_by === "interpretation") return `Our interpretation: ${sentence(interpretation)}`;
  return `${basis === "source" ? "The book" : "Our rule"}: ${sentence(text)}`;
}

/**
 * What went wrong, without the rule.
 * @param {Problem} problem
 * @param {Players} [players]
 */
export function causeOf(problem, players = NOBODY) {
  const { status, field = "", retry_after: wait } = problem;
  const gone = goneAs(problem);
  if (gone) return GONE[gone].cause;
  if (status === 0) return "The server cannot be reached. Check your connection, and try again.";
  if (status === 401) return "This needs a link that works here. Yours may be missing, cut short or replaced.";
  if (status === 405) return RELOAD;
  if (status === 429) return `The server is busy. Try again in ${wait && wait > 1 ? `${wait} seconds` : "a moment"}.`;
  if (status >= 500) return "The server has trouble just now. Try again in a moment.";
  if (Object.hasOwn(BY_FIELD, field)) return BY_FIELD[field];
  const place = problem.place ? `${phraseSaid(players, problem.place)}: ` : "";
  return sentence(`${place}${labelOf(problem, players)}${withNames(problem, players)}`);
}

/**
 * The cause and the advice. Those of a refused move may have the id of any seat, card or place, and those of a game's
 * options that of any seat.
 * @param {Problem} problem
 * @param {Players} players
 */
function withNames({ detail, cause = detail, advice = [], players = [], rule, field }, { seats, names = {} }) {
  const people = rule || field?.startsWith("options") ? seats : players;
  return [cause, ...advice].join("; ").replace(/[\p{L}\p{N}_-]+/gu, (word) => {
    if (people.includes(word)) return nameOf({ names }, word);
    return rule && /\d/.test(word) ? spelt(word) : word;
  });
}

/**
 * `options.table_size` is "table size: ", and `options.boards.p1` is "boards, for Ana: ".
 * @param {Problem} problem
 * @param {Players} players
 */
function labelOf({ cause, field }, players) {
  if (!field || !cause) return "";
  const names = field.split(/\W+/).filter((name) => /\D/.test(name));
  if (UNNAMED.includes(names[0]) || UNNAMED.includes(names[names.length - 1])) return "";
  const seat = names[0] === "options" && names.slice(2).find((name) => players.seats.includes(name));
  const label = names[seat ? 1 : names.length - 1].replaceAll("_", " ");
  return seat ? `${label}, for ${nameOf(players, seat)}: ` : `${label}: `;
}

/**
 * Words to type are quoted, not set as code.
 * @param {string} text
 */
function sentence(text) {
  const quoted = text.replace(/`([^`]*)`/g, "“$1”");
  return quoted.charAt(0).toUpperCase() + quoted.slice(1) + (/[.?!]$/.test(quoted) ? "" : ".");
}
