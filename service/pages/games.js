// The list of games; opening, importing and exporting one.

import { adminKey, Client, judges, linkWith, rulesets, scopeOf, signOut, tokens } from "./api.js";
import { badge, button, choice, field, folded, form, guarded, h, heading, show, tabs, tick } from "./dom.js";
import { nameOf, pawn } from "./table.js";

export async function gamesView(page, _, query, signal) {
  const client = new Client(adminKey() ?? tokens()[0]);
  const known = await rulesets();
  const list = h("ul.games");
  const more = button("More", () => load(more.value));
  const filters = h("div.filters", { onchange: () => load() },
    choice("Game", "ruleset", [["", "All games"], ...known.map((one) => [one.id, one.name])]),
    choice("Status", "status", [["", "Any"], "playing", "finished"]), choice("Mode", "mode", [["", "Any"], "seeded", "table"]), field("Seat", "seat"));

  async function load(after = "") {
    const wanted = [...filters.querySelectorAll("[name]")].map((input) => [input.name, input.value.trim()]);
    const { games, next } = await client.get(`/games?${new URLSearchParams([...wanted, ["after", after]])}`);
    const items = games.map((game) => summary(game, known));
    after ? list.append(...items) : show(list, items.length ? items : h("li.quiet", null, "No games here. Private ones take a sign-in link."));
    Object.assign(more, { hidden: !next, value: next });
  }

  async function bring(file) {
    if (file) location.hash = `#/games/${(await client.post("/records", file)).id}`;
  }
  addEventListener("dragover", (event) => event.preventDefault(), { signal });
  addEventListener("drop", guarded((event) => (event.preventDefault(), bring(event.dataTransfer.files[0]))), { signal });

  try {
    await load();
  } catch (error) {
    // A token that this server no longer knows must not hide the public games.
    if (error.status !== 401) throw error;
    signOut(client.token);
    return gamesView(page, _, query, signal);
  }
  const tools = adminKey() && h("div.columns", null, folded("Open a new game", await newGame(client, known)),
    folded("Import a record", h("p.drop", null, "Drop a JSON or text record anywhere on this page."), field("Or choose a file", "file", { type: "file", onchange: (event) => bring(event.target.files[0]) })));
  show(page, heading("Games"), tools, filters, list, more);
}

function summary(game, known) {
  const players = game.seats.map((seat) =>
    h(game.winners.includes(seat) ? "li.won" : "li", null, pawn(game, seat), h("span.name", null, nameOf(game, seat), game.winners.includes(seat) && " ★"), h("b", null, game.scores[seat])));
  return h("li.panel", null,
    h("h2", null, h("a", { href: `#/games/${game.id}` }, known.find((one) => one.id === game.ruleset)?.name ?? game.ruleset)),
    h("p.quiet", null, game.title || new Date(game.created).toLocaleString()), h("ul.players", null, players), h("p", null, badges(game)));
}

const badges = (game) => [
  badge(game.status === "finished" ? `finished: ${game.reason}` : "playing", game.status === "playing" ? "good" : ""), badge(game.mode === "table" ? "real cards" : "seeded"),
  game.confirmed && badge("confirmed"), game.disputes > 0 && badge("disputed", "warn"), game.seed_known && badge("seed known", "warn"), game.imported && badge("imported"),
];

/** Fields for a ruleset, its options and a pack, and a function that reads their values. */
export async function rulesetFields(known) {
  const box = h("div.fields");
  let options;
  async function chosen(id) {
    const ruleset = await new Client().get(`/rulesets/${id}`);
    options = Object.entries(ruleset.options.properties).map(([name, schema]) => [name, { ...schema, ...schema.anyOf?.[0] }]);
    show(box, h("p.quiet.wide", null, `${ruleset.min_seats} to ${ruleset.max_seats} players. ${ruleset.notice}`), options.map(([name, schema]) => {
      const [label, key] = [name.replaceAll("-", " "), `option ${name}`];
      if (schema.enum || schema.type === "boolean") return choice(label, key, schema.enum ?? [[true, "on"], [false, "off"]], schema.default);
      const placeholder = { array: "a, b, …", object: "seat: a b c; seat: …" }[schema.type] ?? schema.default;
      return field(label, key, { type: schema.type === "integer" ? "number" : "text", placeholder, title: schema.description });
    }));
  }
  await chosen(known[0].id);
  async function read(values) {
    const given = options.filter(([name]) => values[`option ${name}`]).map(([name, schema]) => [name, parsed(values[`option ${name}`], schema)]);
    return { ruleset: values.ruleset, mode: values.mode, options: Object.fromEntries(given), pack: values.pack.size ? await values.pack.text() : null };
  }
  const fields = [
    choice("Game", "ruleset", known.map((one) => [one.id, one.name]), null, { onchange: (event) => chosen(event.target.value) }),
    choice("Cards", "mode", [["table", "Real cards, with a scribe"], ["seeded", "Dealt by the service"]]), box, field("Your own pack (optional)", "pack", { type: "file" }),
  ];
  return [fields, read];
}

export const commaList = (text) => text.split(",").map((part) => part.trim()).filter(Boolean);

function parsed(text, schema) {
  if (schema.type === "array") return schema.items.type === "integer" ? text.match(/\d+/g)?.map(Number) : commaList(text);
  if (schema.type !== "object") return schema.enum ? text : JSON.parse(text);
  return Object.fromEntries(text.split(";").map((part) => part.split(":")).map(([seat, words = ""]) => [seat.trim(), words.match(/[^\s,]+/g)]));
}

async function newGame(client, known) {
  const [fields, read] = await rulesetFields(known);
  const more = [field("Seats, in playing order", "seats", { required: true, placeholder: "ana, bo, cy" }), field("Title", "title"), field("Seed (optional)", "seed"), tick("Anyone may watch", "public")];
  return form([fields, more], "Open the game", async (values) => {
    const body = { ...(await read(values)), seats: commaList(values.seats), title: values.title, seed: values.seed || null, public: Boolean(values.public) };
    location.hash = `#/games/${(await client.post("/games", body)).id}/play`;
  });
}

export function gameHeading(game, current) {
  const base = `#/games/${game.id}`;
  const links = [["Replay", base], game.you.role !== "viewer" && ["Play", `${base}/play`], [judges(game.you) ? "Judge" : "Audit", `${base}/judge`], ["Rules", `#/rules/${game.ruleset}`]];
  const event = game.seating && tokens().some((token) => ["", game.seating.tournament].includes(scopeOf(token))) && [["Event", `#/tournaments/${game.seating.tournament}`]];
  return heading(game.title || game.seats.map((seat) => nameOf(game, seat)).join(" · "), tabs("This game", [...links, ...(event || [])].filter(Boolean), current));
}

export function sharing(client, game) {
  const links = h("ul.plain");
  async function list() {
    const { seats, ...offices } = await client.get("/tokens");
    const paths = { judge: "/judge", viewer: "" };
    const all = [...Object.entries(seats).map(([seat, token]) => [seat, "/play", token]), ...Object.entries(offices).map(([role, token]) => [role, paths[role] ?? "/play", token])];
    show(links, all.map(([who, path, token]) => h("li", null, field(`Link for ${who}`, who, { readonly: true, value: linkWith(`/games/${game.id}${path}`, token), onfocus: (event) => event.target.select() }))));
  }
  return folded("Export and share", h("p", null, badges(game)),
    h("div.buttons", null, button("Export JSON", () => client.download("/record")), button("Export text", () => client.download("/record?format=text")),
      ["admin", "organiser"].includes(game.you.role) && button("Show the links", list)), links);
}

export function concluding(client, game, then) {
  const seats = game.seats.map((seat) => [seat, nameOf(game, seat)]);
  const reasons = [["time", "Time is up"], ["reported", "A reported result"], ["withdraw", "A player withdraws"], ["forfeit", "A forfeit"], ["abandoned", "Abandoned"], ["void", "Void"]];
  const scores = seats.map(([seat, name]) => field(`${name}'s score, if reported`, `score ${seat}`, { type: "number" }));
  return folded("End the game early", form([choice("Why", "reason", reasons), choice("Who withdraws or forfeits", "seat", seats), scores], "Put it on record", async ({ reason, seat, ...rest }) => {
    const given = Object.entries(rest).filter(([, score]) => score).map(([name, score]) => [name.slice(6), Number(score)]);
    await (reason === "withdraw" ? client.post("/withdrawals", { seat }) : client.post("/conclusions", { reason, scores: Object.fromEntries(given), seat: reason === "forfeit" ? seat : null }));
    await then();
  }));
}
