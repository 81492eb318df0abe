// One zone of the table view: a pile, a row or a grid.
/** @import { Card, Legend, Summary, Zone } from "../../lib/types.js" */
/** @import { Shape } from "./card.js" */
import { h } from "../../lib/dom.js";
import { icon } from "../icons.js";
import { namesOf } from "../seats.js";
import { drawCard, lookOf } from "./card.js";

/**
 * What all of a table's zones are drawn with.
 * @typedef {object} Scene
 * @property {Summary} game
 * @property {Legend} legend
 * @property {string[]} seatCounters the counters that hold seats
 * @property {Map<string, Zone>} [earlier] the zones to mark changes against, by id
 * @property {(card: Card, zone: Zone) => (() => unknown) | undefined} [tap] gives a handler for a card with moves
 * @property {(card: Card, zone: Zone) => number[]} [ranks] gives the numbers of the best moves that touch a card
 */

/** @typedef {(card: Card, shape: Shape) => HTMLElement} Draw */

/** @type {(facts: Zone["counters"], scene: Scene) => HTMLElement[]} */
export const counters = (facts, { game, legend, seatCounters }) =>
  Object.entries(facts ?? {}).map(([name, value]) => {
    const shown = seatCounters.includes(name) ? namesOf(game, String(value).split(", ")) : value;
    return h("span.counter", null, icon(lookOf(legend, name)?.icon), `${name} `, h("b", null, shown));
  });

/**
 * @param {Scene} scene
 * @param {Zone} zone
 * @returns {HTMLElement | false}
 */
export function drawZone(scene, zone) {
  const changed = changesIn(zone, scene.earlier);
  /** @type {Draw} */
  const draw = (card, shape) => drawCard(scene, zone, card, shape, changed(card));
  const title = h("div.label", null, zone.label, !zone.seat && counters(zone.counters, scene));
  switch (zone.kind) {
    case "pile":
      return drawPile(zone, title, draw);
    case "row":
      return (zone.cards.length > 0 || !zone.seat) && drawRow(zone, title, draw);
    case "grid":
      return drawGrid(zone, title, draw);
  }
}

/**
 * Gives a function that tells whether a card has changed. It is asked once for each, so that one of two alike can be new.
 * @param {Zone} zone
 * @param {Scene["earlier"]} earlier
 * @returns {(card: Card) => boolean}
 */
function changesIn(zone, earlier) {
  if (!earlier) return () => false;
  const old = earlier.get(zone.id);
  /** @param {Card} card */
  const key = (card) => JSON.stringify({ ...card, moves: null });
  const unchanged = [...(old?.cards ?? []), ...(old?.crossings ?? [])].map(key);
  return (card) => {
    const place = unchanged.indexOf(key(card));
    if (place >= 0) unchanged.splice(place, 1);
    // A row closes up, but a grid keeps a gap where a card was taken.
    return (place < 0 && Boolean(card.id || card.at)) || (zone.kind === "pile" && old?.under !== zone.under);
  };
}

/** @type {(zone: Zone, title: HTMLElement, draw: Draw) => HTMLElement} */
function drawPile({ cards, under = 0 }, title, draw) {
  const top = draw(cards[0] ?? { id: "", hidden: under > 0 }, "card");
  const count = under > 0 && h("span.count", null, `${cards.length ? "+" : ""}${under}`);
  return h(`div.zone.pile.${under ? "deep" : ""}`, null, title, h("div.stacked", null, top, count));
}

/** @type {(zone: Zone, title: HTMLElement, draw: Draw) => HTMLElement} */
function drawRow({ cards, large }, title, draw) {
  const drawn = cards.map((card) => draw(card, "card"));
  return h(`div.zone.row.${large ? "large" : ""}`, null, title, h("div.cards", null, drawn));
}

/** @type {(zone: Zone, title: HTMLElement, draw: Draw) => HTMLElement} */
function drawGrid({ cards, crossings, columns = 1, level }, title, draw) {
  const size = columns > 8 ? "dense" : level ? "mini" : "tiles";
  const cells = cards.map((card) => draw(card, size === "tiles" ? "card" : "square"));
  const between = crossings?.map((card, index) => {
    const crossing = draw(card, "crossing");
    // It stands at the far corner of this cell.
    crossing.style.setProperty("--row", String(Math.floor(index / (columns - 1)) + 1));
    crossing.style.setProperty("--column", String((index % (columns - 1)) + 1));
    return crossing;
  });
  const grid = h("div.grid", null, cells, between && h("div.crossings", null, between));
  return h(`div.zone.${size}`, { vars: { columns } }, title, size !== "tiles" && axes(cards, columns), grid);
}

/**
 * Squares too small for their names get them along two edges, as on a chess board.
 * @param {Card[]} cards
 * @param {number} columns
 */
function axes(cards, columns) {
  const firsts = cards.filter((_, index) => index % columns === 0);
  const files = cards.slice(0, columns).map(({ at }) => h("span", null, at?.match(/[a-z]+/)?.[0]));
  const ranks = firsts.map(({ at }) => h("span", null, at?.match(/\d+$/)?.[0]));
  return [h("div.files", { "aria-hidden": "true" }, files), h("div.ranks", { "aria-hidden": "true" }, ranks)];
}
