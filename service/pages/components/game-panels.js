// What a game's pages have in common: the heading, exporting and sharing, and ending it early.
/** @import { Game, GameClient } from "../lib/types.js" */
import { reopen } from "../lib/address.js";
import { h, show } from "../lib/dom.js";
import { judges, organises } from "../lib/roles.js";
import { hasStrongerKey, releaseTab, scopeOf, tokens } from "../lib/tokens.js";
import { button, buttons, folded, heading, tabs, rulesLink } from "./basics.js";
import { drawLinks } from "./links.js";
import { resultForm } from "./result-form.js";
import { nameOf } from "./seats.js";
import { badges, gameTitle } from "./summary.js";
import { localWarning } from "./unreachable.js";

/** @param {Game} game */
export const deskName = (game) => (judges(game.you) ? "Judge" : "Audit");

/**
 * @param {Game} game
 * @param {string} current
 */
export function gameHeading(game, current) {
  const base = `#/games/${game.id}`;
  const tournament = game.seating?.tournament;
  const inReach = tournament !== undefined && tokens().some((token) => ["", tournament].includes(scopeOf(token)));
  const links = tabs(
    "This game",
    [
      ["Replay", base],
      game.you.role !== "viewer" && ["Play", `${base}/play`],
      [deskName(game), `${base}/judge`],
      ["Rules", rulesLink(game)],
      inReach && ["Tournament", `#/tournaments/${tournament}`],
    ],
    current,
  );
  const original =
    game.fork && h("a", { href: `#/games/${game.fork.game}?move=${game.fork.seq}` }, "the original game");
  const fork = original && h("p.whence", null, "A what-if, copied from ", original, ".");
  const role = game.you.seat ? nameOf(game, game.you.seat) : `the ${game.you.role}`;
  const stronger =
    hasStrongerKey([game.id, tournament]) &&
    h("p.whence", null, `In this tab you are ${role}. `, button("Use my strongest key", useStrongestKey));
  return heading(gameTitle(game), links, fork, stronger);
}

export function useStrongestKey() {
  releaseTab();
  reopen();
}

/**
 * @param {GameClient} client
 * @param {Game} game
 */
export function sharing(client, game) {
  const links = h("div");
  async function showLinks() {
    const given = await client.get("/tokens");
    const players = Object.entries(given.seats).map(([seat, token]) => ({
      who: nameOf(game, seat),
      path: `/games/${game.id}/play`,
      token,
      replace: async () => (await client.post("/tokens", { role: "seat", seat })).seats[seat],
    }));
    /** @param {"scribe" | "judge" | "viewer"} role @param {string} page */
    const link = (role, page) => ({
      who: `the ${role}`,
      path: `/games/${game.id}${page}`,
      token: given[role],
      replace: async () => (await client.post("/tokens", { role }))[role],
    });
    const others = [link("scribe", "/play"), link("judge", "/judge"), link("viewer", "")];
    show(links, drawLinks([...players, ...others], client.token));
  }
  async function endShares() {
    if (!confirm("Every link to a move of this game will stop working. New ones can be made.")) return;
    await client.post("/tokens", { role: "share" });
    show(links, h("p", null, "The links to moves that were shared so far no longer work."));
  }
  return folded(
    "Export and share",
    h("p", null, badges(game)),
    game.sealed &&
      h(
        "p",
        null,
        "The deal is sealed until the game is over. A JSON record made before then can be checked, but cannot be ",
        "imported. To carry the game on elsewhere, export the text.",
      ),
    h(
      "p",
      null,
      "A web page is this replay in one file, which opens with no server.",
      judges(game.you) &&
        game.status === "playing" &&
        " Yours names the best moves: keep it from the players until the game is over.",
    ),
    buttons(
      button("Export JSON", () => client.download("/record")),
      button("Export text", () => client.download("/record", { query: { format: "text" } })),
      button("Export web page", () => client.download("/record", { query: { format: "html" } })),
      organises(game.you) && button("Show the links", showLinks),
      organises(game.you) && !game.public && button("End all shared links", endShares),
    ),
    localWarning(),
    links,
  );
}

/**
 * @param {GameClient} client
 * @param {Game} game
 * @param {() => number} seen gives the version that is on the screen
 * @param {() => Promise<void>} then
 */
export function concluding(client, game, seen, then) {
  const part = folded("End the game early");
  // The form needs the server, and the page around it must open without.
  part.addEventListener("toggle", async () => {
    if (part.querySelector("form")) return;
    const drawn = await resultForm({ client, game, seen, then });
    if (!part.querySelector("form")) part.append(drawn);
  });
  return part;
}
