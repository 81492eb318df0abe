// The list of boxes, and making or importing one.
/** @import { ApiClient, Schemas, Visit } from "../lib/types.js" */
import { folded, heading } from "../components/basics.js";
import { choice, field, form } from "../components/forms.js";
import { rulesetOptions } from "../components/ruleset-fields.js";
import { staleBanner } from "../components/unreachable.js";
import { api, rulesets } from "../lib/api.js";
import { h, show } from "../lib/dom.js";
import { Resource } from "../lib/resource.js";
import { adminKey } from "../lib/tokens.js";

const ABOUT = "A box is your own copy of a game. It learns each face that a scribe describes, and offers it next time.";

/** @param {Visit} visit */
export async function boxesView({ page, signal }) {
  const client = api(adminKey());
  const title = heading("Boxes", h("p.quiet", null, ABOUT));
  if (!client.token)
    return show(
      page,
      title,
      h("p", null, h("a", { href: "#/account" }, "Sign in"), " with the admin key to see them."),
    );
  const read = async () => (await client.get("/boxes")).boxes;
  const [live, known] = await Promise.all([Resource.open(signal, { read }), rulesets()]);

  /** @param {Schemas["BoxSummary"]} box */
  const drawBox = ({ id, name, ruleset, app }) =>
    h(
      "li.panel",
      null,
      h("h2", null, h("a", { href: `#/boxes/${id}` }, name)),
      h("p.quiet", null, known.find((one) => one.id === ruleset)?.name ?? ruleset, app && ", an application's"),
    );
  const listed = live.part((all) => (all.length ? all.map(drawBox) : h("li.quiet", null, "No boxes yet.")), "ul.games");
  const adding = folded("Add or import a box", newBox(client, known));
  adding.toggleAttribute("open", !live.value.length);
  show(page, title, staleBanner(live), adding, listed);
}

/**
 * @param {ApiClient} client
 * @param {Schemas["RulesetSummary"][]} known
 */
function newBox(client, known) {
  const file = field("Its pack file (optional)", "pack", { type: "file" });
  const fields = [
    field("Name", "name", { required: true, maxlength: 200, placeholder: "The club's box" }),
    choice("Game", "ruleset", rulesetOptions(known)),
    file,
  ];
  return form(fields, "Add the box", async ({ name, ruleset }) => {
    const chosen = file.querySelector("input")?.files?.[0];
    const { id } = await client.post("/boxes", { name, ruleset, pack: chosen ? await chosen.text() : null });
    location.hash = `#/boxes/${id}`;
  });
}
