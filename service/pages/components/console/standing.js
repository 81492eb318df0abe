// Where things stand: who you are, whether all is sent, and whose card or roll is asked for.
/** @import { LiveGame } from "../../lib/live-game.js" */
import { lastByPerson, playsItself } from "../../lib/bots.js";
import { h } from "../../lib/dom.js";
import { said } from "../../lib/move-words.js";
import { badge } from "../basics.js";
import { named, nameOf, namesOf } from "../seats.js";

/** @param {LiveGame} live */
export function drawStanding({ game, state, status }) {
  const { role, seat } = game.you;
  const who = seat ? nameOf(game, seat) : `${role === "viewer" ? "a" : "the"} ${role}`;
  return [
    h("span.you", null, "You are ", h("b", null, who)),
    state.held && badge("Stopped by a judge", "warn"),
    state.disputes.length > 0 && badge("Judge called", "warn"),
    !status.online && badge("No connection", "warn"),
    status.waiting > 0 ? badge(`${status.waiting} to send`, "warn") : badge("All sent", "good"),
  ];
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

/** @param {LiveGame} live */
export function drawWhose({ game, state, recent }) {
  const { cards, dice, seats } = state.awaiting;
  if (!dice && cards.every((card) => card.optional)) return null;
  const cause = recent.findLast((frame) => frame.seat);
  const whose = namesOf(game, seats.length ? seats : cause?.seat ? [cause.seat] : []);
  const what = dice ? "roll" : "card";
  const after = cause && `, after ${said(game, cause.text)}`;
  return h("p.whose", null, whose ? [h("b", null, `${whose}'s ${what}`), after] : named(game, state.turn));
}
