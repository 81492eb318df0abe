// The rule books, and the API reference, which is drawn from /openapi.json.

import { Client, rulesets } from "../lib/api.js";
import { badge, grid, h, heading, panel, show, tabs } from "../lib/dom.js";

/** Prose in which `code` is marked with backticks. */
const prose = (text = "") => text.split("`").map((part, place) => (place % 2 ? h("code", null, part) : part));

export async function rulesView(page, id, query) {
  const known = await rulesets();
  const ruleset = await new Client().get(`/rulesets/${encodeURIComponent(id || known[0].id)}`);
  const own = (rule) => rule.id.startsWith(`${ruleset.id}.`);
  const draw = (rule) =>
    h(
      "div.rule",
      { "aria-current": rule.id === query.get("rule") && "true" },
      h(
        "h3",
        null,
        rule.id.split(".")[1].replaceAll("-", " "),
        " ",
        badge(rule.basis, rule.basis === "source" ? "good" : ""),
        rule.may_stand && badge("may stand"),
      ),
      h("p", null, prose(rule.text)),
    );
  show(
    page,
    heading(
      ruleset.name,
      tabs(
        "Rule books",
        known.map((one) => [one.name, `#/rules/${one.id}`]),
        ruleset.name,
      ),
    ),
    h(
      "p.quiet",
      null,
      `${ruleset.min_seats} to ${ruleset.max_seats} players. A source rule is in the game's own text, a ruling fills a gap in it, and a house rule adds to it. ${ruleset.notice}`,
    ),
    panel("Rules", h("div.book", null, ruleset.rules.filter(own).map(draw))),
    panel("In every game", h("div.book", null, ruleset.rules.filter((rule) => !own(rule)).map(draw))),
  );
  page.querySelector(".rule[aria-current]")?.scrollIntoView({ block: "center" });
}

export async function referenceView(page) {
  const { paths, components, info } = await new Client(null, "").get("/openapi.json");
  const nameIn = (ref) => ref.split("/").pop();

  function typeOf(schema) {
    if (schema.$ref)
      return h("button.link", { type: "button", onclick: () => open(nameIn(schema.$ref)) }, nameIn(schema.$ref));
    const alternatives =
      (schema.oneOf ?? schema.anyOf)?.map(typeOf) ?? schema.enum?.map((value) => JSON.stringify(value));
    if (alternatives) return alternatives.map((one, place) => [place > 0 && " | ", one]);
    if (schema.items) return ["list of ", typeOf(schema.items)];
    return schema.additionalProperties ? ["map to ", typeOf(schema.additionalProperties)] : (schema.type ?? "any");
  }

  function fieldsOf(schema, label) {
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

  function open(name) {
    const item = document.getElementById(`schema-${name}`);
    item.open = true;
    item.firstChild.focus();
  }

  function operation(path, method, { summary, description, parameters, requestBody, responses, operationId }) {
    const body = requestBody?.content["application/json"];
    const answers = Object.entries(responses).map(([status, answer]) => [
      status,
      answer.$ref
        ? components.responses[status].description
        : Object.entries(answer.content).map(([media, { schema }]) => [`${media}: `, typeOf(schema), " "]),
    ]);
    return h(
      "details.operation",
      null,
      h(
        "summary",
        null,
        badge(method.toUpperCase(), method === "get" ? "" : "good"),
        h("code", null, path),
        h("span.quiet", null, ` ${summary}`),
      ),
      h("p", null, h("code", null, operationId), ": ", prose(description)),
      parameters.length > 0 &&
        grid(
          "Parameters",
          ["Parameter", "In", "Type", "Notes"],
          parameters.map((one) => [
            h("code", null, one.name),
            one.in,
            typeOf(one.schema),
            prose(one.description ?? one.schema.description),
          ]),
        ),
      body && [fieldsOf(body.schema, "Body"), body.example && h("pre", null, JSON.stringify(body.example))],
      grid("Answers", ["Status", "Answer"], answers),
    );
  }

  const operations = Object.entries(paths).flatMap(([path, methods]) =>
    Object.entries(methods).map(([method, one]) => [path, method, one]),
  );
  const tags = [...new Set(operations.map(([, , one]) => one.tags[0]))];
  show(
    page,
    heading("API reference"),
    h(
      "p",
      null,
      `Version ${info.version}. Send a token as `,
      h("code", null, "Authorization: Bearer …"),
      ". This page is drawn from ",
      h("a", { href: "/openapi.json" }, "openapi.json"),
      ".",
    ),
    tags.map((tag) =>
      panel(
        tag,
        operations.filter(([, , one]) => one.tags[0] === tag).map((one) => operation(...one)),
      ),
    ),
    panel(
      "schemas",
      Object.entries(components.schemas).map(([name, schema]) =>
        h("details.operation", { id: `schema-${name}` }, h("summary", null, name), fieldsOf(schema, name)),
      ),
    ),
  );
}
