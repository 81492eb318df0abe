// Where things stand: who you are, whether all is sent, and whose card or roll is asked for.
/** @import { LiveGame } from "../../lib/live-game.js" */
import { lastByPerson, playsItself } from "../../lib/bots.js";
import { h } from "../../lib/dom.js";
import { deedOf, nameOf } from "../../lib/move-words.js";
import { badge, buttons, list } from "../basics.js";
import { named, namesOf, pawn } from "../seats.js";
import { outcome, statusBadge } from "../summary.js";

/** @param {LiveGame} live */
export function drawStanding({ game, state, status, deadLink }) {
  const { role, seat } = game.you;
  const who = seat ? nameOf(game, seat) : `${role === "viewer" ? "a" : "the"} ${role}`;
  return [
    h("span.you", null, "You are ", h("b", null, who)),
    state.held && badge("Stopped by a judge", "warn"),
    state.disputes.length > 0 && badge("Judge called", "warn"),
    !status.online && badge(deadLink ? "Link replaced" : "No connection", "warn"),
    status.waiting > 0 ? badge(`${status.waiting} to send`, "warn") : badge("All sent", "good"),
    drawRulings(game, state),
  ];
}

/**
 * The rulings in force on this player, newest first. A table's shared console has those on all its players.
 * @param {LiveGame["game"]} game
 * @param {LiveGame["state"]} state one that an earlier release kept on the phone has no rulings
 */
function drawRulings(game, { rulings = [] }) {
  const shown = rulings.filter(({ seat }) => !game.you.seat || seat === game.you.seat).reverse();
  const lines = shown.map(({ seat, remedy, points, move, rule_title, reasons }) => {
    const amount = `${Math.abs(points)} ${Math.abs(points) === 1 ? "point" : "points"}`;
    /** @type {Partial<Record<typeof remedy, string>>} */
    const deeds = {
      warning: "Warning for",
      adjustment: `${amount} ${points < 0 ? "taken from" : "given to"}`,
      forfeit: "Forfeit for",
    };
    const what = `${deeds[remedy] ?? "Ruling on"} ${nameOf(game, seat)}`;
    return h("span", null, h("b", null, what), ` (move ${move}, ${rule_title}): ${reasons}`);
  });
  return lines.length > 0 && h("span.rulings", { role: "group", "aria-label": "Rulings", tabindex: 0 }, lines);
}

/**
 * The last person's move, with what the bots have done since. They are too quick to be watched.
 * @param {LiveGame} live
 */
export function repliesOf({ game, recent }) {
  const since = recent.slice(Math.max(0, lastByPerson(game, recent)));
  const first = since.findIndex(({ seat }) => playsItself(game, seat));
  const stories = first < 0 ? [] : since.map(({ story }) => story);
  return { own: stories.slice(0, first).join(" "), theirs: stories.slice(first).join(" ") };
}

/**
 * A card is turned for the player whose turn it is, though others may have moved since, as after a creeper. A roll
 * is for whoever moved last. A fix may have given the turn to anyone.
 * @param {LiveGame} live
 */
export function drawWhose({ game, state, recent }) {
  const { cards, dice, seats } = state.awaiting;
  if (!dice && cards.every((card) => card.optional)) return null;
  const cause = recent.findLast(({ seat, text, fix }) => fix || (seat && text !== `${seat} withdraw`));
  const mover = cause?.fix ? undefined : cause?.seat;
  const onTurn = game.seats.find((seat) => state.turn.startsWith(`${seat}'s `));
  const owner = dice ? (mover ?? onTurn) : (onTurn ?? mover);
  const whose = namesOf(game, seats.length ? seats : owner && cause ? [owner] : []);
  const what = dice ? "roll" : "card";
  const after = cause && `, after ${cause.fix ? "a fix" : deedOf(game, cause)}`;
  return h("p.whose", null, whose ? [h("b", null, `${whose}'s ${what}`), after] : named(game, state.turn));
}

/** @param {LiveGame} live */
export function drawDeadLink({ status }) {
  const kept = " What is not yet sent is kept on this phone, and is sent once you open the new link here.";
  return h("p.ask", null, "This link no longer works. Ask for the new one.", status.waiting > 0 && kept);
}

/** The result, and where to go from here. @param {LiveGame} live */
export function drawEnding({ game, state }) {
  const place = (/** @type {string} */ seat) => (Object.hasOwn(state.places, seat) ? state.places[seat] : 99);
  const players = game.seats
    .toSorted((one, other) => place(one) - place(other))
    .map((seat) => [
      pawn(game, seat),
      h("span.name", null, nameOf(game, seat)),
      statusBadge(state, seat) || h("b", null, state.scores[seat]),
    ]);
  const next = game.seating && `#/tournaments/${game.seating.tournament}/table?n=${game.seating.table}`;
  return [
    h("p.ask", null, `The game is over. ${outcome(game, state)}.`),
    list("ul.players", players),
    buttons(
      h("a.button.primary", { href: `#/games/${game.id}?move=1` }, "Watch the replay"),
      next && h("a.button", { href: next }, "This table's latest game"),
    ),
  ];
}
