// The fields that choose a game, its options, and a box or a pack. Those for the options come from the ruleset's schema.
/** @import { Option } from "../lib/elements.js" */
/** @import { ApiClient, JsonSchema, Schemas } from "../lib/types.js" */
/** @import { Values } from "./forms.js" */
import { rulesetDetail } from "../lib/api.js";
import { h, show } from "../lib/dom.js";
import { spelt } from "../lib/move-words.js";
import { store, stored } from "../lib/storage.js";
import { choice, field, picked, tick } from "./forms.js";

/** @type {Option<Schemas["Summary"]["mode"]>[]} */
const MODES = [
  ["table", "Real cards, with a scribe"],
  ["seeded", "Dealt by the service"],
];

/** @type {Option<boolean>[]} */
const SWITCH = [
  [true, "on"],
  [false, "off"],
];

/** @type {(known: Schemas["RulesetSummary"][]) => Option<string>[]} */
export const rulesetOptions = (known) => known.map((one) => [one.id, one.name]);

/**
 * Gives the fields, and a function that reads their values.
 * @param {ApiClient} client
 * @param {Schemas["RulesetSummary"][]} known
 */
export async function rulesetFields(client, known) {
  const boxes = (await client.get("/boxes")).boxes.filter(({ app }) => !app);
  const lastBoxes = () => (stored("last boxes") ?? []).flatMap((id) => boxes.filter((box) => box.id === id));
  const own = h("div.fields");
  const pack = field("Your own pack (optional)", "pack", { type: "file" });
  /** @type {[name: string, schema: JsonSchema][]} */
  let options = [];

  /** A box has its own pack. @param {string | undefined} id */
  const chooseBox = (id) => (pack.hidden = Boolean(id));

  /** @param {string} ruleset */
  function boxField(ruleset) {
    const ofGame = boxes.filter((box) => box.ruleset === ruleset);
    /** @type {Option<string>[]} */
    const fitting = ofGame.map(({ id, name, created }) => {
      const shared = ofGame.some((other) => other.name === name && other.id !== id);
      return [id, shared ? `${name} (added ${new Date(created).toLocaleString()})` : name];
    });
    const last = lastBoxes().find((box) => box.ruleset === ruleset)?.id;
    chooseBox(last);
    return fitting.length > 0 && choice("Box", "box", [["", "None"], ...fitting], last, chooseBox);
  }

  /** @param {string} id */
  async function choose(id) {
    const ruleset = await rulesetDetail(id);
    const { properties = {} } = /** @type {JsonSchema} */ (ruleset.options);
    options = Object.entries(properties).map(([name, schema]) => [name, { ...schema, ...schema.anyOf?.[0] }]);
    const about = h("p.quiet.wide", null, `${ruleset.min_seats} to ${ruleset.max_seats} players. ${ruleset.notice}`);
    show(
      own,
      boxField(id),
      about,
      options.map(([name, schema]) => optionField(name, schema)),
      h("p.quiet.wide", null, options.map(explained)),
    );
  }

  /**
   * @param {Values} values
   * @param {(name: string) => string} seatFor an option that takes seats is filled in with the players' names
   * @returns {Promise<Pick<Schemas["NewGame"], "ruleset" | "mode" | "options" | "pack" | "box">>}
   */
  async function read(values, seatFor = (name) => name) {
    const given = options.filter(([name]) => values[`option ${name}`]);
    const file = pack.querySelector("input")?.files?.[0];
    const others = lastBoxes().filter((box) => box.ruleset !== values.ruleset);
    store("last boxes", [values.box, ...others.map(({ id }) => id)].filter(Boolean));
    return {
      ruleset: values.ruleset,
      mode: picked(MODES, values.mode),
      options: Object.fromEntries(
        given.map(([name, schema]) => [name, parsed(values[`option ${name}`], schema, seatFor)]),
      ),
      pack: file?.size && !values.box ? await file.text() : null,
      box: values.box || undefined,
    };
  }

  const first = lastBoxes()[0]?.ruleset ?? known[0].id;
  await choose(first);
  return {
    fields: [
      choice("Game", "ruleset", rulesetOptions(known), first, choose),
      choice("Cards", "mode", MODES),
      own,
      pack,
    ],
    read,
  };
}

export function cutTick() {
  const box = tick("Players cut the deck, so that nobody can choose the deal", "cut");
  box.addEventListener("input", ({ target }) => {
    if (target instanceof HTMLInputElement && target.checked) chooseDealing(target.form);
  });
  return box;
}

/** For what needs the service to deal: choose that in the same form. @param {HTMLFormElement | null} form */
export function chooseDealing(form) {
  const mode = form?.elements.namedItem("mode");
  if (mode instanceof HTMLSelectElement) mode.value = "seeded";
}

/**
 * @param {string} name
 * @param {JsonSchema} schema
 */
function optionField(name, schema) {
  const [label, key] = [spelt(name), `option ${name}`];
  if (schema.enum || schema.type === "boolean") return choice(label, key, schema.enum ?? SWITCH, schema.default);
  const placeholder =
    { array: schema.items?.type === "integer" ? "1, 2, …" : "name, name, …", object: "name: a b c; name: …" }[
      schema.type ?? ""
    ] ?? schema.default;
  return field(label, key, { type: schema.type === "integer" ? "number" : "text", placeholder });
}

/** @param {[name: string, schema: JsonSchema]} option */
const explained = ([name, { description }]) =>
  description && [h("b", null, spelt(name)), `: ${description.replaceAll("`", "")} `];

/** @param {string} text */
const commaList = (text) =>
  text
    .split(",")
    .map((part) => part.trim())
    .filter(Boolean);

/**
 * @param {string} text
 * @param {JsonSchema} schema
 * @param {(name: string) => string} seatFor
 */
function parsed(text, schema, seatFor) {
  switch (schema.type) {
    case "boolean":
      return picked(SWITCH, text);
    case "integer":
      return Number(text);
    case "array":
      return schema.items?.type === "integer" ? text.match(/\d+/g)?.map(Number) : commaList(text).map(seatFor);
    case "object": {
      const pairs = text.split(";").map((part) => part.split(":"));
      return Object.fromEntries(pairs.map(([seat, words = ""]) => [seatFor(seat.trim()), words.match(/[^\s,]+/g)]));
    }
    default:
      return text;
  }
}
