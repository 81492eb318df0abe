// The words that can come next in a move, by the rules and the pack alone. It serves when the server cannot be asked.
/** @import { Game, State } from "./types.js" */
import { nextParts } from "./face-steps.js";
import { nameOf } from "./move-words.js";
import { sansSeat, seatOf } from "./steps.js";

const NUMBERS = Array.from({ length: 12 }, (_, place) => String(place + 1));
const DIE = NUMBERS.slice(0, 6);
/** A table that was kept for offline use before an upgrade has no words. */
const NONE = { verbs: {}, turned: [], dice: false };
const AS_TYPED = new Intl.Collator("en", { sensitivity: "base", ignorePunctuation: true });

/** @type {(texts: string[], said: string[]) => string[]} */
const following = (texts, said) =>
  texts
    .map((text) => text.split(" "))
    .flatMap((words) => (said.every((word, place) => word === words[place]) ? (words[said.length] ?? []) : []));

/** @type {(text: string) => string[]} */
const split = (text) => text.toLowerCase().split(" ").filter(Boolean);

/**
 * @param {Game} game
 * @param {State} state the last that is known
 * @param {string} begun whole words
 * @returns {string[]}
 */
export function wordsAfter(game, state, begun) {
  const { verbs, turned, dice } = game.words ?? NONE;
  const [verb, ...rest] = split(sansSeat(game, begun));
  const seated = game.you.seat ?? seatOf(game, begun);
  if (!verb) return seated ? Object.keys(verbs) : [...game.seats, "show", ...(dice ? ["roll"] : [])];
  if (verb === "roll") return rest.includes("?") ? [] : [...DIE, ...(rest.length ? [] : ["?"])];
  if (verb === "show") return rest.length ? facesAfter(game, state, rest) : turned.flatMap(({ places }) => places);
  const fields = Object.entries(verbs).find(([name]) => name === verb)?.[1] ?? [];
  const named = rest.findLastIndex((word) => fields.some(({ name }) => name === word));
  const place = named < 0 ? 0 : fields.findIndex(({ name }) => name === rest[named]);
  if (!fields.length) return [];
  const { kind, choices = [], many, required } = fields[place];
  const given = rest.length > named + 1;
  const cards = state.table.zones.flatMap((zone) => [...zone.cards, ...(zone.crossings ?? [])]);
  const onTable = following(
    cards.flatMap(({ moves = [] }) => moves),
    [verb, ...rest],
  );
  const things = [...turned.flatMap((deck) => deck.cards), ...(game.words?.things ?? []), ...cards.map(({ at }) => at)];
  const names = things.flatMap((word) => (word && !word.includes(" ") ? word : []));
  const values = choices.length ? choices : { number: NUMBERS, seat: game.seats, word: names }[kind];
  const later = given || !required ? fields.slice(place + 1).map(({ name }) => name) : [];
  return [...onTable, ...later, ...((many || !given) && values ? values : [])];
}

/**
 * Puts each player's seat in place of their name: "ana use shovel on bo" becomes "p1 use shovel on p2".
 * The pages show only names, so a scribe does not know the seats.
 * @param {Game} game
 * @param {State} state
 * @param {string} text
 */
export function withSeats(game, state, text) {
  const words = text.trim().split(/\s+/);
  for (let place = 0; place < words.length; place++) {
    const named = playerNamed(game, words.slice(place));
    if (!named) continue;
    const fitting = [...wordsAfter(game, state, words.slice(0, place).join(" ")), ...(place ? [] : game.seats)];
    const word = words[place].toLowerCase();
    const meansSomethingElse = word !== named.seat && fitting.includes(word);
    if (fitting.includes(named.seat) && !meansSomethingElse) words.splice(place, named.length, named.seat);
  }
  return words.join(" ");
}

/**
 * The one player whose name these words begin with, in whole or in part, and how many words that takes.
 * @param {Game} game
 * @param {string[]} words
 */
function playerNamed(game, words) {
  const { verbs } = game.words ?? NONE;
  const runs = game.seats.map((seat) => {
    const parts = nameOf(game, seat).split(" ");
    const end = words.findIndex(
      (word) => Object.hasOwn(verbs, word) || parts.every((part) => AS_TYPED.compare(part, word) !== 0),
    );
    return { seat, length: end < 0 ? words.length : end };
  });
  const [best, next] = runs.sort((one, other) => other.length - one.length);
  return best.length > (next?.length ?? 0) ? best : undefined;
}

/**
 * @param {Game} game
 * @param {State} state
 * @param {string[]} said a place, and the first words of its card
 */
function facesAfter(game, state, [at, ...said]) {
  const { cards = [], forms = [] } = game.words?.turned.find(({ places }) => places.includes(at)) ?? {};
  const known = state.awaiting.cards.find((card) => card.at === at)?.possible ?? [];
  const described = nextParts(forms, said).flatMap((next) => (next ? (next.lead[0] ?? next.part.choices ?? []) : []));
  const last = said.at(-1);
  // A part's own word has been typed, and its answer is due.
  const due = forms.find(({ kind }) => kind === said[0])?.parts.find(({ word }) => word === last)?.choices;
  return [...following([...known, ...cards, "?"], said), ...(due ?? described)];
}
