// The form that opens a game.
/** @import { ApiClient, Schemas } from "../lib/types.js" */
import { field, forGood, form, tick } from "./forms.js";
import { commaList, rulesetFields } from "./ruleset-fields.js";

/**
 * @param {ApiClient} client
 * @param {Schemas["RulesetSummary"][]} known
 */
export async function newGame(client, known) {
  const { fields, read } = await rulesetFields(known);
  const more = [
    field("Seats, in playing order", "seats", { required: true, placeholder: "ana, bo, cy" }),
    field("Title", "title"),
    field("Seed (optional)", "seed"),
    tick("Players cut the deck (dealt by the service, with no seed)", "cut"),
    tick("Anyone may watch", "public"),
    forGood("Use short handles, not full names: the seats and the title stay"),
  ];
  return form([fields, more], "Open the game", async (values) => {
    const { id } = await client.post("/games", {
      ...(await read(values)),
      seats: commaList(values.seats),
      title: values.title,
      seed: values.seed || null,
      cut: values.cut ? true : undefined,
      public: Boolean(values.public),
    });
    location.hash = `#/games/${id}/play`;
  });
}
