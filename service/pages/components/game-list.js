// The list of games and its filters: those in play, then the recent ones.
/** @import { Option } from "../lib/elements.js" */
/** @import { Search } from "../lib/keyring.js" */
/** @import { Schemas, Summary, Visit } from "../lib/types.js" */
import { addressKeeper } from "../lib/address.js";
import { withOffset } from "../lib/days.js";
import { h } from "../lib/dom.js";
import { DeadLink } from "../lib/errors.js";
import { readableGames } from "../lib/keyring.js";
import { Resource } from "../lib/resource.js";
import { adminKey, markOf } from "../lib/tokens.js";
import { button } from "./basics.js";
import { dayField } from "./club/words.js";
import { choice, field, picked } from "./forms.js";
import { gameCard } from "./game-card.js";
import { rulesetOptions } from "./ruleset-fields.js";
import { staleBanner } from "./unreachable.js";

/** @type {Option<Summary["status"] | "">[]} */
const STATUSES = [
  ["", "Any"],
  ["playing", "playing"],
  ["finished", "finished"],
];

/** @type {Option<Summary["mode"] | "">[]} */
const MODES = [
  ["", "Any"],
  ["seeded", "dealt on screen"],
  ["table", "real cards"],
];

/** @type {Option<"true" | "false" | "">[]} */
const DISPUTES = [
  ["", "Any"],
  ["true", "one is open"],
  ["false", "none is open"],
];

/** Milliseconds without a key press after which a name is looked for. */
const TYPING = 250;

/** How many games a section shows at first, and how many each press of its button adds. */
const STEP = 12;

/** The list is of many keys' games, and no one stream tells of them all. */
const READ_EVERY = 5000;

/** @typedef {{ title: string, games: Summary[], more: boolean }} Section */

/**
 * The filters are kept in the address, where Back finds them.
 * @param {Schemas["RulesetSummary"][]} known
 * @param {Visit} visit
 */
export async function gameList(known, { query, signal }) {
  const setAddress = addressKeeper(signal);
  const filters = h("div.finding", { oninput: refilter }, filterFields(known, query));
  /** By a section's title. @type {Record<string, number>} */
  let wanted = {};
  let timer = 0;
  /** A member's page links to their games, and to those with one opponent. */
  const member = query.get("member")?.split(",") ?? [];
  const isFiltered = () => member.length > 0 || Object.values(valuesOf(filters)).some(Boolean);
  const live = await Resource.open(signal, { read: keepingRole(load), every: READ_EVERY });

  /** @param {Event} event */
  function refilter(event) {
    setAddress({ ...valuesOf(filters), member: member.join() });
    wanted = {};
    clearTimeout(timer);
    timer = setTimeout(() => live.wake(), event.target instanceof HTMLSelectElement ? 0 : TYPING);
  }

  function load() {
    /** @type {Record<string, Search>} */
    const searches = isFiltered()
      ? { Found: { ...searchFor(valuesOf(filters)), member: member.length ? member : undefined } }
      : { "In play": { status: "playing" }, Recent: { status: "finished" } };
    return Promise.all(Object.entries(searches).map(([title, search]) => read(title, search, wanted[title] ?? STEP)));
  }

  /** @param {Section[]} sections */
  function draw(sections) {
    const { whatIfs, nested } = families(sections.flatMap(({ games }) => games));
    /** @param {Summary} game */
    const card = (game) =>
      gameCard(game, known.find(({ id }) => id === game.ruleset)?.name ?? game.ruleset, whatIfs.get(game.id) ?? []);
    const drawn = sections.flatMap(({ title, games, more }) => {
      const [own, most] = [games.filter(({ id }) => !nested.has(id)), wanted[title] ?? STEP];
      function showMore() {
        wanted[title] = (wanted[title] ?? STEP) + STEP;
        return live.refresh();
      }
      const next = (more || own.length > most) && button("More", showMore, { "aria-label": `More: ${title}` });
      const cards = h("ul.games", null, own.slice(0, most).map(card));
      return own.length || next ? h("section", { "data-key": title }, h("h2", null, title), cards, next) : [];
    });
    const empty = adminKey() ? "No games yet." : "No games here. Private ones take a sign-in link.";
    filters.hidden = !drawn.length && !isFiltered() && !filters.contains(document.activeElement);
    return drawn.length ? drawn : h("p.quiet", null, isFiltered() ? "No game matches." : empty);
  }

  const whose = member.length > 1 ? "Only the games that two members played together. " : "Only one member's games. ";
  const narrowed = member.length > 0 && h("p", null, whose, h("a", { href: "#/" }, "Show all games"));
  const element = [staleBanner(live), narrowed, filters, live.part(draw, "div.game-lists")];
  return { element, refresh: () => live.wake() };
}

/**
 * The admin's list must not turn into a stranger's when their key stops working.
 * @param {() => Promise<Section[]>} load
 */
function keepingRole(load) {
  /** @type {string | undefined} */
  let admin;
  return async () => {
    const sections = await load();
    if (admin && !adminKey()) throw new DeadLink(markOf(admin));
    admin = adminKey();
    return sections;
  };
}

/**
 * @param {string} title
 * @param {Search} search
 * @param {number} least
 * @returns {Promise<Section>}
 */
async function read(title, search, least) {
  const games = [];
  /** @type {string | undefined} */
  let after;
  do {
    const { found, next } = await readableGames({ ...search, after });
    games.push(...found.map(({ game }) => game));
    after = next;
  } while (after && games.filter(({ fork }) => !fork).length < least && games.length < 10 * least);
  return { title, games, more: Boolean(after) };
}

/**
 * Each what-if goes under the first game of its line that is among these.
 * @param {Summary[]} games
 */
function families(games) {
  const byId = new Map(games.map((game) => [game.id, game]));
  /** @type {Map<string, Summary[]>} */
  const whatIfs = new Map();
  for (const game of byId.values()) {
    // A set, since imported records can name each other as their originals.
    const line = new Set([game]);
    for (const one of line) line.add(byId.get(one.fork?.game ?? "") ?? one);
    const first = [...line].find((one) => !byId.has(one.fork?.game ?? "")) ?? game;
    if (first !== game) whatIfs.set(first.id, [...(whatIfs.get(first.id) ?? []), game]);
  }
  return { whatIfs, nested: new Set([...whatIfs.values()].flat().map(({ id }) => id)) };
}

/**
 * @param {Schemas["RulesetSummary"][]} known
 * @param {URLSearchParams} query
 */
function filterFields(known, query) {
  /** @type {(label: string, name: string, placeholder?: string) => HTMLElement} */
  const words = (label, name, placeholder) =>
    field(label, name, { type: "search", maxlength: 80, placeholder, value: query.get(name)?.slice(0, 80) });
  const fields = h(
    "div.filters",
    null,
    choice("Game", "ruleset", [["", "All games"], ...rulesetOptions(known)], query.get("ruleset")),
    choice("Status", "status", STATUSES, query.get("status")),
    choice("Cards", "mode", MODES, query.get("mode")),
    words("Winner", "winner", "First or last name"),
    choice("Disputes", "disputed", DISPUTES, query.get("disputed")),
    dayField("From", "since", query.get("since")),
    dayField("To", "until", query.get("until")),
  );
  const open = Object.values(valuesOf(fields)).some(Boolean);
  return [
    words("Find a player's games", "name", "Part of a name"),
    h("details", { open }, h("summary", null, "More filters"), fields),
  ];
}

/**
 * The days are the browser's own, as the list shows them.
 * @param {Record<string, string>} values
 * @returns {Search}
 */
const searchFor = ({ ruleset, name, winner, status, mode, disputed, since, until }) => ({
  ruleset,
  name: name ? [name] : undefined,
  winner: winner ? [winner] : undefined,
  status: picked(STATUSES, status) || undefined,
  mode: picked(MODES, mode) || undefined,
  disputed: disputed ? disputed === "true" : undefined,
  since: since && withOffset(`${since}T00:00:00`),
  until: until && withOffset(`${until}T23:59:59.999`),
});

/** A date that is half typed counts as none. @param {HTMLElement} filters */
export function valuesOf(filters) {
  const inputs = [...filters.querySelectorAll("select"), ...filters.querySelectorAll("input")];
  return Object.fromEntries(inputs.map((input) => [input.name, input.validity.valid ? input.value.trim() : ""]));
}
