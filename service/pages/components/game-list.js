// The list of games, its filters, and a picture of each table.
/** @import { Option } from "../lib/elements.js" */
/** @import { Listed, Search } from "../lib/keyring.js" */
/** @import { Schemas, Summary, Visit } from "../lib/types.js" */
import { addressKeeper } from "../lib/address.js";
import { api } from "../lib/api.js";
import { isBot } from "../lib/bots.js";
import { h, show } from "../lib/dom.js";
import { expected } from "../lib/errors.js";
import { readableGames } from "../lib/keyring.js";
import { adminKey } from "../lib/tokens.js";
import { present } from "../lib/values.js";
import { badge, button, folded } from "./basics.js";
import { choice, field, picked } from "./forms.js";
import { rulesetOptions } from "./ruleset-fields.js";
import { nameOf, pawn } from "./seats.js";
import { drawTable } from "./table/table.js";
import { badges } from "./summary.js";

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

/** @type {Option<"true" | "false" | "">[]} */
const DISPUTES = [
  ["", "Any"],
  ["true", "one is open"],
  ["false", "none is open"],
];

/** Milliseconds without a key press after which a name is looked for. */
const TYPING = 250;

/**
 * The filters are kept in the address, where Back finds them.
 * @param {Schemas["RulesetSummary"][]} known
 * @param {Visit} visit
 */
export async function gameList(known, { query, signal }) {
  const list = h("ul.games");
  const more = button("More", () => load(more.value));
  const preview = previews(signal);
  const setAddress = addressKeeper(signal);
  const filters = h("div", { oninput: refilter }, filterFields(known, query));
  let timer = 0;
  let asked = 0;

  /** @param {Event} event */
  function refilter(event) {
    setAddress(valuesOf(filters));
    more.hidden = true;
    clearTimeout(timer);
    timer = setTimeout(() => load(), event.target instanceof HTMLSelectElement ? 0 : TYPING);
  }

  /** @param {string} [after] */
  async function load(after) {
    const turn = ++asked;
    const values = valuesOf(filters);
    const { found, next } = await readableGames({ ...searchFor(values), after });
    if (turn !== asked) return;
    const items = found.map((listed) => summary(listed.game, known, preview(listed)));
    const filtered = Object.values(values).some(Boolean);
    const empty = adminKey() ? "No games yet." : "No games here. Private ones take a sign-in link.";
    const none = filtered ? "No game matches." : empty;
    if (after) list.append(...items);
    else show(list, items.length ? items : h("li.quiet", null, none));
    more.hidden = !next;
    more.value = next ?? "";
  }

  await load();
  return [filters, list, more];
}

/**
 * @param {Schemas["RulesetSummary"][]} known
 * @param {URLSearchParams} query
 */
function filterFields(known, query) {
  /** @type {(label: string, name: string, placeholder?: string) => HTMLElement} */
  const words = (label, name, placeholder) =>
    field(label, name, { type: "search", maxlength: 80, placeholder, value: query.get(name)?.slice(0, 80) });
  /** @type {(label: string, name: string) => HTMLElement} */
  const day = (label, name) =>
    field(label, name, { type: "date", min: "1970-01-01", max: "2999-12-31", value: query.get(name) ?? "" });
  const rarer = folded(
    "More filters",
    h(
      "div.filters",
      null,
      words("Winner", "winner", "First or last name"),
      choice("Disputes", "disputed", DISPUTES, query.get("disputed")),
      day("From", "since"),
      day("To", "until"),
    ),
  );
  if (["winner", "disputed", "since", "until"].some((name) => query.get(name))) rarer.toggleAttribute("open");
  const usual = h(
    "div.filters",
    null,
    choice("Game", "ruleset", [["", "All games"], ...rulesetOptions(known)], query.get("ruleset")),
    choice("Status", "status", STATUSES, query.get("status")),
    choice("Mode", "mode", MODES, query.get("mode")),
    words("Player", "name"),
  );
  return [usual, rarer];
}

/**
 * The days are the browser's own, as the list shows them.
 * @param {Record<string, string>} values
 * @returns {Search}
 */
const searchFor = ({ ruleset, name, winner, status, mode, disputed, since, until }) => ({
  ruleset,
  name,
  winner,
  status: picked(STATUSES, status) || undefined,
  mode: picked(MODES, mode) || undefined,
  disputed: disputed ? disputed === "true" : undefined,
  since: since && new Date(`${since}T00:00`).toISOString(),
  until: until && new Date(`${until}T23:59:59.999`).toISOString(),
});

/** A date that is half typed counts as none. @param {HTMLElement} filters */
function valuesOf(filters) {
  const inputs = [...filters.querySelectorAll("select"), ...filters.querySelectorAll("input")];
  return Object.fromEntries(inputs.map((input) => [input.name, input.validity.valid ? input.value.trim() : ""]));
}

/**
 * Gives each game a picture of its table, which is fetched once it comes into view.
 * @param {AbortSignal} signal
 * @returns {(listed: Listed) => HTMLElement}
 */
function previews(signal) {
  /** @type {WeakMap<Element, Listed>} */
  const games = new WeakMap();
  const observer = new IntersectionObserver((sightings) => {
    for (const { target } of sightings.filter((one) => one.isIntersecting)) {
      observer.unobserve(target);
      const { game, token } = present(games.get(target));
      // A game whose table cannot be had is listed without one.
      api(token)
        .get("/games/{id}/state", { path: { id: game.id } })
        .then(
          (state) => show(target, h("div.preview", { inert: true }, drawTable(game, state, { level: "h3" }))),
          expected,
        );
    }
  });
  signal.addEventListener("abort", () => observer.disconnect());
  return (listed) => {
    // It is the frame that is watched: an empty picture has no height, and may never count as in view.
    const frame = h("div.window");
    games.set(frame, listed);
    // A tournament may keep a table from its viewers for a while.
    if (!listed.game.seating || adminKey()) observer.observe(frame);
    return frame;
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
      isBot(game, seat) && badge("bot"),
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
