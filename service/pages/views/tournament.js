// The organiser's pages: events, players and rounds.

import { adminKey, Client, judges, linkWith, reach, rulesets, scopeOf, tokens } from "../lib/api.js";
import {
  ask,
  badge,
  button,
  choice,
  field,
  folded,
  form,
  grid,
  h,
  heading,
  panel,
  show,
  tabs,
  tick,
} from "../lib/dom.js";
import { rulesetFields } from "../components/new-game.js";

export const organises = (you) => ["admin", "organiser"].includes(you.role);
export const playerName = (event, id) => event.players.find((player) => player.id === id)?.name ?? id;

export async function tournamentsView(page) {
  const client = new Client(adminKey());
  const own = tokens()
    .map(scopeOf)
    .filter((scope) => scope.startsWith("t-"))
    .map((id) => ({ id, name: `Event ${id}` }));
  const events = adminKey() ? (await client.get("/tournaments")).tournaments : own;
  const [fields, read] = await rulesetFields(await rulesets());
  async function open(values) {
    const body = {
      ...(await read(values)),
      name: values.name,
      table_size: Number(values.size),
      same_deal: Boolean(values.same),
      delay: Number(values.delay),
    };
    location.hash = `#/tournaments/${(await client.post("/tournaments", body)).id}`;
  }
  const more = [
    field("Players to a table", "size", { type: "number", value: 3, required: true }),
    field("Viewers' delay, in seconds", "delay", { type: "number", value: 0 }),
    tick("The same deal at every table", "same"),
  ];
  const items = events.map((event) =>
    h(
      "li.panel",
      null,
      h("h2", null, h("a", { href: `#/tournaments/${event.id}` }, event.name)),
      event.ruleset && h("p.quiet", null, `${event.ruleset}, ${event.table_size} to a table`),
    ),
  );
  show(
    page,
    heading("Events"),
    adminKey() &&
      folded(
        "Open a new event",
        form([field("Name", "name", { required: true }), fields, more], "Open the event", open),
      ),
    h("ul.games", null, items.length ? items : h("li.quiet", null, "No events here. Each takes a sign-in link.")),
  );
}

export function eventHeading(event, current) {
  const base = `#/tournaments/${event.id}`;
  const links = [
    ["Rounds", base],
    ["Standings", `${base}/board`],
    ["Statistics", `${base}/statistics`],
    organises(event.you) && ["Table cards", `${base}/cards`],
    judges(event.you) && ["Result slips", `${base}/slips`],
  ];
  return heading(event.name, tabs("This event", links.filter(Boolean), current));
}

/** Call `refresh` when the event's stream has news, but at most once a second; and now and then in any case. */
export function keepCurrent(client, signal, refresh) {
  let [stale, ticks] = [false, 0];
  client.watch("", signal, () => (stale = true));
  const timer = setInterval(() => {
    if (!stale && ++ticks % 15) return;
    stale = false;
    refresh().catch(() => (stale = true));
  }, 1000);
  signal.addEventListener("abort", () => clearInterval(timer));
}

export async function tournamentView(page, id, _, signal) {
  const [client, first] = await reach("tournaments", id);
  const [rounds, players, sheet, links] = [h("div"), h("div"), h("div"), h("ul.bare")];
  const organiser = organises(first.you);
  let [event, drawn] = [first, ""];
  const act = (path, body, options) => client.post(path, body, options).then(refresh);

  async function refresh() {
    event = await client.get();
    if (drawn === (drawn = JSON.stringify(event))) return;
    show(rounds, event.rounds.toReversed().map(drawRound));
    show(players, grid("Players", ["Id", "Name", organiser ? "Change" : "Status"], event.players.map(drawPlayer)));
  }

  function drawRound({ round, closed, tables, byes }) {
    const rows = tables.map(({ table, game, seats, summary }) => [
      h("a", { href: `#/games/${game}` }, `Table ${table}`),
      seats.map((seat) =>
        h(
          "span.entrant",
          null,
          playerName(event, seat),
          summary?.winners.includes(seat) && " ★",
          summary && h("b", null, ` ${summary.scores[seat]}`),
        ),
      ),
      !summary
        ? badge("playing")
        : [
            badge(summary.reason || summary.status, summary.reason ? "" : "good"),
            summary.confirmed && badge("confirmed"),
            summary.disputes > 0 && h("a", { href: `#/games/${game}/judge` }, badge("judge called", "warn")),
          ],
    ]);
    const atTime = () =>
      confirm("End the games that are still being played, and close the round?") &&
      act(`/rounds/${round}/close`, { time: true });
    return panel(
      `Round ${round}${closed ? " (closed)" : ""}`,
      grid(`Round ${round}`, ["Game", "Players, in playing order", "Status"], rows),
      byes.length > 0 && h("p", null, `Bye: ${byes.map((seat) => playerName(event, seat)).join(", ")}`),
      !closed &&
        judges(event.you) &&
        h(
          "div.buttons",
          null,
          button("Close the round", () => act(`/rounds/${round}/close`)),
          button("Time is up", atTime),
          event.same_deal && event.mode === "table" && button("Stacking sheet", () => stack(round)),
        ),
    );
  }

  function drawPlayer(player) {
    const change = (body) => act(`/players/${player.id}`, body, { method: "PATCH" });
    const rename = () =>
      ask("The name; empty erases it", player.name ?? "").then((name) => name !== null && change({ name }));
    const tools = [
      button(player.dropped ? "Bring back" : "Drop", () => change({ dropped: !player.dropped })),
      button("Rename", () => rename()),
    ];
    return [
      player.id,
      [player.name ?? "(erased)", " ", player.dropped && badge("dropped")],
      organiser ? h("div.buttons.small", null, tools) : player.dropped ? "out" : "in",
    ];
  }

  async function stack(round) {
    const { stackings } = await client.post(`/rounds/${round}/sheet`);
    show(
      sheet,
      stackings.map(({ table_size, decks, face_up }) =>
        panel(
          `Stacking for a table of ${table_size}, from the top`,
          decks.map(({ deck, order }) => [
            h("h3", null, deck),
            h(
              "ol.stack",
              null,
              order.map((card, index) =>
                h(
                  "li",
                  null,
                  card,
                  face_up.filter((one) => one.deck === deck && one.index === index).map((one) => badge(one.at)),
                ),
              ),
            ),
          ]),
        ),
      ),
    );
  }

  async function listLinks() {
    const { tables, ...offices } = await client.get("/tokens");
    show(
      links,
      Object.entries(offices).map(([role, token]) =>
        h(
          "li",
          null,
          field(`Link for the ${role}`, role, {
            readonly: true,
            value: linkWith(`/tournaments/${id}${role === "viewer" ? "/board" : ""}`, token),
          }),
        ),
      ),
    );
  }

  function pair({ method, tables }) {
    const lines = tables
      .split("\n")
      .map((line) => line.match(/[^\s,]+/g))
      .filter(Boolean);
    const seated = lines.flat();
    const byes = event.players
      .filter((player) => !player.dropped && !seated.includes(player.id))
      .map((player) => player.id);
    return act("/rounds", {
      round: event.rounds.length + 1,
      method,
      ...(method === "manual" && { tables: lines, byes }),
    });
  }

  const byHand = h(
    "label",
    { hidden: true },
    "A line of player ids for each table; the rest get byes",
    h("textarea", { name: "tables", rows: 4 }),
  );
  const methods = choice(
    "Pairing",
    "method",
    [
      ["swiss", "Swiss"],
      ["random", "Random"],
      ["manual", "By hand"],
    ],
    null,
    { onchange: (change) => (byHand.hidden = change.target.value !== "manual") },
  );
  const adding = organiser && [
    form(field("Player's name", "name", { required: true }), "Add", ({ name }, _, filled) =>
      act("/players", { name }).then(() => filled.reset()),
    ),
    field("Or a spreadsheet (CSV) with a Name column", "file", {
      type: "file",
      onchange: ({ target }) => target.files[0] && act("/players", target.files[0]).finally(() => (target.value = "")),
    }),
  ];
  const exports = h(
    "div.buttons",
    null,
    button("Standings as CSV", () => client.download("/standings?format=csv")),
    judges(event.you) && button("Archive", () => client.download("/archive")),
    organiser && button("Show the links", listLinks),
  );
  await refresh();
  show(
    page,
    eventHeading(event, "Rounds"),
    h(
      "div.split",
      null,
      h("div", null, organiser && panel("", form([methods, byHand], "Pair the next round", pair)), sheet, rounds),
      h("div", null, panel("Players", adding, players), panel("Export and share", exports, links)),
    ),
  );
  keepCurrent(client, signal, refresh);
}
