// Moves in words, for a person who has never read the notation. It needs no server, so it serves waiting moves too.
/** @import { Game, Schemas, Summary } from "./types.js" */

/** @typedef {Pick<Summary, "seats" | "names">} Players */

/**
 * The name, or else the handle. One such as "p2", which is all that a forgotten player leaves, reads "Player 2".
 * @type {(seat: string, name?: string | null) => string}
 */
export const shownName = (seat, name) => name || seat.replace(/^p(\d+)$/, "Player $1");

/** @type {(game: Pick<Summary, "names">, seat: string) => string} */
export const nameOf = ({ names = {} }, seat) => shownName(seat, Object.hasOwn(names, seat) ? names[seat] : null);

/**
 * The place and the card of a move that shows one.
 * @param {string} text
 */
export function shownBy(text) {
  const [, at, face] = /^show (\S+) (?:\? )?(.+)$/.exec(text) ?? [];
  return { at, face };
}

/**
 * Whether a refused entry was an attempt at the card or roll that is entered now, rather than something that follows it.
 * @param {Game} game
 * @param {string} refused
 * @param {string} text
 */
export function isTypoFor({ seats, words }, refused, text) {
  const [verb, place, ...rest] = refused.trim().toLowerCase().split(/\s+/);
  const { at, face } = shownBy(text);
  if (!at) return verb === "roll" && text.startsWith("roll ");
  if (verb === "roll" || seats.some((seat) => seat.toLowerCase().split(" ")[0] === verb)) return false;
  if (words?.turned.some(({ places }) => places.includes(place))) return place === at;
  return verb === "show" || [verb, place, ...rest].some((word) => word === at || word === face);
}

/**
 * A card, a place or a move's details: `cost sand sand xp 1` is "cost sand ×2, xp 1".
 * @param {string} text
 * @param {string[]} headings words that begin a new part
 */
export const spelt = (text, headings = []) =>
  text
    .replace(/(?<!\S)(\p{L}\S*)(?: \1(?!\S))+/gu, (run, word) => `${word} ×${run.split(" ").length}`)
    .replace(/( ×?\d+)(?= \p{L})/gu, "$1,")
    .replace(/(?<!,) (\S+)/g, (part, word) => (headings.includes(word) ? `,${part}` : part))
    .replace(/(?<=\p{L})-(?=[\p{L}\d])/gu, " ");

/**
 * `show pile-1 gold-2` is "pile 1 showed gold 2". Text that is no move stays as it is.
 * @param {Players} game
 * @param {string} text
 * @returns {string}
 */
export function said({ seats, names = {} }, text) {
  /** @param {string} word */
  const name = (word) => nameOf({ names }, word);
  /** @param {string} rest */
  const details = (rest) => rest.replace(/[^\s/]+/g, (word) => (seats.includes(word) ? name(word) : spelt(word)));
  const { at, face } = shownBy(text);
  if (at) {
    const shown = text.includes(" ?") ? "a card that was missed" : spelt(face.replace(/^board /, ""));
    return `${spelt(at)} showed ${shown}`;
  }
  if (text.startsWith("roll "))
    return `the roll was ${text.includes("?") ? "missed" : text.slice(5).replaceAll(" ", " and ")}`;
  if (text.startsWith("@fix ")) return `fix: ${details(text.slice(5)).replaceAll("/", "'s ")}`;
  if (text.startsWith("conclude ")) return concluded(text.split(/\s+/).slice(1), seats, name);
  if (text.endsWith(" (stood)")) return `${said({ seats, names }, text.slice(0, -" (stood)".length))} (stood)`;
  const seat = seats.find((one) => text.startsWith(`${one} `));
  if (!seat) return text;
  const paymentLast = text.slice(seat.length + 1).replace(/( pay .+)( on \d+)$/, "$2$1");
  const [move, ...payment] = paymentLast.split(" pay ");
  const [verb, ...thing] = move.split(" ");
  const cards = payment.flatMap((part) => part.split(" ")).map(details);
  const paying = cards.length ? `, paying with ${new Intl.ListFormat("en-GB").format(cards)}` : "";
  const done = thing.length > 0 && PURCHASES.get(verb);
  return `${name(seat)} ${done || "played"} ${details(done ? thing.join(" ") : move)}${paying}`;
}

/** The moves that are paid for. */
const PURCHASES = new Map([
  ["craft", "crafted"],
  ["build", "built"],
  ["buy", "bought"],
]);

/** @type {Record<string, string | undefined>} */
const ENDINGS = {
  time: "time was called",
  forfeit: "the game ended by forfeit",
  abandoned: "the game was abandoned",
  void: "the game was declared void",
  reported: "the result was reported",
};

/**
 * `forfeit scores bo 3 seats ana` is "Ana is a no-show; scores: Bo 3".
 * @param {string[]} words those after `conclude`
 * @param {string[]} seats
 * @param {(seat: string) => string} name
 */
function concluded([reason, ...words], seats, name) {
  /** @type {Record<string, string[]>} */
  const given = { against: [], seats: [], scores: [], places: [], won: [], instead: [] };
  /** @type {string[]} */
  let part = [];
  for (const word of words) {
    if (Object.hasOwn(given, word) && !seats.includes(word)) part = given[word];
    else part.push(word);
  }
  const absent = [...given.against, ...given.seats].map(name);
  /** @param {string} kind */
  function figures(kind) {
    const pairs = given[kind].flatMap((seat, at, all) => (at % 2 ? [] : `${name(seat)} ${all[at + 1]}`));
    return pairs.length > 0 && `${kind}: ${pairs.join(", ")}`;
  }
  const ending = absent.length
    ? `${new Intl.ListFormat("en-GB").format(absent)} ${absent.length > 1 ? "are no-shows" : "is a no-show"}`
    : (ENDINGS[reason] ?? "the game was concluded");
  const won = given.won.length > 0 && `the table ${given.won[0] === "on" ? "won" : "lost"}`;
  return [ending, figures("scores"), figures("places"), won].filter(Boolean).join("; ");
}

/**
 * A move on record, as its game tells it. A conclusion is told by what was entered, which has the scores.
 * @type {(game: Players, frame: Schemas["Frame"]) => string}
 */
export const deedOf = (game, { deed, text }) =>
  deed && !text.startsWith("conclude ") ? deed.replace(/\.$/, "") : said(game, text);

/**
 * A sentence of the server's, with the moves that it quotes put into words.
 * @param {Players} game
 * @param {(string | Schemas["QuotedMove"])[]} phrase
 */
export function phraseSaid(game, phrase) {
  /** @type {(text: string, deed?: string) => string} */
  const one = (text, deed) => `“${deed?.replace(/\{(.+?)\}/g, (_, seat) => nameOf(game, seat)) ?? said(game, text)}”`;
  /** @param {Schemas["QuotedMove"]} quoted */
  const told = ({ move, deed, instead_of, instead_of_deed }) =>
    one(move, deed) + (instead_of ? `, not ${one(instead_of, instead_of_deed)}` : "");
  return phrase.map((part) => (typeof part === "string" ? part : told(part))).join("");
}

/**
 * For words that go into the log, from which no name could be erased. A named player is called by their place.
 * @type {(game: Players) => Players}
 */
export const nameless = ({ seats, names = {} }) => ({
  seats,
  names: Object.fromEntries(Object.keys(names).map((seat) => [seat, `seat ${seats.indexOf(seat) + 1}`])),
});
