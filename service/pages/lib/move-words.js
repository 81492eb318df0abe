// Moves in words, for a person who has never read the notation. It needs no server, so it serves waiting moves too.
/** @import { Summary } from "./types.js" */

/** @typedef {Pick<Summary, "seats" | "names">} Players */
/** @typedef {{ origin: number, was: string | null, became: string | null, after?: number }} Change */

/**
 * The place and the card of a move that shows one.
 * @param {string} text
 */
export function shownBy(text) {
  const [, at, face] = /^show (\S+) (?:\? )?(.+)$/.exec(text) ?? [];
  return { at, face };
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
 * Who or what a move is about, and the rest. Text that is no move is all rest.
 * @param {Players} game
 * @param {string} text
 * @returns {[string, string]}
 */
function parts({ seats, names = {} }, text) {
  /** @param {string} word */
  const name = (word) => (Object.hasOwn(names, word) ? names[word] : word);
  /** @param {string} rest */
  const details = (rest) => rest.replace(/[^\s/]+/g, (word) => (seats.includes(word) ? name(word) : spelt(word)));
  const { at, face } = shownBy(text);
  if (at) return [`${spelt(at)} showed`, text.includes(" ?") ? "a card that was missed" : spelt(face)];
  if (text.startsWith("roll "))
    return ["the roll was", text.includes("?") ? "missed" : text.slice(5).replaceAll(" ", " and ")];
  if (text.startsWith("@fix ")) return ["fix:", details(text.slice(5)).replaceAll("/", "'s ")];
  const seat = seats.find((one) => text.startsWith(`${one} `));
  return seat ? [`${name(seat)} played`, details(text.slice(seat.length + 1))] : ["", text];
}

/**
 * `show pile-1 gold-2` is "pile 1 showed gold 2".
 * @type {(game: Players, text: string) => string}
 */
export const said = (game, text) => parts(game, text).join(" ").trim();

/**
 * "pile 1 showed gold 2, not gold 1".
 * @type {(game: Players, right: string, wrong: string) => string}
 */
function contrasted(game, right, wrong) {
  const [subject, rest] = parts(game, wrong);
  return `${said(game, right)}, not ${subject === parts(game, right)[0] ? rest : `“${said(game, wrong)}”`}`;
}

/**
 * One edit of the record, as a sentence.
 * @param {Players} game
 * @param {Change} change
 */
export function changeSaid(game, { origin, was, became, after }) {
  if (was === null) return `Put in after move ${after}: ${said(game, became ?? "")}.`;
  if (became === null) return `Move ${origin} is deleted: ${said(game, was)}.`;
  if (was === became) return `Move ${origin} ${after ? `now comes after move ${after}` : "stays"}: ${said(game, was)}.`;
  return `Move ${origin}: ${contrasted(game, became, was)}.`;
}

/**
 * A story of the server's, with the moves that it quotes in notation put into words.
 * @param {Players} game
 * @param {string} story
 */
export function retold(game, story) {
  const openings = ["show", "roll", "@fix", ...game.seats].map((word) => word.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&"));
  const move = `'((?:${openings.join("|")}) .+?)'(?![\\p{L}])`;
  return story.replace(new RegExp(`${move}(?:, not ${move})?`, "gu"), (_, right, wrong) =>
    wrong ? contrasted(game, right, wrong) : `“${said(game, right)}”`,
  );
}
