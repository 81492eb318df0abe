// What an event puts on paper and on the wall, and the way from a table's card to its present game.

import { Client, linkWith, reach, stored } from "../lib/api.js";
import { badge, button, choice, field, grid, h, panel, show, svg } from "../lib/dom.js";
import { eventHeading, keepCurrent, playerName } from "./tournament.js";

export async function boardView(page, id, _, signal) {
  const [client, first] = await reach("tournaments", id);
  const wall = h("div.wall");
  async function refresh() {
    const [event, { standings, round }] = await Promise.all([client.get(), client.get("/standings")]);
    const rows = standings.map((row) => [
      row.rank,
      [row.name || row.player, " ", row.dropped && badge("dropped")],
      h("b", null, row.points),
      row.opponents,
    ]);
    const half = rows.length > 12 ? Math.ceil(rows.length / 2) : rows.length;
    const lists = [rows.slice(0, half), rows.slice(half)]
      .filter((part) => part.length)
      .map((part, place) => grid(`Standings, part ${place + 1}`, ["Rank", "Player", "Points", "Opp."], part));
    const playing = (event.rounds.at(-1)?.tables ?? []).filter(({ summary }) => summary?.status !== "finished");
    const tables = playing.map(({ table, seats }) =>
      h("li", null, h("b", null, table), seats.map((seat) => playerName(event, seat)).join(", ")),
    );
    show(
      wall,
      panel(round ? `Standings, round ${round}` : "Players", h("div.columns", null, lists)),
      tables.length > 0 && panel("Now playing", h("ul.now", null, tables)),
    );
  }
  await refresh();
  show(page, eventHeading(first, "Standings"), wall);
  keepCurrent(client, signal, refresh);
}

export async function statisticsView(page, id) {
  const [client, event] = await reach("tournaments", id);
  const { games, by_player, by_seat, moves, minutes } = await client.get("/statistics");
  const columns = ["Games", "Wins", "Mean place", "Mean score"];
  const figures = (one) => [one.games, one.wins, one.mean_place, one.mean_score];
  const players = Object.entries(by_player).toSorted(([, one], [, other]) => one.mean_place - other.mean_place);
  const lengths = Object.entries({ Moves: moves, Minutes: minutes }).filter(([, spread]) => spread);
  show(
    page,
    eventHeading(event, "Statistics"),
    games
      ? h(
          "div.columns",
          null,
          panel(
            "By player",
            grid(
              "By player",
              ["Player", ...columns],
              players.map(([player, one]) => [playerName(event, player), ...figures(one)]),
            ),
          ),
          h(
            "div",
            null,
            panel(
              "By seat",
              grid(
                "By seat",
                ["Seat", ...columns],
                by_seat.map((one) => [`${one.seat} of ${one.table_size}`, ...figures(one)]),
              ),
            ),
            lengths.length > 0 &&
              panel(
                "A game's length",
                grid(
                  "Length",
                  ["In", "Least", "Median", "Most"],
                  lengths.map(([name, one]) => [name, one.least, one.median, one.most]),
                ),
              ),
          ),
        )
      : panel("", h("p", null, "No game has finished yet.")),
  );
}

async function qrCode(token, text, label) {
  const { rows } = await new Client(token).post("/qr-codes", { text });
  const d = rows
    .flatMap((row, y) =>
      [...row.matchAll(/1+/g)].map((run) => `M${run.index} ${y}h${run[0].length}v1h-${run[0].length}z`),
    )
    .join("");
  return svg(
    "svg",
    {
      viewBox: `-4 -4 ${rows.length + 8} ${rows.length + 8}`,
      class: "qr",
      role: "img",
      "aria-label": label,
      "shape-rendering": "crispEdges",
    },
    svg("path", { d }),
  );
}

export async function cardsView(page, id) {
  const [client, event] = await reach("tournaments", id);
  const { tables } = await client.get("/tokens");
  const cards = h("div.sheets");
  async function draw(origin) {
    show(
      cards,
      await Promise.all(
        tables.map(async (token, place) => {
          const link = `${linkWith(`/tournaments/${id}/table`, token).replace(location.origin, origin.replace(/\/$/, ""))}&n=${place + 1}`;
          return h(
            "section.sheet.centred",
            null,
            h("h2", null, `Table ${place + 1}`),
            h("p", null, event.name),
            await qrCode(client.token, link, `The scribe's link for table ${place + 1}`),
            h("p", null, "Scan to ", h("a", { href: link }, "keep the record here"), ", all day."),
          );
        }),
      ),
    );
  }
  await draw(location.origin);
  const local =
    /^(127\.|localhost$|\[::1\])/.test(location.hostname) &&
    h(
      "p",
      null,
      badge("check", "warn"),
      "Phones cannot reach this address. Enter the one that ",
      h("code", null, "tablescribe serve --lan"),
      " prints.",
    );
  const tools = panel(
    "",
    local,
    field("The server's address for phones", "origin", {
      value: location.origin,
      onchange: (change) => draw(change.target.value),
    }),
    h(
      "div.buttons",
      null,
      button("Print", () => print()),
    ),
  );
  show(
    page,
    eventHeading(event, "Table cards"),
    h("div.screen", null, tools, !tables.length && h("p", null, "Pair the first round to get the cards.")),
    cards,
  );
}

export async function slipsView(page, id) {
  const [client, event] = await reach("tournaments", id);
  const slips = h("div.sheets");
  async function draw(round) {
    show(
      slips,
      await Promise.all(
        (event.rounds[round - 1]?.tables ?? []).map(async ({ game }) => {
          const slip = await new Client(client.token).get(`/games/${game}/slip`);
          const over = slip.status === "finished";
          return h(
            "section.sheet",
            null,
            h("h2", null, slip.title),
            grid(
              slip.title,
              ["Player", "Score", "Place", "Initials"],
              slip.seats.map((seat) => [
                slip.names[seat] ?? seat,
                over ? slip.scores[seat] : "",
                slip.places[seat] ?? "",
                "",
              ]),
            ),
            h(
              "p",
              null,
              over ? `Ended: ${slip.reason}. Record: ${slip.completeness}.` : "Still being played.",
              slip.confirmed && " Confirmed by a judge.",
            ),
            h("p.receipt", null, `Game ${slip.game}. Receipt ${slip.receipt}`),
          );
        }),
      ),
    );
  }
  await draw(event.rounds.length);
  const rounds = choice(
    "Round",
    "round",
    event.rounds.map((one) => one.round),
    event.rounds.length,
    { onchange: (change) => draw(Number(change.target.value)) },
  );
  show(
    page,
    eventHeading(event, "Result slips"),
    h(
      "div.screen",
      null,
      panel(
        "",
        rounds,
        h(
          "div.buttons",
          null,
          button("Print", () => print()),
        ),
      ),
    ),
    slips,
  );
}

export async function tableView(page, id, query) {
  const kept = stored("last table", {}).game;
  const [, event] = await reach("tournaments", id).catch((error) => {
    if (error.status === 0 && kept?.seating?.tournament === id && kept.seating.table === Number(query.get("n")))
      return [];
    throw error;
  });
  if (!event) return location.replace(`#/games/${kept.id}/play`);
  const table = event.rounds.at(-1)?.tables[Number(query.get("n")) - 1];
  if (table) return location.replace(`#/games/${table.game}/play`);
  show(page, eventHeading(event), panel("", h("p", null, "This table has no game in this round.")));
}
