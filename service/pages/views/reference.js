// The API reference, which is drawn from /openapi.json.
/** @import { Child } from "../lib/elements.js" */
/** @import { JsonSchema, Visit } from "../lib/types.js" */
import { badge, button, grid, heading, panel, prose } from "../components/basics.js";
import { Client } from "../lib/api.js";
import { h, show } from "../lib/dom.js";
import { grouped, last, present } from "../lib/values.js";

/**
 * @typedef {{ schema?: JsonSchema, example?: unknown }} Media
 * @typedef {{ $ref?: string, description?: string, content?: Record<string, Media> }} Message
 * @typedef {{ name: string, in: string, description?: string, schema: JsonSchema }} Parameter
 * @typedef {{ schemas: Record<string, JsonSchema>, responses?: Record<string, Message> }} Components
 * @typedef {{ info: { version: string }, paths: Record<string, Record<string, Operation>>, components: Components }} Spec
 *
 * @typedef {object} Operation
 * @property {string} operationId
 * @property {string[]} tags
 * @property {string} summary
 * @property {string} [description]
 * @property {Parameter[]} [parameters]
 * @property {Message} [requestBody]
 * @property {Record<string, Message>} responses
 */

/** @param {Visit} visit */
export async function referenceView({ page }) {
  const { paths, components, info } = /** @type {Spec} */ (await new Client(undefined, "").get("/openapi.json"));
  const operations = Object.entries(paths).flatMap(([path, methods]) =>
    Object.entries(methods).map(([method, one]) => ({
      tag: one.tags[0],
      drawn: drawOperation(components, path, method, one),
    })),
  );
  const schemas = Object.entries(components.schemas).map(([name, schema]) =>
    h("details.operation", { id: `schema-${name}` }, h("summary", null, name), fieldsOf(components, schema, name)),
  );
  const signing = [`Version ${info.version}. Send a token as `, h("code", null, "Authorization: Bearer …"), ". "];
  show(
    page,
    heading("API reference"),
    h("p", null, signing, "This page is drawn from ", h("a", { href: "/openapi.json" }, "openapi.json"), "."),
    grouped(operations, ({ tag }) => tag).map(([tag, own]) =>
      panel(
        tag,
        own.map(({ drawn }) => drawn),
      ),
    ),
    panel("schemas", schemas),
  );
}

/**
 * @param {Components} components
 * @param {string} path
 * @param {string} method
 * @param {Operation} operation
 */
function drawOperation(components, path, method, operation) {
  const { summary, description, parameters = [], requestBody, responses, operationId } = operation;
  const body = requestBody?.content?.["application/json"];
  const rows = parameters.map((one) => [
    h("code", null, one.name),
    one.in,
    typeOf(one.schema),
    prose(one.description ?? one.schema.description),
  ]);
  const answers = Object.entries(responses).map(([status, answer]) => [status, drawAnswer(components, answer)]);
  const verb = badge(method.toUpperCase(), method === "get" ? "" : "good");
  return h(
    "details.operation",
    null,
    h(
      "summary",
      null,
      verb,
      h(
        "code",
        null,
        path.split(/(?=\/)/).map((part) => [part, h("wbr")]),
      ),
      h("span.quiet", null, ` ${summary}`),
    ),
    h("p", null, h("code", null, operationId), ": ", prose(description)),
    rows.length > 0 && grid("Parameters", ["Parameter", "In", "Type", "Notes"], rows),
    body?.schema && fieldsOf(components, body.schema, "Body"),
    body?.example !== undefined && h("pre", null, JSON.stringify(body.example, null, 1)),
    grid("Answers", ["Status", "Answer"], answers),
  );
}

/**
 * @param {Components} components
 * @param {Message} answer
 */
function drawAnswer(components, { $ref, content, description }) {
  if ($ref) return components.responses?.[nameIn($ref)].description;
  if (!content) return description;
  return Object.entries(content).map(([media, { schema = {} }]) => [`${media}: `, typeOf(schema), " "]);
}

/**
 * @param {Components} components
 * @param {JsonSchema} schema
 * @param {string} label
 */
function fieldsOf(components, schema, label) {
  const { properties, required = [], description } = schema.$ref ? components.schemas[nameIn(schema.$ref)] : schema;
  const rows = Object.entries(properties ?? {}).map(([name, one]) => [
    h("code", null, name, required.includes(name) ? "" : "?"),
    typeOf(one),
    prose(one.description),
  ]);
  return [
    h("p", null, prose(description)),
    rows.length ? grid(label, ["Field", "Type", "Notes"], rows) : !properties && h("p", null, typeOf(schema)),
  ];
}

/**
 * @param {JsonSchema} schema
 * @returns {Child}
 */
function typeOf(schema) {
  if (schema.$ref) return schemaLink(nameIn(schema.$ref));
  const alternatives =
    (schema.oneOf ?? schema.anyOf)?.map(typeOf) ?? schema.enum?.map((value) => JSON.stringify(value));
  if (alternatives) return alternatives.map((one, place) => [place > 0 && " | ", one]);
  if (schema.items) return ["list of ", typeOf(schema.items)];
  return schema.additionalProperties ? ["map to ", typeOf(schema.additionalProperties)] : (schema.type ?? "any");
}

/** @param {string} name */
function schemaLink(name) {
  function open() {
    const item = present(document.getElementById(`schema-${name}`));
    item.setAttribute("open", "");
    item.querySelector("summary")?.focus();
  }
  return button(name, open, { class: "link" });
}

/** @param {string} ref */
const nameIn = (ref) => last(ref.split("/"));
