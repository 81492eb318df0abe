// A round's result slips, to print and sign.
/** @import { GameClient, Visit } from "../lib/types.js" */
import { button, buttons, grid, list, panel } from "../components/basics.js";
import { choice } from "../components/forms.js";
import { qrCode } from "../components/qr-code.js";
import { drawKey } from "../components/receipts.js";
import { hostKey } from "../lib/kept-receipts.js";
import { placeOf, totalOf } from "../components/result/words.js";
import { endingOf, RECORDED } from "../components/summary.js";
import { playerNames, tournamentHeading } from "../components/tournament/heading.js";
import { staleBanner } from "../components/unreachable.js";
import { api, Client } from "../lib/api.js";
import { h, show } from "../lib/dom.js";
import { nameOf } from "../lib/move-words.js";
import { reachTournament } from "../lib/reach.js";
import { followTournament } from "../lib/sources.js";
import { loadFrames } from "../lib/timeline.js";
import { mayWrite } from "../lib/tokens.js";

/** @param {Visit} visit */
export async function slipsView({ page, id, signal }) {
  const reached = await reachTournament(id);
  const [client] = reached;
  const key = await hostKey();
  const [sheets, picker] = [h("div.sheets"), h("div")];
  /** The latest round is followed, until an earlier one is picked. @type {number | undefined} */
  let picked;
  /** A slip is read again only when its table has changed. @type {Map<string, HTMLElement>} */
  let drawn = new Map();
  let [turn, offered] = [0, ""];
  const live = await followTournament(reached, signal, async (gap) => {
    if (gap) drawn = new Map();
    return {};
  });
  await live.draws(async ({ tournament }) => {
    const mine = ++turn;
    const rounds = tournament.rounds.map((one) => one.round);
    const round = tournament.rounds.find((one) => one.round === picked) ?? tournament.rounds.at(-1);
    const slips = await Promise.all(
      (round?.tables ?? []).map(async (table) => {
        const state = JSON.stringify([table, playerNames(tournament, table.seats)]);
        const slip = drawn.get(state) ?? (await slipOf(new Client(client.token, "/v1/games/{id}", table.game), key));
        return /** @type {const} */ ([state, slip]);
      }),
    );
    if (mine !== turn) return;
    drawn = new Map(slips);
    show(sheets, round ? [...drawn.values()] : h("p", null, "No round is paired yet."));
    // Drawing the list again would close it in the hand.
    if (offered === String(rounds)) return;
    offered = String(rounds);
    /** @param {string} value */
    function pick(value) {
      picked = Number(value) === rounds.at(-1) ? undefined : Number(value);
      return live.redraw();
    }
    picker.replaceChildren(choice("Round", "round", rounds, round?.round, pick));
  });
  const tools = h("div.screen", null, panel("", picker, buttons(button("Print", print))));
  const top = live.part(({ tournament }) => tournamentHeading(tournament, "Result slips"));
  show(page, top, staleBanner(live), tools, sheets);
}

/**
 * @param {GameClient} client
 * @param {string} key
 */
async function slipOf(client, key) {
  const slip = await client.get("/slip");
  // The slip has its fixes in notation, and the players who sign it need them in words.
  const frames = slip.fixes.length ? await loadFrames(client) : [];
  const over = slip.status === "finished";
  const rows = slip.seats.map((seat) => {
    // A cooperative table's places are the same whether it won or lost.
    const line = slip.winners.length ? slip.sheet.seats[seat] : { ...slip.sheet.seats[seat], place: null };
    return [nameOf(slip, seat), over && totalOf(line), (over || line.status !== "played") && placeOf(line), ""];
  });
  const winners = slip.winners.map((seat) => nameOf(slip, seat)).join(", ");
  const fixes = frames.filter((frame) => frame.fix).map(({ story }) => story);
  const ending = over
    ? `The game is over (${endingOf(slip.reason)}; ${RECORDED[slip.completeness]}).`
    : "Still being played.";
  // A shared link may post nothing, not even for a code.
  const code = mayWrite(client.token) && (await qrCode(api(client.token), slip.note, "The signed receipt"));
  return h(
    "section.sheet",
    null,
    h("h2", null, slip.title),
    grid(slip.title, ["Player", "Score", "Place", "Initials"], rows),
    over && h("p", null, winners ? `Won by ${winners}.` : "Nobody won."),
    h("p", null, ending, slip.confirmed && " Confirmed by a judge."),
    slip.fixes.length > 0 &&
      h("div.caution", null, h("strong", null, "The table was fixed during this game:"), list("ul", fixes)),
    code && h("div.centred", null, code, h("p", null, "Photograph this signed receipt.")),
    h("p.receipt", null, `Game ${slip.game}. Receipt ${slip.receipt}`),
    drawKey(key),
  );
}
