// Draws any game from the one table view.

import { badge, h } from "./dom.js";
import { icon } from "./icons.js";

export const nameOf = (game, seat) => game.names[seat] ?? seat;

export function pawn(game, seat) {
  const place = game.seats.indexOf(seat);
  const initial = [...nameOf(game, seat)][0].toUpperCase();
  const shared = game.seats.some((other) => other !== seat && nameOf(game, other).toUpperCase().startsWith(initial));
  return h(`span.pawn.seat-${place}`, { title: nameOf(game, seat), "aria-hidden": "true" }, shared ? place + 1 : initial);
}

/** `before` is a state to mark changes against. `tap(card, zone)` gives a handler for a card that can be moved on. */
export function drawTable(game, state, { before, tap, level = "h2" } = {}) {
  const groups = new Map();
  for (const zone of state.table.zones) groups.set(zone.group, [...(groups.get(zone.group) ?? []), zone]);
  const earlier = new Map(before?.table.zones.map((zone) => [zone.id, zone]));
  const [shared, seats] = [[], []];
  for (const [title, zones] of groups) {
    const { seat } = zones[0];
    const awaited = state.awaiting.seats.includes(seat);
    const head = seat
      ? h(level, null, pawn(game, seat), h("span.name", null, nameOf(game, seat)), awaited && badge("to move", "good"),
          state.winners.includes(seat) && badge("winner", "good"), state.withdrawn.includes(seat) && badge("withdrawn"), h("span.score", null, state.scores[seat]))
      : h(level, null, title);
    const drawn = zones.map((zone) => drawZone(game, zone, before && (earlier.get(zone.id) ?? { cards: [] }), tap));
    (seat ? seats : shared).push(h(`section.group.${awaited ? "awaited" : ""}`, null, head, h("div.zones", null, drawn)));
  }
  return h("div.table", null,
    h("p.status", null, h("strong", null, statusOf(game, state)), counters(state.table.counters), state.held && badge("on hold", "warn"),
      state.guesses > 0 && badge(`rests on ${state.guesses} guess${state.guesses > 1 ? "es" : ""}`, "warn")),
    h("div.spread", null, h("div.shared", null, shared), h("div.seats", null, seats)), state.table.notice && h("p.caveat", null, state.table.notice));
}

function statusOf(game, state) {
  if (state.status === "playing") return named(game, state.turn);
  return `${state.winners.length ? `Won by ${state.winners.map((seat) => nameOf(game, seat)).join(", ")}` : "Nobody won"} (${state.reason})`;
}

/** A sentence with the players' names in place of their seats. */
export const named = (game, text) => text.replace(/[\p{L}\p{N}_-]+/gu, (word) => (Object.hasOwn(game.names, word) ? game.names[word] : word));

const counters = (facts = {}) => Object.entries(facts).map(([name, value]) => h("span.counter", null, `${name} `, h("b", null, value)));

function drawZone(game, zone, old, tap) {
  const key = (card) => JSON.stringify({ ...card, moves: null });
  const unchanged = [...(old?.cards ?? []), ...(old?.crossings ?? [])].map(key);
  function draw(card, kind = "card") {
    const place = unchanged.indexOf(key(card));
    if (place >= 0) unchanged.splice(place, 1);
    const changed = old && ((place < 0 && Boolean(card.id)) || (zone.kind === "pile" && old.under !== zone.under));
    return drawCard(game, card, kind, changed, tap?.(card, zone), zone);
  }
  const title = h("div.label", null, zone.label, counters(zone.counters));
  if (zone.kind === "pile") {
    const under = zone.under > 0 && h("span.count", null, `${zone.cards.length ? "+" : ""}${zone.under}`);
    return h(`div.zone.pile.${zone.under ? "deep" : ""}`, null, title, h("div.stacked", null, draw(zone.cards[0] ?? { id: "", hidden: zone.under > 0 }), under));
  }
  if (zone.kind === "row") {
    const cards = zone.cards.map((card) => draw(card));
    return (cards.length > 0 || zone.counters) && h("div.zone.row", null, title, h("div.cards", null, cards));
  }
  const plain = !zone.seat && !zone.crossings && !zone.cards.some((card) => card.icon || card.facts);
  const size = zone.columns > 8 ? "dense" : plain ? "mini" : "tiles";
  const crossings = zone.crossings && h("div.crossings", null, zone.crossings.map((card) => draw(card, "crossing")));
  return h(`div.zone.${size}`, { vars: { columns: zone.columns } }, title, h("div.grid", null, zone.cards.map((card) => draw(card, size === "tiles" ? "card" : "square")), crossings));
}

function drawCard(game, card, kind, changed, onclick, zone) {
  const facts = Object.entries(card.facts ?? {});
  const what = card.label || card.id || (card.hidden ? "face down" : "empty");
  const description = [zone.kind === "pile" && zone.label, card.at, what !== card.at && what, ...facts.map((fact) => fact.join(" ")), card.count > 1 && `${card.count} of them`,
    card.spent && "used", card.guess && "a guess", ...(card.pieces ?? []).map((seat) => nameOf(game, seat)), changed && "changed"].filter(Boolean).join(", ");
  const marks = { blank: !card.id && !card.hidden, back: card.hidden, spent: card.spent, guess: card.guess, changed };
  const classes = [kind, card.colour, ...Object.keys(marks).filter((mark) => marks[mark])].join(".");
  const pieces = (card.pieces ?? []).map((seat) => pawn(game, seat));
  const face = {
    crossing: () => pieces,
    square: () => (pieces.length ? pieces : icon(card.icon) || (card.label ?? "").slice(0, 2)),
    card: () => [
      card.at && h("span.at", null, card.at), icon(card.icon), card.label && h("span.title", null, card.label),
      facts.map(([name, value]) => h("span.fact", null, `${name} `, h("b", null, value))),
      card.count > 1 && h("span.count", null, `×${card.count}`), card.guess && h("span.fact", null, "a guess"), pieces,
    ],
  }[kind]();
  if (!onclick) return h(`div.${classes}`, { title: description, role: "img", "aria-label": description }, face);
  return h(`button.${classes}`, { type: "button", onclick }, h("span.spoken", null, description), h("span.face", { "aria-hidden": "true" }, face));
}
