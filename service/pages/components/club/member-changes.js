// What the admin can do to a member: rename, merge, part, hand out their link, and forget.
/** @import { Resource } from "../../lib/resource.js" */
/** @import { ApiClient, Schemas } from "../../lib/types.js" */
import { h, show } from "../../lib/dom.js";
import { button, buttons, list, panel } from "../basics.js";
import { ask } from "../forms.js";
import { drawLinks } from "../links.js";
import { localWarning } from "../unreachable.js";
import { askToForget } from "./forgetting.js";
import { askForMember } from "./member-finder.js";

/**
 * @param {ApiClient} client
 * @param {Resource<Schemas["MemberDetail"]>} live
 */
export function memberChanges(client, live) {
  const links = h("div");
  const own = () => ({ path: { id: live.value.id } });

  async function rename() {
    const name = await ask("The name, in all their games and tournaments", live.value.name);
    if (name !== null) await client.patch("/members/{id}", { name }, own()).then(() => live.refresh());
  }

  function merge() {
    const { id, name } = live.value;
    const about = `Who else is ${name}? That member's games will count here. You can part them again.`;
    return askForMember(client, `Merge into ${name}`, about, {
      app: live.value.app,
      adding: false,
      taken: (other) => other === id,
      async pick(other) {
        if (!confirm(`Merge ${other.name} into ${name}?`)) return;
        await client.post("/members/{id}/merge", { into: id }, { path: { id: other.id } });
        await live.refresh();
      },
    });
  }

  async function showLink() {
    const { id, name } = live.value;
    const { token } = await client.get("/members/{id}/token", own());
    const replace = async () => (await client.post("/members/{id}/token", undefined, own())).token;
    show(
      links,
      h("p.quiet", null, "It opens this page, the league, and their seat in each of their games."),
      localWarning(),
      drawLinks([{ who: name, path: `/members/${id}`, token, replace }], undefined),
    );
  }

  /** @param {Schemas["Member"]} member */
  function drawMerged({ id, name }) {
    const part = () => client.post("/members/{id}/part", undefined, { path: { id } }).then(() => live.refresh());
    return [
      h("span", { "data-key": id }, `${name} was merged into this member.`),
      button("Part again", part, { "aria-label": `Part again: ${name}` }),
    ];
  }

  return panel(
    "",
    buttons(
      button("Their link", showLink),
      button("Rename", rename),
      button("Merge…", merge),
      button("Forget…", () => askToForget(client, live.value)),
    ),
    links,
    live.part(({ merged }) => merged.length > 0 && list("ul.bare.with-buttons", merged.map(drawMerged))),
  );
}
