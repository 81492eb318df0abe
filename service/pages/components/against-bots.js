// The ways into a game against bots: from the first page, and from any move of a replay.
/** @import { ApiClient, Game, GameClient, Schemas } from "../lib/types.js" */
import { h } from "../lib/dom.js";
import { nameOf } from "../lib/move-words.js";
import { signIn } from "../lib/tokens.js";
import { button, buttons } from "./basics.js";
import { botName, seatAt, seating } from "./club/people.js";

/**
 * A button for each game, which opens it with as few bots as it takes.
 * @param {ApiClient} client
 * @param {Schemas["RulesetSummary"][]} known
 */
export function quickGames(client, known) {
  /** @param {Schemas["RulesetSummary"]} ruleset */
  async function open({ id: ruleset, min_seats }) {
    const bots = Array.from({ length: Math.max(1, min_seats - 1) }, (_, count) => ({
      name: botName(count),
      bot: true,
    }));
    const { id, tokens } = await client.post("/games", { ruleset, ...seating([{ name: "Guest" }, ...bots]) });
    signIn(tokens.seats[seatAt(0)]);
    location.hash = `#/games/${id}/play`;
  }
  return known.map((ruleset) => button(ruleset.name, () => open(ruleset)));
}

/**
 * Ask which seat the user takes, and open a what-if in which bots take the others.
 * @param {GameClient} client
 * @param {Game} game
 * @param {number} at
 */
export function playOnAgainstBots(client, game, at) {
  if (document.querySelector("dialog[open]")) return;
  const question = "Whose seat do you take? Bots take the others.";
  const dialog = h("dialog.panel", { "aria-label": question });
  /** @param {string} seat */
  async function take(seat) {
    const { id, tokens } = await client.post("/forks", { at, bots: game.seats.filter((other) => other !== seat) });
    dialog.close();
    signIn(tokens.judge);
    // Where the cards must be entered, the judge's key does that too.
    if (game.seed !== null) signIn(tokens.seats[seat]);
    location.hash = `#/games/${id}/play`;
  }
  const seats = game.seats.map((seat) => button(nameOf(game, seat), () => take(seat)));
  const cancel = button("Cancel", () => dialog.close(), { class: "quiet" });
  const undealt = "The rest of this deal is not known, so you will enter each card and roll that comes up.";
  dialog.append(h("p", null, h("strong", null, question)));
  if (game.seed === null) dialog.append(h("p.quiet", null, undealt));
  dialog.append(buttons(seats, cancel));
  dialog.addEventListener("close", () => dialog.remove());
  addEventListener("hashchange", () => dialog.close(), { once: true });
  document.body.append(dialog);
  dialog.showModal();
}
