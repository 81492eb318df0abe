// The fields that choose a game, its options and a pack. Those for the options come from the ruleset's schema.
/** @import { Option } from "../lib/elements.js" */
/** @import { JsonSchema, Schemas } from "../lib/types.js" */
/** @import { Values } from "./forms.js" */
import { rulesetDetail } from "../lib/api.js";
import { h, show } from "../lib/dom.js";
import { spelt } from "../lib/move-words.js";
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
 * @param {Schemas["RulesetSummary"][]} known
 */
export async function rulesetFields(known) {
  const box = h("div.fields");
  const pack = field("Your own pack (optional)", "pack", { type: "file" });
  /** @type {[name: string, schema: JsonSchema][]} */
  let options = [];

  /** @param {string} id */
  async function choose(id) {
    const ruleset = await rulesetDetail(id);
    const { properties = {} } = /** @type {JsonSchema} */ (ruleset.options);
    options = Object.entries(properties).map(([name, schema]) => [name, { ...schema, ...schema.anyOf?.[0] }]);
    const about = h("p.quiet.wide", null, `${ruleset.min_seats} to ${ruleset.max_seats} players. ${ruleset.notice}`);
    show(
      box,
      about,
      options.map(([name, schema]) => optionField(name, schema)),
      h("p.quiet.wide", null, options.map(explained)),
    );
  }

  /**
   * @param {Values} values
   * @returns {Promise<Pick<Schemas["NewGame"], "ruleset" | "mode" | "options" | "pack">>}
   */
  async function read(values) {
    const given = options.filter(([name]) => values[`option ${name}`]);
    const file = pack.querySelector("input")?.files?.[0];
    return {
      ruleset: values.ruleset,
      mode: picked(MODES, values.mode),
      options: Object.fromEntries(given.map(([name, schema]) => [name, parsed(values[`option ${name}`], schema)])),
      pack: file?.size ? await file.text() : null,
    };
  }

  await choose(known[0].id);
  return {
    fields: [choice("Game", "ruleset", rulesetOptions(known), null, choose), choice("Cards", "mode", MODES), box, pack],
    read,
  };
}

export const cutTick = () => dealing(tick("Players cut the deck, so that nobody can choose the deal", "cut"));

/**
 * For a field that needs the service to deal: filling it in chooses that in the same form.
 * @param {HTMLLabelElement} box
 */
export function dealing(box) {
  box.addEventListener("input", ({ target }) => {
    if (!(target instanceof HTMLInputElement && (target.type === "checkbox" ? target.checked : target.value))) return;
    const mode = target.form?.elements.namedItem("mode");
    if (mode instanceof HTMLSelectElement) mode.value = "seeded";
  });
  return box;
}

/**
 * @param {string} name
 * @param {JsonSchema} schema
 */
function optionField(name, schema) {
  const [label, key] = [spelt(name), `option ${name}`];
  if (schema.enum || schema.type === "boolean") return choice(label, key, schema.enum ?? SWITCH, schema.default);
  const placeholder = { array: "a, b, …", object: "seat: a b c; seat: …" }[schema.type ?? ""] ?? schema.default;
  return field(label, key, { type: schema.type === "integer" ? "number" : "text", placeholder });
}

/** @param {[name: string, schema: JsonSchema]} option */
const explained = ([name, { description }]) =>
  description && [h("b", null, spelt(name)), `: ${description.replaceAll("`", "")} `];

/** @param {string} text */
export const commaList = (text) =>
  text
    .split(",")
    .map((part) => part.trim())
    .filter(Boolean);

/**
 * @param {string} text
 * @param {JsonSchema} schema
 */
function parsed(text, schema) {
  switch (schema.type) {
    case "boolean":
      return picked(SWITCH, text);
    case "integer":
      return Number(text);
    case "array":
      return schema.items?.type === "integer" ? text.match(/\d+/g)?.map(Number) : commaList(text);
    case "object": {
      const pairs = text.split(";").map((part) => part.split(":"));
      return Object.fromEntries(pairs.map(([seat, words = ""]) => [seat.trim(), words.match(/[^\s,]+/g)]));
    }
    default:
      return text;
  }
}
