// Draws any game from the one table view.
import { drawCard, lookOf } from "./card.js";
import { badge, grouped, h } from "../../lib/dom.js";
import { icon } from "../icons.js";
import { named, nameOf, pawn } from "../seats.js";
import { drawSolid } from "./solid.js";

/** `before` is a state to mark changes against. `tap(card, zone)` gives a handler for a card that can be moved on. */
export function drawTable(game, state, { before, tap, level = "h2" } = {}) {
  const { zones, legend = {}, notice } = state.table;
  const scene = { game, legend, tap, earlier: before && new Map(before.table.zones.map((zone) => [zone.id, zone])) };
  const [shared, seats] = [[], []];
  for (const [title, own] of grouped(zones, (zone) => zone.group)) {
    const { seat } = own[0];
    const layers = own.filter((zone) => zone.level);
    const head = h(level, null, seat ? seatHeading(game, state, seat) : title);
    const figures = own.flatMap((zone) => (seat ? counters(zone.counters, legend) : []));
    const drawn = h(
      "div.zones",
      null,
      layers.length > 0 && drawSolid(layers),
      own.map((zone) => drawZone(scene, zone)),
    );
    const awaited = state.awaiting.seats.includes(seat) ? "awaited" : "";
    (seat ? seats : shared).push(
      h(`section.group.${awaited}`, null, head, figures.length > 0 && h("div.label", null, figures), drawn),
    );
  }
  const guesses = state.guesses > 0 && badge(`rests on ${state.guesses} guess${state.guesses > 1 ? "es" : ""}`, "warn");
  const status = h(
    "p.status",
    null,
    h("strong", null, statusOf(game, state)),
    counters(state.table.counters, legend),
    state.held && badge("on hold", "warn"),
    guesses,
    state.damaged && badge(`damaged: ${state.damaged}`, "warn"),
  );
  return h(
    "div.table",
    null,
    status,
    h("div.spread", null, h("div.shared", null, shared), h("div.seats", null, seats)),
    keyTo(legend),
    notice && h("p.caveat", null, notice),
  );
}

function seatHeading(game, state, seat) {
  const marks = [
    state.awaiting.seats.includes(seat) && badge("to move", "good"),
    state.winners.includes(seat) && badge("winner", "good"),
    state.withdrawn.includes(seat) && badge("withdrawn"),
  ];
  return [pawn(game, seat), h("span.name", null, nameOf(game, seat)), marks, h("span.score", null, state.scores[seat])];
}

function statusOf(game, state) {
  if (state.status === "playing") return named(game, state.turn);
  return `${state.winners.length ? `Won by ${state.winners.map((seat) => nameOf(game, seat)).join(", ")}` : "Nobody won"} (${state.reason})`;
}

const counters = (facts = {}, legend) =>
  Object.entries(facts).map(([name, value]) =>
    h("span.counter", null, icon(lookOf(legend, name)?.icon), `${name} `, h("b", null, value)),
  );

/** What the signs in the cards' corners stand for. */
function keyTo(legend) {
  const signs = Object.entries(legend).filter(([, look]) => look.icon && !look.colour);
  return (
    signs.length > 0 &&
    h(
      "p.key",
      null,
      signs.map(([name, look]) => h("span", null, icon(look.icon), name)),
    )
  );
}

function drawZone(scene, zone) {
  const old = scene.earlier && (scene.earlier.get(zone.id) ?? { cards: [] });
  const key = (card) => JSON.stringify({ ...card, moves: null });
  const unchanged = [...(old?.cards ?? []), ...(old?.crossings ?? [])].map(key);
  function draw(card, kind = "card") {
    const place = unchanged.indexOf(key(card));
    if (place >= 0) unchanged.splice(place, 1);
    // A row closes up, but a grid keeps a gap where a card was taken.
    const changed =
      old && ((place < 0 && Boolean(card.id || card.at)) || (zone.kind === "pile" && old.under !== zone.under));
    return drawCard(scene, zone, card, kind, changed, scene.tap?.(card, zone));
  }
  const title = h("div.label", null, zone.label, !zone.seat && counters(zone.counters, scene.legend));
  if (zone.kind === "pile") {
    const under = zone.under > 0 && h("span.count", null, `${zone.cards.length ? "+" : ""}${zone.under}`);
    return h(
      `div.zone.pile.${zone.under ? "deep" : ""}`,
      null,
      title,
      h("div.stacked", null, draw(zone.cards[0] ?? { id: "", hidden: zone.under > 0 }), under),
    );
  }
  if (zone.kind === "row") {
    const shown = zone.cards.length > 0 || !zone.seat;
    return (
      shown &&
      h(
        `div.zone.row.${zone.large ? "large" : ""}`,
        null,
        title,
        h(
          "div.cards",
          null,
          zone.cards.map((card) => draw(card)),
        ),
      )
    );
  }
  const size = zone.columns > 8 ? "dense" : zone.level ? "mini" : "tiles";
  const cells = zone.cards.map((card) => draw(card, size === "tiles" ? "card" : "square"));
  const crossings =
    zone.crossings &&
    h(
      "div.crossings",
      null,
      zone.crossings.map((card) => draw(card, "crossing")),
    );
  return h(
    `div.zone.${size}`,
    { vars: { columns: zone.columns } },
    title,
    size !== "tiles" && axes(zone),
    h("div.grid", null, cells, crossings),
  );
}

/** Squares too small for their names get them along two edges, as on a chess board. */
function axes({ cards, columns }) {
  const edge = (name, squares, part) =>
    h(
      `div.${name}`,
      { "aria-hidden": "true" },
      squares.map(({ at = "" }) => h("span", null, at.match(part)?.[0])),
    );
  return [
    edge("files", cards.slice(0, columns), /[a-z]+/),
    edge(
      "ranks",
      cards.filter((_, index) => index % columns === 0),
      /\d+$/,
    ),
  ];
}
