// The list of members: finding and adding them.
/** @import { Schemas, Visit } from "../lib/types.js" */
import { button, list, panel } from "../components/basics.js";
import { clubHeading, memberLabel, signInFirst } from "../components/club/words.js";
import { field, form } from "../components/forms.js";
import { staleBanner } from "../components/unreachable.js";
import { api } from "../lib/api.js";
import { h, show } from "../lib/dom.js";
import { Resource } from "../lib/resource.js";
import { adminKey } from "../lib/tokens.js";

const ABOUT = "Tap a member for their games and their link, or to rename, merge or forget them.";
const STEP = 200;

/** @param {Visit} visit */
export async function membersView({ page, query, signal }) {
  const client = api(adminKey());
  if (!client.token) return show(page, signInFirst("Members", "the admin key"));
  let [name, pages] = ["", 1];

  async function read() {
    const found = await client.get("/members", { query: { name, limit: STEP } });
    while (found.next && found.members.length < pages * STEP) {
      const more = await client.get("/members", { query: { name, limit: STEP, after: found.next } });
      Object.assign(found, { members: [...found.members, ...more.members], next: more.next });
    }
    return found;
  }
  const live = await Resource.open(signal, { read });

  const finding = field("Find a member", "find", {
    type: "search",
    maxlength: 80,
    placeholder: "Part of a name",
    oninput({ currentTarget }) {
      [name, pages] = [currentTarget.value.trim(), 1];
      return live.wake();
    },
  });
  const newName = field("A new member's name", "name", { required: true, maxlength: 200, autocomplete: "off" });
  const adding = form(newName, "Add the member", async ({ name }, _, filled) => {
    const { members } = await client.get("/members", { query: { name: name.slice(0, 80), app: "server" } });
    const same = members.find((one) => one.name.toLowerCase() === name.trim().toLowerCase());
    if (same && !confirm(`${same.name} is a member already. Add another person of that name?`)) return;
    await client.post("/members", { name });
    filled.reset();
    await live.refresh();
  });

  /** @param {Schemas["MemberList"]} found */
  function draw({ members, next }) {
    if (!members.length) return h("p.quiet", null, name ? "No member has that name." : "No members yet.");
    const links = members.map((one) =>
      h("a", { href: `#/members/${one.id}` }, memberLabel(one, members), one.app && " (an application's)"),
    );
    const more = next && button("More", () => ((pages += 1), live.refresh()));
    return [h("p.quiet", null, ABOUT), list("ul.members", links), more];
  }

  show(
    page,
    clubHeading("Members", client.token),
    staleBanner(live),
    query.has("forgotten") && panel("", h("p", { role: "status" }, "The member has been forgotten.")),
    panel("", adding),
    panel("", h("div.filters", null, finding), live.part(draw)),
  );
}
