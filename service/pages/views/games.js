// The list of games, and opening or importing one.
/** @import { ApiClient, Visit } from "../lib/types.js" */
import { quickGames } from "../components/against-bots.js";
import { folded, heading } from "../components/basics.js";
import { field } from "../components/forms.js";
import { gameList } from "../components/game-list.js";
import { newGame } from "../components/new-game.js";
import { api, rulesets } from "../lib/api.js";
import { h, show } from "../lib/dom.js";
import { adminKey, isTournament, tokens } from "../lib/tokens.js";

/** @param {Visit} visit */
export async function gamesView(visit) {
  const known = await rulesets();
  const list = await gameList(known, visit);
  const client = api(adminKey() ?? tokens()[0]);
  importDropped(client, visit.signal);
  const tools =
    adminKey() && h("div.columns", null, folded("Open a new game", await newGame(client, known)), importing(client));
  show(visit.page, heading("Games"), adminKey() && quickGames(client, known), tools, list);
}

/** @param {ApiClient} client */
const importing = (client) =>
  folded(
    "Import a record",
    h("p.drop", null, "Drop a JSON or text record, or a tournament's archive, anywhere on this page."),
    field("Or choose a file", "file", {
      type: "file",
      onchange: (event) => bring(client, event.currentTarget.files?.[0]),
    }),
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
  const { id } = await client.upload("/records", file);
  location.hash = `#/${isTournament(id) ? "tournaments" : "games"}/${id}`;
}
