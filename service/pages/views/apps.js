// The admin's page for applications: making one, and replacing or revoking its key.
/** @import { Schemas, Visit } from "../lib/types.js" */
import { badge, button, buttons, list, panel } from "../components/basics.js";
import { clubHeading, signInFirst } from "../components/club/words.js";
import { copyButton } from "../components/copy.js";
import { field, form } from "../components/forms.js";
import { caution } from "../components/tournament/dialog.js";
import { staleBanner } from "../components/unreachable.js";
import { api } from "../lib/api.js";
import { dayInWords, dayOf } from "../lib/days.js";
import { h, show } from "../lib/dom.js";
import { Resource } from "../lib/resource.js";
import { adminKey } from "../lib/tokens.js";

const TITLE = "Applications";
const ABOUT =
  "Give a program, such as a chat bot, its own key in place of yours. " +
  "It can open games and tournaments, and run those. Of the rest it sees only what is public.";
const STAYS = "Its games and its players' links stay. Its judges and organisers will need new links from you.";

/** @param {Visit} visit */
export async function appsView({ page, signal }) {
  const client = api(adminKey());
  if (!client.token) return show(page, signInFirst(TITLE, "the admin key"));
  const live = await Resource.open(signal, { read: async () => (await client.get("/apps")).apps });
  /** The keys that were given out on this visit, which are kept nowhere else. */
  const issued = h("div", { role: "status" });

  /** @param {string} id */
  const hideKey = (id) => issued.querySelector(`[data-app="${id}"]`)?.remove();

  /** @type {(name: string, made: Schemas["AppKey"]) => Promise<void>} */
  function showKey(name, { id, key }) {
    hideKey(id);
    const shown = drawKey(name, key, () => hideKey(id));
    shown.dataset.app = id;
    issued.prepend(shown);
    shown.querySelector("button")?.focus();
    return live.refresh();
  }

  /** @param {Schemas["AppSummary"]} app */
  function drawApp({ id, name, created, revoked }) {
    async function replace() {
      if (!revoked && !confirm(`Replace the key of ${name}? It stops working until it is given the new one.`)) return;
      await showKey(name, await client.post("/apps/{id}/key", undefined, { path: { id } }));
    }
    async function revoke() {
      if (!confirm(`Revoke the key of ${name}? It is shut out at once. ${STAYS}`)) return;
      await client.delete("/apps/{id}", { path: { id } });
      hideKey(id);
      await live.refresh();
    }
    const day = `${revoked ? "Revoked" : "Made"} on ${dayInWords(dayOf(new Date(revoked ?? created)))}`;
    const renewal = revoked ? "Give a new key" : "Replace the key";
    return [
      h("h3", { "data-key": id }, name, " ", revoked && badge("revoked", "warn")),
      h("p.quiet", null, `${day} · `, h("code", null, id)),
      buttons(
        button(renewal, replace, { "aria-label": `${renewal}: ${name}` }),
        !revoked && button("Revoke", revoke, { "aria-label": `Revoke ${name}` }),
      ),
    ];
  }

  const named = field("Name", "name", { required: true, maxlength: 200, placeholder: "Chat bot", autocomplete: "off" });
  const adding = form(named, "Make a key", async ({ name }, _, filled) => {
    const made = await client.post("/apps", { name });
    filled.reset();
    await showKey(name.trim(), made);
  });
  const listed = live.part((all) => (all.length ? list("ul.bare", all.map(drawApp)) : h("p", null, "None yet.")));
  const panels = [panel("Add an application", h("p", null, ABOUT), adding), panel("Your applications", listed)];
  show(page, clubHeading(TITLE, client.token), staleBanner(live), issued, h("div.columns", null, panels));
}

/** @type {(name: string, key: string, done: () => void) => HTMLElement} */
const drawKey = (name, key, done) =>
  panel(
    `The key of ${name}`,
    h("p", null, h("code.app-key", null, key)),
    caution("Copy it into the program now. It is shown only this once; if it is lost, replace it."),
    buttons(copyButton(key, `the key of ${name}`), button("Done", done)),
  );
