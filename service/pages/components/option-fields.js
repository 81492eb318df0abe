// The fields for a game's own options, made from their schema, so that an added game has them too.
/** @import { Child, Option } from "../lib/elements.js" */
/** @import { JsonSchema, Schemas } from "../lib/types.js" */
/** @import { Values } from "./forms.js" */
import { h } from "../lib/dom.js";
import { choice, field, tick } from "./forms.js";

/** @typedef {{ key: string, seat: string, name: string }} Player `key` stays when others leave */
/** @typedef {{ element: Child, read: (values: Values) => unknown }} Control `read` gives undefined for the default */

/**
 * Options that name players are left out while there are none, as in a tournament.
 * @param {Schemas["RulesetDetail"]} ruleset
 * @param {Player[]} players
 */
export function optionFields({ options, seat_options }, players) {
  const { properties = {} } = /** @type {JsonSchema} */ (options);
  const shown = Object.entries(properties).flatMap(([name, given]) => {
    const [schema, ofSeats] = [plain(given), seat_options.includes(name)];
    if (!players.length && (ofSeats || schema.type === "object")) return [];
    return [{ name, ...optionField(name, schema, ofSeats, players) }];
  });
  const fields = shown.map(({ element }) => element);
  return {
    element: fields.length > 0 && h("div.wide.game-options", null, fields),
    read: (/** @type {Values} */ values) => readAll(shown, values),
  };
}

/** @type {(name: string, schema: JsonSchema, ofSeats: boolean, players: Player[]) => Control} */
function optionField(name, schema, ofSeats, players) {
  const [label, key] = [schema.title ?? readable(name), `option ${name}`];
  const help = schema.description && h("p.quiet", null, schema.description.replaceAll("`", ""));
  const make = ofSeats ? seatControl : control;
  if (schema.type !== "object") {
    const { element, read } = make(label, key, schema, players);
    return { element: h("div", null, element, help), read };
  }
  // It has a value for each player.
  const each = plain(schema.additionalProperties || {});
  const own = players.map((one) => ({ name: one.seat, ...make(one.name, `${key} ${one.key}`, each, players) }));
  const fields = own.map(({ element }) => element);
  const element = h("details.wide", null, h("summary", null, label), help, fields);
  return { element, read: (values) => readAll(own, values) };
}

/** @type {(controls: (Control & { name: string })[], values: Values) => Record<string, unknown>} */
const readAll = (controls, values) =>
  Object.fromEntries(controls.map(({ name, read }) => [name, read(values)]).filter(([, value]) => value !== undefined));

/** Without its choice of being null. @type {(schema: JsonSchema) => JsonSchema} */
const plain = (schema) => ({ ...schema, ...schema.anyOf?.find(({ type }) => type !== "null") });

/** `loot-the-dead` is "Loot the dead". @param {string | number} id */
const readable = (id) =>
  String(id)
    .replace(/(?<=.)[-_]/g, " ")
    .replace(/^./, (first) => first.toUpperCase());

/** @type {(label: string, key: string, schema: JsonSchema) => Control} */
function control(label, key, schema) {
  if (schema.type === "boolean")
    return { element: tick(label, key, schema.default === true), read: (values) => Boolean(values[key]) };
  if (schema.enum) {
    /** @type {Option<string | number>[]} */
    const options = schema.enum.map((value) => [value, readable(value)]);
    return oneOf(label, key, options, schema.default);
  }
  if (schema.type === "array") {
    const items = plain(schema.items ?? {});
    const examples = items.enum?.slice(0, 3) ?? (items.type === "integer" ? [1, 2] : []);
    const placeholder = examples.length > 0 && `Such as ${examples.join(", ").replace(/(?<=\w)-/g, " ")}`;
    return { element: field(label, key, { placeholder }), read: (values) => listIn(values[key], items) };
  }
  const { minimum: min, maximum: max, default: placeholder } = schema;
  return {
    element: field(label, key, { type: schema.type === "integer" ? "number" : "text", min, max, placeholder }),
    read: (values) => (values[key] ? valueIn(values[key], schema) : undefined),
  };
}

/** @type {(label: string, key: string, schema: JsonSchema, players: Player[]) => Control} */
function seatControl(label, key, schema, players) {
  if (schema.type !== "array") {
    /** @type {Option<string>[]} */
    const options = players.map((player) => [player.key, player.name]);
    const { element } = oneOf(label, key, options);
    return { element, read: (values) => players.find((player) => player.key === values[key])?.seat };
  }
  const ticks = players.map((player) => tick(player.name, `${key} ${player.key}`));
  return {
    element: h("fieldset.radios", null, h("legend", null, label), ticks),
    read: (values) => players.filter((player) => values[`${key} ${player.key}`]).map(({ seat }) => seat),
  };
}

/** @type {(label: string, key: string, options: Option<string | number>[], usual?: unknown) => Control} */
function oneOf(label, key, options, usual) {
  const element = choice(label, key, usual == null ? [["", "Not chosen"], ...options] : options, usual);
  return { element, read: (values) => options.find(([value]) => String(value) === values[key])?.[0] };
}

/** @type {(text: string, schema: JsonSchema) => unknown} */
function valueIn(text, schema) {
  const known = schema.enum?.find((value) => readable(value).toLowerCase() === readable(text).toLowerCase());
  return known ?? (schema.type === "integer" && /^-?\d+$/.test(text) ? Number(text) : text);
}

/**
 * Commas part the items. So do spaces, unless there are commas and an item can have several words.
 * @type {(text: string, items: JsonSchema) => unknown[] | undefined}
 */
function listIn(text, items) {
  const oneWord = items.type === "integer" || items.enum?.every((value) => !readable(value).includes(" "));
  const parts = text.split(text.includes(",") && !oneWord ? "," : /[\s,]/).map((part) => part.trim());
  return text.trim() ? parts.filter(Boolean).map((part) => valueIn(part, items)) : undefined;
}
