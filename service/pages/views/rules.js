// The rule books.
/** @import { Schemas, Visit } from "../lib/types.js" */
import { badge, heading, panel, prose, tabs } from "../components/basics.js";
import { rulesetDetail, rulesets } from "../lib/api.js";
import { h, show } from "../lib/dom.js";

const BASES = "A source rule is in the game's own text, a ruling fills a gap in it, and a house rule adds to it.";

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
    panel("In every game", drawBook(common, query.get("rule"))),
  );
  page.querySelector(".rule[aria-current]")?.scrollIntoView({ block: "center" });
}

/**
 * @param {Schemas["Rule"][]} rules
 * @param {string | null} current
 */
function drawBook(rules, current) {
  const drawn = rules.map(({ id, basis, may_stand, text }) => {
    const marks = [badge(basis, basis === "source" ? "good" : ""), may_stand && badge("may stand")];
    const title = h("h3", null, id.split(".")[1].replaceAll("-", " "), " ", marks);
    return h("div.rule", { "aria-current": id === current && "true" }, title, h("p", null, prose(text)));
  });
  return h("div.book", null, drawn);
}
