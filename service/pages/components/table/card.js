// One card, tile or square of the table view.
/** @import { Card, Legend, Schemas, Summary, Zone } from "../../lib/types.js" */
/** @import { Scene } from "./zone.js" */
import { h } from "../../lib/dom.js";
import { nameOf } from "../../lib/move-words.js";
import { icon } from "../icons.js";
import { pawn } from "../seats.js";

/** @typedef {"card" | "square" | "crossing"} Shape */

/** @type {(legend: Legend, word: string) => Schemas["Look"] | null} */
export const lookOf = (legend, word) => (Object.hasOwn(legend, word) ? legend[word] : null);

/**
 * The look of the first word in a text that has one.
 * @param {Legend} legend
 * @param {string} text
 */
export const lookIn = (legend, text) =>
  text
    .split(/[ -]/)
    .map((word) => lookOf(legend, word))
    .find(Boolean);

/** The number of one of the best moves. @param {number} rank */
export const drawRank = (rank) => h(`span.rank.${rank === 1 ? "first" : ""}`, null, rank);

/**
 * A card that can be tapped is a button.
 * @param {Scene} scene
 * @param {Zone} zone
 * @param {Card} card
 * @param {Shape} shape
 * @param {boolean} changed
 */
export function drawCard({ game, legend, tap, ranks }, zone, card, shape, changed) {
  const marks = { blank: !card.id && !card.hidden, back: card.hidden, spent: card.spent, guess: card.guess, changed };
  const classes = [shape, card.colour, ...Object.entries(marks).flatMap(([mark, on]) => (on ? mark : []))].join(".");
  const pieces = (card.pieces ?? []).map((seat) => pawn(game, seat));
  const face = {
    crossing: () => pieces,
    square: () => (pieces.length ? pieces : icon(card.icon) || (card.label ?? "").slice(0, 2)),
    card: () => [faceOf(card, legend), pieces],
  }[shape]();
  const ranked = ranks?.(card, zone) ?? [];
  const description = [describe(game, zone, card, changed), ...ranked.map((rank) => `best move ${rank}`)].join(", ");
  const numbers = ranked.length > 0 && h("span.ranked", null, ranked.map(drawRank));
  const onclick = tap?.(card, zone);
  if (!onclick)
    return h(`div.${classes}`, { title: description, role: "img", "aria-label": description }, face, numbers);
  return h(
    `button.${classes}`,
    { type: "button", title: description, value: card.moves?.join(), onclick },
    h("span.spoken", null, description),
    h("span.face", { "aria-hidden": "true" }, face, numbers),
  );
}

/**
 * @param {Summary} game
 * @param {Zone} zone
 * @param {Card} card
 * @param {boolean} changed
 */
function describe(game, zone, card, changed) {
  const what = card.label || card.id || (card.hidden ? "face down" : "empty");
  const facts = Object.entries(card.facts ?? {}).map((fact) => fact.join(" "));
  const marks = [(card.count ?? 1) > 1 && `${card.count} of them`, card.spent && "used", card.guess && "a guess"];
  const pieces = (card.pieces ?? []).map((seat) => nameOf(game, seat));
  return [
    zone.kind === "pile" && zone.label,
    card.at,
    what !== card.at && what,
    ...facts,
    ...marks,
    ...pieces,
    changed && "changed",
  ]
    .filter(Boolean)
    .join(", ");
}

/**
 * Numbers that the legend explains go into the corner; other facts are tags along the bottom.
 * @param {Card} card
 * @param {Legend} legend
 */
function faceOf(card, legend) {
  const facts = Object.entries(card.facts ?? {});
  /** @param {[string, string | number]} fact */
  const isFigure = ([name, value]) => lookOf(legend, name) && /^[\d/]+$/.test(String(value));
  const figures = facts.filter(isFigure).map(([name, value]) => h("span.figure", null, icon(legend[name].icon), value));
  const tags = facts
    .filter((fact) => !isFigure(fact))
    .map(([name, value]) => [
      !lookOf(legend, name) && h("span.caption", null, name),
      String(value)
        .split(", ")
        .map((part) => h(`span.tag.${lookIn(legend, part)?.colour ?? "plain"}`, null, part.replaceAll("-", " "))),
    ]);
  return [
    h("span.corner", null, figures, card.at && h("span.at", null, card.at)),
    h("span.art", null, icon(card.icon)),
    card.label && h("span.title", null, card.label),
    (tags.length > 0 || card.guess) && h("span.tags", null, tags, card.guess && h("span.tag.gold", null, "a guess")),
    (card.count ?? 1) > 1 && h("span.count", null, `×${card.count}`),
  ];
}
