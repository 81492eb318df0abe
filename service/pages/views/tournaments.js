// The list of tournaments, and opening one.
/** @import { ApiClient, Visit } from "../lib/types.js" */
import { folded, heading } from "../components/basics.js";
import { field, forGood, form, tick } from "../components/forms.js";
import { cutTick, rulesetFields } from "../components/ruleset-fields.js";
import { api, rulesets } from "../lib/api.js";
import { h, show } from "../lib/dom.js";
import { adminKey, isForTournament, scopeOf, tokens } from "../lib/tokens.js";

/** @param {Visit} visit */
export async function tournamentsView({ page }) {
  const client = api(adminKey());
  const items = client.token ? await everyTournament(client) : ownTournaments();
  const opening = client.token && folded("Open a new tournament", await newTournament(client));
  const none = h("li.quiet", null, opening ? "No tournaments yet." : "No tournaments here. Each takes a sign-in link.");
  show(page, heading("Tournaments"), opening, h("ul.games", null, items.length ? items : none));
}

/** @type {(id: string, name: string, about?: string) => HTMLElement} */
const item = (id, name, about) =>
  h("li.panel", null, h("h2", null, h("a", { href: `#/tournaments/${id}` }, name)), about && h("p.quiet", null, about));

/** @param {ApiClient} client */
async function everyTournament(client) {
  const { tournaments } = await client.get("/tournaments");
  return tournaments.map((one) => item(one.id, one.name, `${one.ruleset}, ${one.table_size} to a table`));
}

const ownTournaments = () =>
  tokens()
    .filter(isForTournament)
    .map(scopeOf)
    .map((id) => item(id, `Tournament ${id}`));

/** @param {ApiClient} client */
async function newTournament(client) {
  const { fields, read } = await rulesetFields(await rulesets());
  const all = [
    field("Name", "name", { required: true }),
    fields,
    field("Players to a table", "size", { type: "number", value: 3, required: true }),
    field("Minutes a round, if timed", "minutes", { type: "number", min: 1 }),
    field("Viewers' delay, in seconds", "delay", { type: "number", value: 0 }),
    forGood("Unlike its players' names, the tournament's name stays"),
    tick("The same deal at every table", "same"),
    cutTick(),
  ];
  return form(all, "Open the tournament", async (values) => {
    const { id } = await client.post("/tournaments", {
      ...(await read(values)),
      name: values.name,
      table_size: Number(values.size),
      minutes: values.minutes ? Number(values.minutes) : undefined,
      same_deal: Boolean(values.same),
      cut: values.cut ? true : undefined,
      delay: Number(values.delay),
    });
    location.hash = `#/tournaments/${id}`;
  });
}
