// What a game's pages have in common: the heading, exporting and sharing, and ending it early.
import { judges, linkWith, scopeOf, tokens } from "../lib/api.js";
import { badge, button, choice, field, folded, form, h, heading, show, tabs } from "../lib/dom.js";
import { nameOf } from "./seats.js";

export const badges = (game) => [
  badge(game.status === "finished" ? `finished: ${game.reason}` : "playing", game.status === "playing" ? "good" : ""),
  badge(game.mode === "table" ? "real cards" : "seeded"),
  game.confirmed && badge("confirmed"),
  game.disputes > 0 && badge("disputed", "warn"),
  game.seed_known && badge("seed known", "warn"),
  game.damaged && badge("damaged", "warn"),
  game.imported && badge("imported"),
];

export function gameHeading(game, current) {
  const base = `#/games/${game.id}`;
  const links = [
    ["Replay", base],
    game.you.role !== "viewer" && ["Play", `${base}/play`],
    [judges(game.you) ? "Judge" : "Audit", `${base}/judge`],
    ["Rules", `#/rules/${game.ruleset}`],
  ];
  const event = game.seating &&
    tokens().some((token) => ["", game.seating.tournament].includes(scopeOf(token))) && [
      ["Event", `#/tournaments/${game.seating.tournament}`],
    ];
  return heading(
    game.title || game.seats.map((seat) => nameOf(game, seat)).join(" · "),
    tabs("This game", [...links, ...(event || [])].filter(Boolean), current),
  );
}

export function sharing(client, game) {
  const links = h("ul.bare");
  async function list() {
    const { seats, ...offices } = await client.get("/tokens");
    const paths = { judge: "/judge", viewer: "" };
    const all = [
      ...Object.entries(seats).map(([seat, token]) => [seat, "/play", token]),
      ...Object.entries(offices).map(([role, token]) => [role, paths[role] ?? "/play", token]),
    ];
    show(
      links,
      all.map(([who, path, token]) =>
        h(
          "li",
          null,
          field(`Link for ${who}`, who, {
            readonly: true,
            value: linkWith(`/games/${game.id}${path}`, token),
            onfocus: (event) => event.target.select(),
          }),
        ),
      ),
    );
  }
  return folded(
    "Export and share",
    h("p", null, badges(game)),
    h(
      "div.buttons",
      null,
      button("Export JSON", () => client.download("/record")),
      button("Export text", () => client.download("/record?format=text")),
      ["admin", "organiser"].includes(game.you.role) && button("Show the links", list),
    ),
    links,
  );
}

export function concluding(client, game, then) {
  const seats = game.seats.map((seat) => [seat, nameOf(game, seat)]);
  const reasons = [
    ["time", "Time is up"],
    ["reported", "A reported result"],
    ["withdraw", "A player withdraws"],
    ["forfeit", "A forfeit"],
    ["abandoned", "Abandoned"],
    ["void", "Void"],
  ];
  const scores = seats.map(([seat, name]) =>
    field(`${name}'s score, if reported`, `score ${seat}`, { type: "number" }),
  );
  return folded(
    "End the game early",
    form(
      [choice("Why", "reason", reasons), choice("Who withdraws or forfeits", "seat", seats), scores],
      "Put it on record",
      async ({ reason, seat, ...rest }) => {
        const given = Object.entries(rest)
          .filter(([, score]) => score)
          .map(([name, score]) => [name.slice(6), Number(score)]);
        await (reason === "withdraw"
          ? client.post("/withdrawals", { seat })
          : client.post("/conclusions", {
              reason,
              scores: Object.fromEntries(given),
              seat: reason === "forfeit" ? seat : null,
            }));
        await then();
      },
    ),
  );
}
