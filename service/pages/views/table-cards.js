// The card that lies on each table all day, and the way from its link to the table's present game.
/** @import { ApiClient, Tournament, Visit } from "../lib/types.js" */
import { button, buttons, panel } from "../components/basics.js";
import { copyButton } from "../components/copy.js";
import { field } from "../components/forms.js";
import { notify } from "../components/notice.js";
import { qrCode } from "../components/qr-code.js";
import { drawKey } from "../components/receipts.js";
import { hostKey } from "../lib/kept-receipts.js";
import { tournamentHeading } from "../components/tournament/heading.js";
import { presentTable } from "../components/tournament/next-game.js";
import { localWarning, staleBanner } from "../components/unreachable.js";
import { api } from "../lib/api.js";
import { h, show } from "../lib/dom.js";
import { expected, OFFLINE } from "../lib/errors.js";
import { reachTournament } from "../lib/reach.js";
import { followTournament, nothingMore } from "../lib/sources.js";
import { keptTables } from "../lib/kept-tables.js";
import { knownAddresses, linkWith, phoneAddress, setPhoneAddress } from "../lib/phones.js";

/** @param {Visit} visit */
export async function cardsView({ page, id, signal }) {
  const reached = await reachTournament(id);
  const [client] = reached;
  const [live, key] = await Promise.all([followTournament(reached, signal, () => client.get("/tokens")), hostKey()]);
  const sheets = h("div.sheets");
  const warning = h("div");
  let drawn = "";
  async function draw() {
    const { tournament, tables } = live.value;
    const wanted = () => JSON.stringify([live.value.tournament.name, live.value.tables, phoneAddress()]);
    const state = wanted();
    if (state === drawn) return;
    const cards = tables.map(async (token, place) => {
      const link = linkWith(`/tournaments/${id}/table`, token);
      const card = await drawCard(api(client.token), tournament, place + 1, `${link}&n=${place + 1}`, key);
      const copy = copyButton(`${link}&n=${place + 1}`, `the link for table ${place + 1}`);
      card.append(
        buttons(
          copy,
          button(`Replace card ${place + 1}`, () => replaceCard(place + 1)),
        ),
      );
      return card;
    });
    const made = await Promise.all(cards);
    if (state !== wanted()) return;
    drawn = state;
    show(sheets, made);
    const others = knownAddresses().filter((one) => one !== phoneAddress());
    show(warning, localWarning(), others.length > 0 && h("p.quiet", null, `It is also at ${others.join(" and ")}.`));
  }
  await live.draws(draw);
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
    await client.post("/tokens", { role: "scribe", table });
    await live.refresh();
    notify(`Table ${table} has a new card.`);
  }
  async function endShare() {
    if (!confirm("The players' link will stop working, and the board will show a new code to scan.")) return;
    await client.post("/tokens", { role: "share" });
    notify("The players' link has been replaced.");
  }
  const none = live.part(({ tables }) => !tables.length && h("p", null, "Pair the first round to get the cards."));
  const top = live.part(({ tournament }) => tournamentHeading(tournament, "Table cards"));
  show(page, top, staleBanner(live), h("div.screen", null, tools, none), sheets);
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
    const kept = keptTables().find(
      ({ game }) => game.seating?.tournament === id && game.seating.table === number,
    )?.game;
    if (expected(error).status !== OFFLINE || !kept) throw error;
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
  const live = await followTournament([client, tournament], signal, nothingMore);
  live.follow(() => lead(live.value.tournament));
  const top = live.part((now) => tournamentHeading(now.tournament));
  show(page, top, staleBanner(live), panel("", h("p", null, waiting)));
}
