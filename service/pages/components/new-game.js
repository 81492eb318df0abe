// The form that opens a game. Its fields come from the ruleset's schema.
import { Client } from "../lib/api.js";
import { choice, field, form, h, show, tick } from "../lib/dom.js";

/** Fields for a ruleset, its options and a pack, and a function that reads their values. */
export async function rulesetFields(known) {
  const box = h("div.fields");
  let options;
  async function chosen(id) {
    const ruleset = await new Client().get(`/rulesets/${id}`);
    options = Object.entries(ruleset.options.properties).map(([name, schema]) => [
      name,
      { ...schema, ...schema.anyOf?.[0] },
    ]);
    show(
      box,
      h("p.quiet.wide", null, `${ruleset.min_seats} to ${ruleset.max_seats} players. ${ruleset.notice}`),
      options.map(([name, schema]) => {
        const [label, key] = [name.replaceAll("-", " "), `option ${name}`];
        if (schema.enum || schema.type === "boolean")
          return choice(
            label,
            key,
            schema.enum ?? [
              [true, "on"],
              [false, "off"],
            ],
            schema.default,
          );
        const placeholder = { array: "a, b, …", object: "seat: a b c; seat: …" }[schema.type] ?? schema.default;
        return field(label, key, {
          type: schema.type === "integer" ? "number" : "text",
          placeholder,
          title: schema.description,
        });
      }),
    );
  }
  await chosen(known[0].id);
  async function read(values) {
    const given = options
      .filter(([name]) => values[`option ${name}`])
      .map(([name, schema]) => [name, parsed(values[`option ${name}`], schema)]);
    return {
      ruleset: values.ruleset,
      mode: values.mode,
      options: Object.fromEntries(given),
      pack: values.pack.size ? await values.pack.text() : null,
    };
  }
  const fields = [
    choice(
      "Game",
      "ruleset",
      known.map((one) => [one.id, one.name]),
      null,
      { onchange: (event) => chosen(event.target.value) },
    ),
    choice("Cards", "mode", [
      ["table", "Real cards, with a scribe"],
      ["seeded", "Dealt by the service"],
    ]),
    box,
    field("Your own pack (optional)", "pack", { type: "file" }),
  ];
  return [fields, read];
}

const commaList = (text) =>
  text
    .split(",")
    .map((part) => part.trim())
    .filter(Boolean);

function parsed(text, schema) {
  if (schema.type === "array")
    return schema.items.type === "integer" ? text.match(/\d+/g)?.map(Number) : commaList(text);
  if (schema.type !== "object") return schema.enum ? text : JSON.parse(text);
  return Object.fromEntries(
    text
      .split(";")
      .map((part) => part.split(":"))
      .map(([seat, words = ""]) => [seat.trim(), words.match(/[^\s,]+/g)]),
  );
}

export async function newGame(client, known) {
  const [fields, read] = await rulesetFields(known);
  const more = [
    field("Seats, in playing order", "seats", { required: true, placeholder: "ana, bo, cy" }),
    field("Title", "title"),
    field("Seed (optional)", "seed"),
    tick("Anyone may watch", "public"),
  ];
  return form([fields, more], "Open the game", async (values) => {
    const body = {
      ...(await read(values)),
      seats: commaList(values.seats),
      title: values.title,
      seed: values.seed || null,
      public: Boolean(values.public),
    };
    location.hash = `#/games/${(await client.post("/games", body)).id}/play`;
  });
}
