// What a game's pages have in common: the heading, exporting and sharing, and its result.
/** @import { Child } from "../lib/elements.js" */
/** @import { Game, GameClient } from "../lib/types.js" */
import { h, show } from "../lib/dom.js";
import { expected } from "../lib/errors.js";
import { nameOf } from "../lib/move-words.js";
import { judges, organises } from "../lib/roles.js";
import { scopeOf, tokens } from "../lib/tokens.js";
import { button, buttons, folded, heading, tabs, rulesLink } from "./basics.js";
import { stillBots } from "./bot-level.js";
import { gameDetails } from "./club/game-details.js";
import { drawLinks } from "./links.js";
import { ResultForm } from "./result-form.js";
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
  const box = game.box && (game.box_name ? `the box ${game.box_name}` : "a box that is not kept here");
  const pack = box || (game.pack?.built_in === false && `its own pack, ${game.pack.name}`);
  return heading(gameTitle(game), links, fork, stillBots(game), pack && h("p.whence", null, `Played with ${pack}.`));
}

/**
 * @param {GameClient} client
 * @param {Game} game
 * @param {{ part(draw: () => Child): HTMLElement, refresh(): Promise<void> }} resource that keeps `game` up to date
 * @param {HTMLElement} [receipt]
 */
export function sharing(client, game, resource, receipt) {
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
  const about = resource.part(() => [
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
  ]);
  const exporting = folded(
    "Export and share",
    about,
    buttons(
      button("Export JSON", () => client.download("/record")),
      button("Export text", () => client.download("/record", { query: { format: "text" } })),
      button("Export web page", () => client.download("/record", { query: { format: "html" } })),
      organises(game.you) && button("Show the links", showLinks),
      organises(game.you) && !game.public && button("End all shared links", endShares),
    ),
    localWarning(),
    links,
    receipt,
  );
  return [exporting, gameDetails(client, game, () => resource.refresh())];
}

/**
 * The result form, folded away. Call `follow` whenever the record may have changed.
 * @param {GameClient} client
 * @param {Game} game
 * @param {() => boolean} isOver
 * @param {() => Promise<void>} then
 */
export function concluding(client, game, isOver, then) {
  const title = h("summary");
  const element = h("details.panel.concluding", null, title);
  /** @type {ResultForm | undefined} */
  let asking;
  async function follow() {
    const over = judges(game.you) ? "Correct the result" : "The result";
    title.textContent = isOver() ? over : "End the game early";
    // The form checks the record again before it saves, so a failure here does no harm.
    if (element.open) await asking?.refresh().catch(expected);
  }
  async function saved() {
    await then();
    element.open = isOver();
    await follow();
  }
  // The form needs the server, and the page around it must open without.
  element.addEventListener("toggle", async () => {
    if (asking || !element.open) return follow();
    const opened = await ResultForm.open(client, game, saved);
    asking ??= opened;
    element.append(asking.element);
  });
  void follow();
  return { element, follow };
}
