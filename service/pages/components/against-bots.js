// The ways into a game against bots: from the first page, and from any move of a replay.
/** @import { ApiClient, Game, GameClient, Schemas } from "../lib/types.js" */
import { Client } from "../lib/api.js";
import { isBot } from "../lib/bots.js";
import { h } from "../lib/dom.js";
import { nameOf } from "../lib/move-words.js";
import { seatOf } from "../lib/steps.js";
import { signIn } from "../lib/tokens.js";
import { button, buttons } from "./basics.js";
import { levelPicker } from "./bot-level.js";
import { botName, seatAt, seating } from "./club/people.js";

/**
 * The bots' level, and a button for each game, which opens it with as few bots as it takes.
 * @param {ApiClient} client
 * @param {Schemas["RulesetSummary"][]} known
 */
export function quickGames(client, known) {
  const { element, level } = levelPicker();
  /** @param {Schemas["RulesetSummary"]} ruleset */
  async function open({ id: ruleset, min_seats }) {
    const bots = Array.from({ length: Math.max(1, min_seats - 1) }, (_, count) => ({
      name: botName(count),
      bot: true,
    }));
    const seated = seating([{ name: "Guest" }, ...bots]);
    const { id, tokens } = await client.post("/games", { ruleset, ...seated, bot_level: level() });
    signIn(tokens.seats[seatAt(0)]);
    location.hash = `#/games/${id}/play`;
  }
  return [element, known.map((ruleset) => button(ruleset.name, () => open(ruleset)))];
}

/**
 * Open a what-if from move `at`. If the move `text` is to be tried in it, the game's bots answer that at their level.
 * @param {GameClient} client
 * @param {Game} game
 * @param {number} at
 * @param {string} [text]
 */
export async function openWhatIf(client, game, at, text) {
  const seat = text && seatOf(game, text);
  // Whoever tries a bot's move takes its seat, and bots take the others.
  const bots = !seat ? [] : isBot(game, seat) ? othersThan(game, seat) : (game.bots ?? []);
  const fork = await client.post("/forks", { at, bots });
  if (text) await new Client(fork.tokens.judge, client.base, fork.id).post("/actions", { text });
  enter(game, fork, bots);
}

/** @type {(game: Game, seat: string) => string[]} */
const othersThan = (game, seat) => game.seats.filter((other) => other !== seat);

/**
 * Go to the console of a what-if: as its judge, or as the one person among its bots.
 * @param {Game} original
 * @param {Schemas["Created"]} fork
 * @param {string[]} bots
 */
function enter(original, { id, tokens }, bots) {
  const people = original.seats.filter((seat) => !bots.includes(seat));
  signIn(tokens.judge);
  // Where the cards must be entered, the judge's key does that too.
  if (bots.length > 0 && people.length === 1 && original.seed !== null) signIn(tokens.seats[people[0]]);
  location.hash = `#/games/${id}/play`;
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
  const { element, level } = levelPicker(game.bot_level);
  /** @param {string} seat */
  async function take(seat) {
    const bots = othersThan(game, seat);
    const fork = await client.post("/forks", { at, bots, bot_level: level() });
    dialog.close();
    enter(game, fork, bots);
  }
  const seats = game.seats.map((seat) => button(nameOf(game, seat), () => take(seat)));
  const cancel = button("Cancel", () => dialog.close(), { class: "quiet" });
  const undealt = "The rest of this deal is not known, so you will enter each card and roll that comes up.";
  dialog.append(h("p", null, h("strong", null, question)));
  if (game.seed === null) dialog.append(h("p.quiet", null, undealt));
  dialog.append(buttons(element, seats, cancel));
  dialog.addEventListener("close", () => dialog.remove());
  addEventListener("hashchange", () => dialog.close(), { once: true });
  document.body.append(dialog);
  dialog.showModal();
}
