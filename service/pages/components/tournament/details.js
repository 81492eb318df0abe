// A tournament's date, and deleting it.
/** @import { Office } from "./rounds.js" */
import { h, show } from "../../lib/dom.js";
import { organises } from "../../lib/roles.js";
import { folded } from "../basics.js";
import { deleting } from "../club/deleting.js";
import { dayField } from "../club/words.js";
import { form } from "../forms.js";
import { notify } from "../notice.js";

/** @param {Office} office */
export function tournamentDetails(office) {
  const { client, refresh } = office;
  const { id, you } = office.tournament;
  if (!organises(you)) return null;
  const [admin, body] = [you.role === "admin", h("div")];
  function draw() {
    const dating = form(dayField("Played on", "day", office.tournament.played_on), "Save the date", async ({ day }) => {
      await client.patch("", { played_on: day || null });
      await refresh();
      notify("The date is saved, for all its games.");
    });
    show(body, dating, admin && deleting(client.token, id, () => office.tournament.name));
  }
  const element = folded(admin ? "Date and deleting" : "Date", body);
  element.addEventListener("toggle", draw);
  return element;
}
