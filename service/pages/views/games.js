// The first page: what people come to do, then their games, and importing one.
/** @import { Child } from "../lib/elements.js" */
/** @import { ApiClient, Schemas, Visit } from "../lib/types.js" */
import { quickGames } from "../components/against-bots.js";
import { button, buttons, folded, heading, panel } from "../components/basics.js";
import { newResult } from "../components/club/new-result.js";
import { askEncoding } from "../components/encodings.js";
import { field } from "../components/forms.js";
import { gameList } from "../components/game-list.js";
import { newGame } from "../components/new-game.js";
import { api, rulesets } from "../lib/api.js";
import { h, show } from "../lib/dom.js";
import { expected } from "../lib/errors.js";
import { adminKey, isTournament, tokens } from "../lib/tokens.js";

/** @param {Visit} visit */
export async function gamesView(visit) {
  const known = await rulesets();
  const list = await gameList(known, visit);
  const client = api(adminKey() ?? tokens()[0]);
  importDropped(client, visit.signal);
  show(
    visit.page,
    heading("Games"),
    adminKey() ? !visit.query.has("member") && jobs(client, known, list.refresh) : welcome(),
    list.element,
    adminKey() && importing(client),
  );
}

/** @type {(title: string, about: string, ...ways: Child[]) => HTMLElement} */
const job = (title, about, ...ways) => panel(title, h("p.quiet", null, about), buttons(ways));

/**
 * @param {ApiClient} client
 * @param {Schemas["RulesetSummary"][]} known
 * @param {() => Promise<void>} saved
 */
function jobs(client, known, saved) {
  const opening = h("div");
  /** @type {(title: string, make: () => Promise<HTMLFormElement>) => Promise<void>} */
  async function offer(title, make) {
    if (opening.querySelector("h2")?.textContent !== title) {
      const asking = await make();
      asking.querySelector(":scope > .buttons")?.append(button("Close", () => show(opening)));
      opening.replaceChildren(panel(title, asking));
    }
    opening.querySelector("form")?.setAttribute("tabindex", "-1");
    opening.querySelector("form")?.focus({ preventScroll: true });
    opening.scrollIntoView({ block: opening.offsetHeight + opening.offsetTop > innerHeight ? "start" : "nearest" });
  }
  const all = [
    job(
      "Record a game",
      "Enter just the result, or the moves as they are played, for a replay.",
      button("Enter a result", () => offer("A result", () => newResult(client, known, saved)), { class: "primary" }),
      button("Open a new game", () => offer("A new game", () => newGame(client, known)), { class: "primary" }),
    ),
    job(
      "Run a tournament",
      "Pair the rounds, run the clock and show the standings.",
      h("a.button.primary", { href: "#/tournaments?new" }, "Open a new tournament"),
    ),
    job("Play against a bot", "Pick a game. You need no cards.", quickGames(client, known)),
  ];
  return [h("div.jobs", null, all), opening];
}

/** Whoever has a link to a game has come for that. */
const welcome = () =>
  !tokens().length &&
  job(
    "Record a game, run a tournament or play a bot",
    "That takes the link that tablescribe prints when it starts. To join a game, open the link that its organiser gives you.",
    h("a.button.primary", { href: "#/account" }, "Enter a link"),
  );

/** @param {ApiClient} client */
const importing = (client) =>
  folded(
    "Import a record",
    h("p.drop", null, "Drop a JSON or text record, or a tournament's archive, anywhere on this page."),
    field("Or choose a file", "file", {
      type: "file",
      onchange: ({ currentTarget: input }) => bring(client, input.files?.[0]).finally(() => (input.value = "")),
    }),
    h("p", null, "To bring in a whole server, ", h("a", { href: "#/data" }, "restore its backup"), "."),
  );

/**
 * @param {ApiClient} client
 * @param {AbortSignal} signal
 */
function importDropped(client, signal) {
  /** @param {DragEvent} event */
  function ondrop(event) {
    event.preventDefault();
    return bring(client, event.dataTransfer?.files[0]);
  }
  addEventListener("dragover", (event) => event.preventDefault(), { signal });
  addEventListener("drop", ondrop, { signal });
}

/**
 * @param {ApiClient} client
 * @param {File | undefined} file
 */
async function bring(client, file) {
  if (!file) return;
  let answer = await client.upload("/records", file).catch(expected);
  if (answer instanceof Error) {
    if (answer.problem.field !== "charset") throw answer;
    const charset = await askEncoding(file);
    if (!charset) return;
    answer = await client.upload("/records", file, { query: { charset } });
  }
  const { id } = answer;
  location.hash = `#/${isTournament(id) ? "tournaments" : "games"}/${id}`;
}
