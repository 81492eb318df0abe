// The card that lies on each table all day, and the way from its link to the table's present game.
/** @import { ApiClient, Tournament, Visit } from "../lib/types.js" */
import { badge, button, buttons, panel } from "../components/basics.js";
import { field } from "../components/forms.js";
import { qrCode } from "../components/qr-code.js";
import { tournamentHeading } from "../components/tournament/heading.js";
import { api } from "../lib/api.js";
import { h, show } from "../lib/dom.js";
import { expected, OFFLINE } from "../lib/errors.js";
import { reachTournament } from "../lib/reach.js";
import { stored } from "../lib/storage.js";
import { linkWith } from "../lib/tokens.js";

/** @param {Visit} visit */
export async function cardsView({ page, id }) {
  const [client, tournament] = await reachTournament(id);
  const { tables } = await client.get("/tokens");
  const sheets = h("div.sheets");
  /** @param {string} origin */
  async function draw(origin) {
    const cards = tables.map((token, place) => {
      const link = linkWith(`/tournaments/${id}/table`, token, origin.replace(/\/$/, ""));
      return drawCard(api(client.token), tournament, place + 1, `${link}&n=${place + 1}`);
    });
    show(sheets, await Promise.all(cards));
  }
  await draw(location.origin);
  const address = field("The server's address for phones", "origin", {
    value: location.origin,
    onchange: (change) => draw(change.currentTarget.value),
  });
  const tools = panel("", localWarning(), address, buttons(button("Print", print)));
  const none = !tables.length && h("p", null, "Pair the first round to get the cards.");
  show(page, tournamentHeading(tournament, "Table cards"), h("div.screen", null, tools, none), sheets);
}

/** @type {(client: ApiClient, tournament: Tournament, table: number, link: string) => Promise<HTMLElement>} */
const drawCard = async (client, tournament, table, link) =>
  h(
    "section.sheet.centred",
    null,
    h("h2", null, `Table ${table}`),
    h("p", null, tournament.name),
    await qrCode(client, link, `The scribe's link for table ${table}`),
    h("p", null, "Scan to ", h("a", { href: link }, "keep the record here"), ", all day."),
  );

function localWarning() {
  if (!/^(127\.|localhost$|\[::1\])/.test(location.hostname)) return null;
  const advice = ["Enter the one that ", h("code", null, "tablescribe serve --lan"), " prints."];
  return h("p", null, badge("check", "warn"), "Phones cannot reach this address. ", advice);
}

/** @param {Visit} visit */
export async function tableView({ page, id, query }) {
  const number = Number(query.get("n"));
  let tournament;
  try {
    [, tournament] = await reachTournament(id);
  } catch (error) {
    const kept = stored("last table")?.game;
    const sameTable = kept?.seating?.tournament === id && kept.seating.table === number;
    if (expected(error).status !== OFFLINE || !sameTable) throw error;
    return location.replace(`#/games/${kept.id}/play`);
  }
  const table = tournament.rounds.at(-1)?.tables[number - 1];
  if (table) return location.replace(`#/games/${table.game}/play`);
  show(page, tournamentHeading(tournament), panel("", h("p", null, "This table has no game in this round.")));
}
