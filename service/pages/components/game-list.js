// The list of games, its filters, and a picture of each table.
/** @import { Option } from "../lib/elements.js" */
/** @import { ApiClient, Schemas, Summary } from "../lib/types.js" */
import { h, show } from "../lib/dom.js";
import { expected } from "../lib/errors.js";
import { adminKey } from "../lib/tokens.js";
import { present } from "../lib/values.js";
import { button } from "./basics.js";
import { choice, field, picked } from "./forms.js";
import { badges } from "./game-panels.js";
import { rulesetOptions } from "./ruleset-fields.js";
import { nameOf, pawn } from "./seats.js";
import { drawTable } from "./table/table.js";

/** @type {Option<Summary["status"] | "">[]} */
const STATUSES = [
  ["", "Any"],
  ["playing", "playing"],
  ["finished", "finished"],
];

/** @type {Option<Summary["mode"] | "">[]} */
const MODES = [
  ["", "Any"],
  ["seeded", "seeded"],
  ["table", "table"],
];

/**
 * @param {ApiClient} client
 * @param {Schemas["RulesetSummary"][]} known
 * @param {AbortSignal} signal
 */
export async function gameList(client, known, signal) {
  const list = h("ul.games");
  const more = button("More", () => load(more.value));
  const preview = previews(client, signal);
  const filters = h(
    "div.filters",
    { onchange: () => load() },
    choice("Game", "ruleset", [["", "All games"], ...rulesetOptions(known)]),
    choice("Status", "status", STATUSES),
    choice("Mode", "mode", MODES),
    field("Seat", "seat"),
  );

  /** @param {string} [after] */
  async function load(after) {
    const { games, next } = await matching(client, filters, after);
    const items = games.map((game) => summary(game, known, preview(game)));
    if (after) list.append(...items);
    else show(list, items.length ? items : h("li.quiet", null, "No games here. Private ones take a sign-in link."));
    more.hidden = !next;
    more.value = next ?? "";
  }

  await load();
  return [filters, list, more];
}

/**
 * @param {ApiClient} client
 * @param {HTMLElement} filters
 * @param {string | undefined} after
 */
function matching(client, filters, after) {
  const inputs = [...filters.querySelectorAll("select"), ...filters.querySelectorAll("input")];
  const { ruleset, status, mode, seat } = Object.fromEntries(inputs.map((input) => [input.name, input.value.trim()]));
  return client.get("/games", {
    query: {
      ruleset,
      seat,
      after,
      status: picked(STATUSES, status) || undefined,
      mode: picked(MODES, mode) || undefined,
    },
  });
}

/**
 * Gives each game a picture of its table, which is fetched once it comes into view.
 * @param {ApiClient} client
 * @param {AbortSignal} signal
 * @returns {(game: Summary) => HTMLElement}
 */
function previews(client, signal) {
  /** @type {WeakMap<Element, Summary>} */
  const games = new WeakMap();
  const observer = new IntersectionObserver((sightings) => {
    for (const { target } of sightings.filter((one) => one.isIntersecting)) {
      observer.unobserve(target);
      const game = present(games.get(target));
      // A game whose table cannot be had is listed without one.
      client
        .get("/games/{id}/state", { path: { id: game.id } })
        .then((state) => show(target, drawTable(game, state, { level: "h3" })), expected);
    }
  });
  signal.addEventListener("abort", () => observer.disconnect());
  return (game) => {
    const picture = h("div.preview", { inert: true });
    games.set(picture, game);
    // A tournament may keep a table from its viewers for a while.
    if (!game.seating || adminKey()) observer.observe(picture);
    return h("div.window", null, picture);
  };
}

/**
 * @param {Summary} game
 * @param {Schemas["RulesetSummary"][]} known
 * @param {HTMLElement} picture
 */
function summary(game, known, picture) {
  const name = known.find((one) => one.id === game.ruleset)?.name ?? game.ruleset;
  const players = game.seats.map((seat) =>
    h(
      game.winners.includes(seat) ? "li.won" : "li",
      null,
      pawn(game, seat),
      h("span.name", null, nameOf(game, seat), game.winners.includes(seat) && " ★"),
      h("b", null, game.scores[seat]),
    ),
  );
  return h(
    "li.panel",
    null,
    picture,
    h("h2", null, h("a", { href: `#/games/${game.id}` }, name)),
    h("p.quiet", null, game.title || new Date(game.created).toLocaleString()),
    h("ul.players", null, players),
    h("p", null, badges(game)),
  );
}
