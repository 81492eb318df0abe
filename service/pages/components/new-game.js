// The form that opens a game.
/** @import { ApiClient, Schemas } from "../lib/types.js" */
import { field, forGood, form, tick } from "./forms.js";
import { notify } from "./notice.js";
import { commaList, cutTick, dealing, rulesetFields } from "./ruleset-fields.js";

/**
 * @param {ApiClient} client
 * @param {Schemas["RulesetSummary"][]} known
 */
export async function newGame(client, known) {
  const { fields, read } = await rulesetFields(known);
  const more = [
    field("Seats, in playing order", "seats", { required: true, placeholder: "ana, bo, cy" }),
    field("Their names (optional, and can be erased)", "names", { placeholder: "Ana Ruiz, Bo Li, Cy Dunn" }),
    dealing(field("Which are bots (optional)", "bots", { placeholder: "bo, cy" })),
    field("Title", "title"),
    forGood("Use short handles, not full names: the seats and the title stay"),
    field("Seed (optional)", "seed"),
    cutTick(),
    tick("Anyone may watch", "public"),
  ];
  return form([fields, more], "Open the game", async (values) => {
    const seats = commaList(values.seats);
    const bots = commaList(values.bots);
    const names = values.names.split(",").map((name) => name.trim());
    if (names.slice(seats.length).some(Boolean)) {
      return notify("There are more names than seats. Give one name for each seat, with commas between them.");
    }
    const { id } = await client.post("/games", {
      ...(await read(values)),
      seats,
      names: Object.fromEntries(seats.map((seat, place) => [seat, names[place]]).filter(([, name]) => name)),
      title: values.title,
      seed: values.seed || null,
      cut: values.cut ? true : undefined,
      bots: bots.length ? bots : undefined,
      public: Boolean(values.public),
    });
    // With only bots there is nothing to enter, and the replay follows them.
    location.hash = `#/games/${id}${seats.every((seat) => bots.includes(seat)) ? "" : "/play"}`;
  });
}
