// The rule books.
/** @import { Schemas, Visit } from "../lib/types.js" */
import { badge, grid, heading, panel, tabs } from "../components/basics.js";
import { drawRule } from "../components/rule.js";
import { rulesetDetail, rulesets } from "../lib/api.js";
import { h, show } from "../lib/dom.js";

const BASES =
  "“The book” is what the game's own rules say, in our words. Where they are unclear or silent, our interpretation, ruling or house rule decides.";

/** @param {Visit} visit */
export async function rulesView({ page, id, query }) {
  const known = await rulesets();
  const ruleset = await rulesetDetail(id || known[0].id, Number(query.get("version")) || undefined);
  const own = ruleset.rules.filter((rule) => rule.id.startsWith(`${ruleset.id}.`));
  const common = ruleset.rules.filter((rule) => !own.includes(rule));
  const books = tabs(
    "Rule books",
    known.map((one) => [one.name, `#/rules/${one.id}`]),
    ruleset.name,
  );
  show(
    page,
    heading(ruleset.name, books),
    h("p.quiet", null, `${ruleset.min_seats} to ${ruleset.max_seats} players. ${BASES} ${ruleset.notice}`),
    ruleset.versions.length > 1 &&
      tabs(
        "Versions of these rules",
        ruleset.versions.map((number) => [`Version ${number}`, `#/rules/${ruleset.id}?version=${number}`]),
        `Version ${ruleset.version}`,
      ),
    panel("Rules", drawBook(own, query.get("rule"))),
    ruleset.figures.map(drawFigures),
    panel("In every game", drawBook(common, query.get("rule"))),
  );
  page.querySelector(".rule[aria-current]")?.scrollIntoView({ block: "center" });
}

/** @param {Schemas["FigureTable"]} table */
const drawFigures = ({ title, headers, rows, source }) =>
  panel(title, grid(title, headers, rows), source && h("p.quiet", null, `Source: ${source}`));

/**
 * @param {Schemas["Rule"][]} rules
 * @param {string | null} current
 */
function drawBook(rules, current) {
  const drawn = rules.map((rule) => {
    const title = h("h3", null, rule.title, " ", rule.may_stand && badge("may stand"));
    return h("div.rule", { "aria-current": rule.id === current && "true" }, title, drawRule(rule));
  });
  return h("div.book", null, drawn);
}
