// The list of tournaments, and opening one.
/** @import { ApiClient, Visit } from "../lib/types.js" */
import { button, folded, heading } from "../components/basics.js";
import { dayField } from "../components/club/words.js";
import { field, form, tick } from "../components/forms.js";
import { cutTick, rulesetFields } from "../components/ruleset-fields.js";
import { staleBanner } from "../components/unreachable.js";
import { api, rulesets } from "../lib/api.js";
import { dayInWords, today } from "../lib/days.js";
import { h, show } from "../lib/dom.js";
import { expected } from "../lib/errors.js";
import { reachTournament } from "../lib/reach.js";
import { Resource } from "../lib/resource.js";
import { adminKey, isForTournament, scopeOf, tokens } from "../lib/tokens.js";

const READ_EVERY = 10_000;
const STEP = 100;

/** @typedef {{ id: string, name: string, ruleset?: string, table_size?: number, played_on?: string | null, needs?: string | null }} Listed */

/** @param {Visit} visit */
export async function tournamentsView({ page, query, signal }) {
  const client = api(adminKey());
  let pages = 1;
  /** @returns {Promise<{ tournaments: Listed[], next?: string | null }>} */
  async function read() {
    if (!client.token) return { tournaments: await ownTournaments() };
    const found = await client.get("/tournaments", { query: { limit: STEP } });
    for (let count = 1; found.next && count < pages; count += 1) {
      const more = await client.get("/tournaments", { query: { limit: STEP, after: found.next } });
      Object.assign(found, { tournaments: [...found.tournaments, ...more.tournaments], next: more.next });
    }
    return found;
  }
  const [live, known] = await Promise.all([Resource.open(signal, { read, every: READ_EVERY }), rulesets()]);
  const opening = client.token && folded("Open a new tournament", await newTournament(client, known));
  if (opening && query.has("new")) opening.toggleAttribute("open");
  const none = opening ? "No tournaments yet." : "No tournaments here. Each takes a sign-in link.";
  /** @param {Listed} tournament */
  function drawListed({ id, name, ruleset, table_size, played_on, needs }) {
    const kind = known.find((one) => one.id === ruleset)?.name ?? ruleset;
    const game = needs ? `${kind} (needs ${needs})` : kind;
    return item(
      id,
      name,
      game
        ? `${game}, ${table_size} to a table${played_on ? `, ${dayInWords(played_on)}` : ""}`
        : "Ask its organiser for the new link.",
    );
  }
  const listed = live.part(
    ({ tournaments }) => (tournaments.length ? tournaments.map(drawListed) : h("li.quiet", null, none)),
    "ul.games",
  );
  const older = live.part(({ next }) => next && button("Older tournaments", () => ((pages += 1), live.refresh())));
  show(page, heading("Tournaments"), staleBanner(live), opening, listed, older);
}

/** @type {(id: string, name: string, about?: string) => HTMLElement} */
const item = (id, name, about) =>
  h("li.panel", null, h("h2", null, h("a", { href: `#/tournaments/${id}` }, name)), about && h("p.quiet", null, about));

/** @returns {Promise<Listed[]>} */
function ownTournaments() {
  const ids = new Set(tokens().filter(isForTournament).map(scopeOf));
  return Promise.all([...ids].map(ownTournament));
}

/** @param {string} id */
async function ownTournament(id) {
  try {
    return (await reachTournament(id))[1];
  } catch (error) {
    if (expected(error).passing) throw error;
    return { id, name: "A tournament whose link no longer works" };
  }
}

/**
 * @param {ApiClient} client
 * @param {Awaited<ReturnType<typeof rulesets>>} known
 */
async function newTournament(client, known) {
  const { fields, read } = await rulesetFields(client, known);
  const all = [
    field("Name", "name", { required: true }),
    fields,
    dayField("Date", "day", today()),
    field("Players to a table", "size", { type: "number", value: 3, required: true }),
    field("Minutes a round, if timed", "minutes", { type: "number", min: 1 }),
    field("Viewers' delay, in seconds", "delay", { type: "number", value: 0 }),
    tick("The same deal at every table", "same"),
    cutTick(),
  ];
  return form(all, "Open the tournament", async (values) => {
    const { id } = await client.post("/tournaments", {
      ...(await read(values)),
      name: values.name,
      played_on: values.day || undefined,
      table_size: Number(values.size),
      minutes: values.minutes ? Number(values.minutes) : undefined,
      same_deal: Boolean(values.same),
      cut: values.cut ? true : undefined,
      delay: Number(values.delay),
    });
    location.hash = `#/tournaments/${id}`;
  });
}
