// Checking a receipt that someone brings. The server does it, since a page on plain HTTP has no cryptography.
/** @import { GameClient, Schemas } from "../lib/types.js" */
import { api } from "../lib/api.js";
import { h, show } from "../lib/dom.js";
import { expected } from "../lib/errors.js";
import { isTournament } from "../lib/tokens.js";
import { badge, folded } from "./basics.js";
import { area, field, form } from "./forms.js";

const MOST_BYTES = 128 * 1024;
const VERDICTS = { ok: "It holds", forged: "It is forged", contradicted: "It is contradicted" };

/** @param {GameClient} client */
export function receiptCheck(client) {
  const outcome = h("div", { role: "status" });
  /** @param {string} message */
  const refuse = (message) => show(outcome, h("p.caution", null, message));
  /** @param {string} text */
  async function check(text) {
    show(outcome);
    if (!text.trim()) return refuse("Choose the receipt's file, or paste its text.");
    try {
      const { receipts } = await api(client.token).post("/receipt-checks", { text });
      show(
        outcome,
        receipts.map((one) => drawVerdict(one, client.id)),
      );
    } catch (error) {
      const { status, message } = expected(error);
      refuse(status === 403 ? `Your link cannot check this receipt. ${message}` : message);
    }
  }
  const file = field("The receipt's file", "file", {
    type: "file",
    async onchange({ currentTarget }) {
      const chosen = currentTarget.files?.[0];
      if (!chosen) return;
      if (chosen.size > MOST_BYTES) refuse("That file is too large to be a receipt.");
      else await check(await chosen.text());
      currentTarget.value = "";
    },
  });
  const pasted = area("Or paste it, even with the whole e-mail", "text", { rows: 4, spellcheck: false });
  const pasting = form(pasted, "Check it", ({ text }) => check(text));
  return folded("Check a receipt", file, pasting, outcome);
}

/** @type {(check: Schemas["ReceiptCheck"], game: string) => HTMLElement} */
function drawVerdict({ log, verdict, story }, game) {
  const [what, path] = isTournament(log) ? ["a tournament", "tournaments"] : ["another game", "games"];
  const link = h("a", { href: `#/${path}/${encodeURIComponent(log)}` }, what);
  const whose = log === game ? "It names this game. " : ["It names ", link, ", not this game. "];
  return h("p", null, badge(VERDICTS[verdict], verdict === "ok" ? "good" : "warn"), " ", whose, story);
}
