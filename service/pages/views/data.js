// The admin's page for all that the server holds: what was deleted, a backup, and restoring one.
/** @import { ApiClient, Visit } from "../lib/types.js" */
import { button, buttons, list, panel } from "../components/basics.js";
import { askToPurge, linkTo, restore } from "../components/club/deleting.js";
import { clubHeading, counted, rulesetName, signInFirst } from "../components/club/words.js";
import { field, form } from "../components/forms.js";
import { caution } from "../components/tournament/dialog.js";
import { staleBanner } from "../components/unreachable.js";
import { api, rulesets } from "../lib/api.js";
import { dayInWords, dayOf } from "../lib/days.js";
import { h, show } from "../lib/dom.js";
import { Resource } from "../lib/resource.js";
import { adminKey } from "../lib/tokens.js";
import { present } from "../lib/values.js";

const TITLE = "Backup and deleted";

/** @param {Visit} visit */
export async function dataView({ page, signal }) {
  const client = api(adminKey());
  if (!client.token) return show(page, signInFirst(TITLE, "the admin key"));
  const read = async () => (await client.get("/deleted")).deleted;
  const [live, known] = await Promise.all([Resource.open(signal, { read }), rulesets()]);

  /** @param {(typeof live.value)[number]} deleted */
  function drawDeleted({ id, kind, time, title, ruleset, names = [] }) {
    const name = title || names.join(" · ") || `A ${kind}`;
    const about = `A ${kind}${ruleset ? ` of ${rulesetName(known, ruleset)}` : ""}, deleted on ${dayInWords(dayOf(new Date(time)))}`;
    const bringBack = () => restore(client.token, id).then(() => (location.hash = linkTo(id)));
    return [
      h("span", { "data-key": id }, h("b", null, name), h("br"), h("span.quiet", null, about)),
      button("Restore", bringBack, { "aria-label": `Restore ${name}` }),
      button("Purge…", () => askToPurge(client.token, id, name, () => live.refresh()), {
        "aria-label": `Purge ${name}`,
      }),
    ];
  }

  const deleted = panel(
    "Deleted games and tournaments",
    h("p.quiet", null, "These are hidden, and count for nothing. Restore brings one back whole. Purge destroys it."),
    live.part((all) =>
      all.length ? list("ul.bare.with-buttons", all.map(drawDeleted)) : h("p", null, "Nothing is deleted."),
    ),
  );
  const backup = panel(
    "Back up",
    h("p", null, "One file has all the games, tournaments, members and boxes, and what is deleted but not purged."),
    h("p.quiet", null, "It holds every name and every secret deal, so keep it safe. It does not hold your key."),
    buttons(button("Download everything", () => client.download("/backup"), { class: "primary" })),
  );
  const moving = h(
    "div",
    null,
    backup,
    restoring(client, () => live.refresh()),
  );
  show(page, clubHeading(TITLE, client.token), staleBanner(live), h("div.columns", null, deleted, moving));
}

/** @type {(client: ApiClient, then: () => Promise<void>) => HTMLElement} */
function restoring(client, then) {
  const [file, told] = [
    field("The backup file", "file", { type: "file", required: true }),
    h("div", { role: "status" }),
  ];
  file.classList.add("wide");
  const asking = form(file, "Restore the backup", async (_, __, filled) => {
    const chosen = present(file.querySelector("input")?.files?.[0]);
    const { games, tournaments, same_key } = await client.upload("/restore", chosen);
    filled.reset();
    show(
      told,
      h("p", null, `Restored ${counted(games, "game")} and ${counted(tournaments, "tournament")}.`),
      !same_key &&
        caution("This server has another key, so the old links and table cards do not work. Hand out new ones."),
    );
    await then();
  });
  const about = h("p", null, "To move to a new computer, choose the file there. Only an empty server takes it.");
  return panel("Restore a backup", about, asking, told);
}
