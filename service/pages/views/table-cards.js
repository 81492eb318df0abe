// The card that lies on each table all day, and the way from its link to the table's present game.
/** @import { ApiClient, Tournament, Visit } from "../lib/types.js" */
import { button, buttons, panel } from "../components/basics.js";
import { field } from "../components/forms.js";
import { notify } from "../components/notice.js";
import { qrCode } from "../components/qr-code.js";
import { drawKey, hostKey } from "../components/receipts.js";
import { tournamentHeading } from "../components/tournament/heading.js";
import { presentTable } from "../components/tournament/next-game.js";
import { localWarning } from "../components/unreachable.js";
import { api } from "../lib/api.js";
import { h, show } from "../lib/dom.js";
import { expected, OFFLINE } from "../lib/errors.js";
import { reachTournament } from "../lib/reach.js";
import { stored } from "../lib/storage.js";
import { keepCurrent } from "../lib/streams.js";
import { knownAddresses, linkWith, phoneAddress, setPhoneAddress } from "../lib/phones.js";

/** @param {Visit} visit */
export async function cardsView({ page, id }) {
  const [client, tournament] = await reachTournament(id);
  const [tokens, key] = await Promise.all([client.get("/tokens"), hostKey()]);
  let { tables } = tokens;
  const sheets = h("div.sheets");
  const warning = h("div");
  async function draw() {
    const cards = tables.map(async (token, place) => {
      const link = linkWith(`/tournaments/${id}/table`, token);
      const card = await drawCard(api(client.token), tournament, place + 1, `${link}&n=${place + 1}`, key);
      card.append(buttons(button(`Replace card ${place + 1}`, () => replaceCard(place + 1))));
      return card;
    });
    show(sheets, await Promise.all(cards));
    const others = knownAddresses().filter((one) => one !== phoneAddress());
    show(warning, localWarning(), others.length > 0 && h("p.quiet", null, `It is also at ${others.join(" and ")}.`));
  }
  await draw();
  const address = field("The server's address for phones", "origin", {
    value: phoneAddress(),
    onchange({ currentTarget: input }) {
      notify(setPhoneAddress(input.value) ? undefined : "That is no address. One looks like 192.168.1.20:8000.");
      input.value = phoneAddress();
      return draw();
    },
  });
  const tools = panel(
    "",
    address,
    warning,
    buttons(button("Print", print), button("Replace the players' link", endShare)),
  );
  /** @param {number} table */
  async function replaceCard(table) {
    if (!confirm(`Table ${table}'s card will stop working, and its scribe must scan the new one.`)) return;
    ({ tables } = await client.post("/tokens", { role: "scribe", table }));
    await draw();
    notify(`Table ${table} has a new card.`);
  }
  async function endShare() {
    if (!confirm("The players' link will stop working, and the board will show a new code to scan.")) return;
    await client.post("/tokens", { role: "share" });
    notify("The players' link has been replaced.");
  }
  const none = !tables.length && h("p", null, "Pair the first round to get the cards.");
  show(page, tournamentHeading(tournament, "Table cards"), h("div.screen", null, tools, none), sheets);
}

/** @type {(client: ApiClient, tournament: Tournament, table: number, link: string, key: string) => Promise<HTMLElement>} */
const drawCard = async (client, tournament, table, link, key) =>
  h(
    "section.sheet.centred",
    null,
    h("h2", null, `Table ${table}`),
    h("p", null, tournament.name),
    await qrCode(client, link, `The scribe's link for table ${table}`),
    h("p", null, "Scan to ", h("a", { href: link }, "keep the record here"), ", all day."),
    drawKey(key),
  );

/** @param {Visit} visit */
export async function tableView({ page, id, query, signal }) {
  const number = Number(query.get("n"));
  let client, tournament;
  try {
    [client, tournament] = await reachTournament(id);
  } catch (error) {
    const kept = stored("last table")?.game;
    const sameTable = kept?.seating?.tournament === id && kept.seating.table === number;
    if (expected(error).status !== OFFLINE || !sameTable) throw error;
    return location.replace(`#/games/${kept.id}/play`);
  }
  /** @param {Tournament} now */
  function lead(now) {
    const table = presentTable(now, number);
    if (table && !signal.aborted) location.replace(`#/games/${table.game}/play`);
    return table;
  }
  if (lead(tournament)) return;
  const waiting = "This table has no game in this round. Its next one opens here when it is paired.";
  show(page, tournamentHeading(tournament), panel("", h("p", null, waiting)));
  keepCurrent(client, signal, async () => void lead(await client.get("")));
}
