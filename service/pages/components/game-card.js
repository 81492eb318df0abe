// A game in the list, with its what-ifs.
/** @import { Summary } from "../lib/types.js" */
import { dayInWords, dayOf } from "../lib/days.js";
import { h } from "../lib/dom.js";
import { nameOf } from "../lib/move-words.js";
import { badge, list } from "./basics.js";
import { pawn } from "./seats.js";
import { badges, botBadge, outcome, statusBadge } from "./summary.js";

const WHEN = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

/** @param {Summary} game */
const opened = ({ created }) => h("time", { datetime: created }, WHEN.format(new Date(created)));

/** The time is that of its opening, so it goes only with that day. @param {Summary} game */
const played = (game) =>
  game.played_on && game.played_on !== dayOf(new Date(game.created))
    ? h("time", { datetime: game.played_on }, dayInWords(game.played_on))
    : opened(game);

/**
 * @param {Summary} game
 * @param {string} kind the name of its ruleset
 * @param {Summary[]} whatIfs
 */
export function gameCard(game, kind, whatIfs) {
  const players = game.seats.map((seat) =>
    h(
      game.winners.includes(seat) ? "li.won" : "li",
      null,
      pawn(game, seat),
      h("span.name", null, nameOf(game, seat), game.winners.includes(seat) && " ★"),
      botBadge(game, seat),
      statusBadge(game, seat) || h("b", null, game.scores[seat]),
    ),
  );
  const original = game.fork && h("a", { href: `#/games/${game.fork.game}?move=${game.fork.seq}` }, "another game");
  return h(
    "li.panel",
    { "data-key": game.id },
    h("h3", null, h("a", { href: `#/games/${game.id}` }, game.title || kind)),
    h("p.quiet", null, game.title && [kind, h("br")], played(game)),
    h("ul.players", null, players),
    h("p", null, badges(game)),
    original && h("p.what-ifs", null, "A what-if, copied from ", original, "."),
    whatIfs.length > 0 && list("ul.bare.what-ifs", whatIfs.map(whatIf)),
  );
}

/** @param {Summary} game */
const whatIf = (game) => [
  h("a", { href: `#/games/${game.id}` }, "What-if of ", opened(game)),
  " ",
  game.status === "playing" ? badge("playing", "good") : outcome(game, game),
];
