// The list of games, and importing one.
import { adminKey, Client, rulesets, signOut, tokens } from "../lib/api.js";
import { button, choice, field, folded, guarded, h, heading, show } from "../lib/dom.js";
import { badges } from "../components/game-panels.js";
import { newGame } from "../components/new-game.js";
import { nameOf, pawn } from "../components/seats.js";
import { drawTable } from "../components/table/table.js";

export async function gamesView(page, _, query, signal) {
  const client = new Client(adminKey() ?? tokens()[0]);
  const known = await rulesets();
  const list = h("ul.games");
  const more = button("More", () => load(more.value));
  const filters = h(
    "div.filters",
    { onchange: () => load() },
    choice("Game", "ruleset", [["", "All games"], ...known.map((one) => [one.id, one.name])]),
    choice("Status", "status", [["", "Any"], "playing", "finished"]),
    choice("Mode", "mode", [["", "Any"], "seeded", "table"]),
    field("Seat", "seat"),
  );

  const preview = previews(client, signal);

  async function load(after = "") {
    const wanted = [...filters.querySelectorAll("[name]")].map((input) => [input.name, input.value.trim()]);
    const { games, next } = await client.get(`/games?${new URLSearchParams([...wanted, ["after", after]])}`);
    const items = games.map((game) => summary(game, known, preview(game)));
    after
      ? list.append(...items)
      : show(list, items.length ? items : h("li.quiet", null, "No games here. Private ones take a sign-in link."));
    Object.assign(more, { hidden: !next, value: next });
  }

  async function bring(file) {
    if (file) location.hash = `#/games/${(await client.post("/records", file)).id}`;
  }
  addEventListener("dragover", (event) => event.preventDefault(), { signal });
  addEventListener(
    "drop",
    guarded((event) => (event.preventDefault(), bring(event.dataTransfer.files[0]))),
    { signal },
  );

  try {
    await load();
  } catch (error) {
    // A token that this server no longer knows must not hide the public games.
    if (error.status !== 401) throw error;
    signOut(client.token);
    return gamesView(page, _, query, signal);
  }
  const tools =
    adminKey() &&
    h(
      "div.columns",
      null,
      folded("Open a new game", await newGame(client, known)),
      folded(
        "Import a record",
        h("p.drop", null, "Drop a JSON or text record anywhere on this page."),
        field("Or choose a file", "file", { type: "file", onchange: (event) => bring(event.target.files[0]) }),
      ),
    );
  show(page, heading("Games"), tools, filters, list, more);
}

/** Gives each game a picture of its table, which is fetched once it comes into view. */
function previews(client, signal) {
  const games = new WeakMap();
  const observer = new IntersectionObserver((sightings) => {
    for (const { target } of sightings.filter((one) => one.isIntersecting)) {
      observer.unobserve(target);
      const game = games.get(target);
      client.get(`/games/${game.id}/state`).then(
        (state) => show(target, drawTable(game, state, { level: "h3" })),
        () => {},
      );
    }
  });
  signal.addEventListener("abort", () => observer.disconnect());
  return (game) => {
    const picture = h("div.preview", { inert: true });
    games.set(picture, game);
    // An event may keep a table from its viewers for a while.
    if (!game.seating || adminKey()) observer.observe(picture);
    return h("div.window", null, picture);
  };
}

function summary(game, known, picture) {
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
    h(
      "h2",
      null,
      h("a", { href: `#/games/${game.id}` }, known.find((one) => one.id === game.ruleset)?.name ?? game.ruleset),
    ),
    h("p.quiet", null, game.title || new Date(game.created).toLocaleString()),
    h("ul.players", null, players),
    h("p", null, badges(game)),
  );
}
