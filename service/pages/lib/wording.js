// A problem document in the words of a person who has never seen the API.
/** @import { Problem } from "./types.js" */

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
  "Idempotency-Key": RELOAD,
  "Last-Event-ID": RELOAD,
  "remedy.points": "Say how many points to add or take away. Points go only with an adjustment.",
  "remedy.seat": "Choose the player that this applies to.",
  "remedy.fixes": "Say what to change on the table.",
  remedy: "Some of what is filled in does not go with this remedy.",
};

/** Fields whose sentences make sense without their name. */
const UNNAMED = ["text", "action", "move", "edits", "replace", "tables", "rule", "supersedes", "dispute", "remedy"];

/** @param {Problem} problem */
export const titleOf = ({ status }) => TITLES[status] ?? (status >= 500 ? "The server has trouble" : "Not accepted");

/**
 * What went wrong, as whole sentences, with the rule that a move breaks.
 * @param {Problem} problem
 */
export const inWords = (problem) =>
  problem.rule ? `${causeOf(problem)} The rule: ${problem.rule.text}` : causeOf(problem);

/**
 * What went wrong, without the rule.
 * @param {Problem} problem
 */
export function causeOf(problem) {
  const { status, field = "", retry_after: wait } = problem;
  if (status === 0) return "The server cannot be reached. Check your connection, and try again.";
  if (status === 401) return "This needs a link that works here. Yours may be missing, cut short or replaced.";
  if (status === 405) return RELOAD;
  if (status === 429) return `The server is busy. Try again in ${wait && wait > 1 ? `${wait} seconds` : "a moment"}.`;
  if (status >= 500) return "The server has trouble just now. Try again in a moment.";
  if (Object.hasOwn(BY_FIELD, field)) return BY_FIELD[field];
  return sentence(`${labelOf(problem)}${unplaced(problem)}`);
}

/**
 * The detail without the id in a batch and the field that it opens with.
 * @param {Problem} problem
 */
function unplaced({ detail, id, field }) {
  const places = [id && `move '${id}': `, field && `${field}: `];
  return places.reduce((/** @type {string} */ rest, place) => (place ? rest.replace(place, "") : rest), detail);
}

/**
 * `options.table_size` is "table size: ".
 * @param {Problem} problem
 */
function labelOf({ detail, field }) {
  if (!field || !detail.includes(`${field}: `)) return "";
  const names = field.split(/\W+/).filter((name) => /\D/.test(name));
  if (UNNAMED.includes(names[0]) || UNNAMED.includes(names[names.length - 1])) return "";
  return `${names[names.length - 1].replaceAll("_", " ")}: `;
}

/**
 * Words to type are quoted, not set as code.
 * @param {string} text
 */
function sentence(text) {
  const quoted = text.replace(/`([^`]*)`/g, "“$1”");
  return quoted.charAt(0).toUpperCase() + quoted.slice(1) + (/[.?!]$/.test(quoted) ? "" : ".");
}
