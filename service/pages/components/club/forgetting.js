// Forgetting a member: what would go, what cannot, and the offer to purge the games that hold that.
/** @import { ApiClient, Schemas } from "../../lib/types.js" */
import { h } from "../../lib/dom.js";
import { dropCopies } from "../../lib/keyring.js";
import { list } from "../basics.js";
import { form } from "../forms.js";
import { caution, inWords, openDialog } from "../tournament/dialog.js";
import { agreement, kindOf, linkTo, purge } from "./deleting.js";
import { counted } from "./words.js";

/** In a tab of its own, so that the question stays. @type {(id: string, text: string) => HTMLElement} */
const look = (id, text) => h("a", { href: linkTo(id), target: "_blank" }, text);

/** @param {Schemas["Mention"]} mention */
const quote = ({ id, log, seq, text }) => [
  h("q", null, text),
  id.includes(":/pack/") ? " in the pack of " : seq ? " in " : ", the name of ",
  seq ? look(log, `a ${kindOf(log)}`) : h("a", { href: `#/boxes/${log}`, target: "_blank" }, "a box"),
];

/** @param {Schemas["Mention"][]} texts */
const quoted = (texts) => list("ul.mentions", texts.map(quote));

/** @type {(texts: Schemas["Mention"][], checked: boolean) => HTMLElement[]} */
const tickable = (texts, checked) =>
  texts.map((one) =>
    h("label.tick", null, h("input", { type: "checkbox", name: one.id, checked }), h("span", null, quote(one))),
  );

/**
 * @param {ApiClient} client
 * @param {Schemas["Member"]} member
 */
export async function askToForget(client, { id, name }) {
  const path = { id };
  const preview = await client.delete("/members/{id}", { path, query: { dry_run: true } });
  const { names = [], games, tournaments, texts = [], others = [], permanent = [], namesakes = [] } = preview;
  const { purgeable } = preview;
  const places = `${counted(games.length, "game")} and ${counted(tournaments.length, "tournament")}`;
  const about = [
    h("p", null, `This erases ${inWords(names.map((one) => `“${one}”`))} from the members, the league, ${places}.`),
    h("p", null, "Their link stops working. The others keep their results and ratings."),
  ];
  const found = [
    texts.length > 0 && [
      h("h3", null, "These mention them, and are erased too"),
      h("p.quiet", null, "Untick any that is about someone else."),
      tickable(texts, true),
    ],
    others.length > 0 &&
      h(
        "details",
        { open: others.length <= 8 },
        h("summary", null, `${counted(others.length, "other text")} will stay. Tick any that is about them.`),
        tickable(others, false),
      ),
    namesakes.length > 0 && [
      h("h3", null, "These players have a like name, and stay"),
      quoted(namesakes),
      h("p.quiet", null, "If one is this person, link it to them first."),
    ],
    permanent.length > 0 && [
      h("h3", null, "These cannot be erased"),
      quoted(permanent),
      permanent.some(({ seq }) => !seq) && h("p", null, "A box's pack needs those words. Change them on its page."),
      purgeable.length > 0 &&
        caution("They go only if what holds them is purged. That destroys it for everybody, with its results."),
    ],
  ];
  const offers = purgeable.map((log, place) =>
    h(
      "label.tick",
      null,
      h("input", { type: "checkbox", name: log }),
      h(
        "span",
        null,
        "Purge ",
        look(log, purgeable.length > 1 ? `${kindOf(log)} ${place + 1}` : `that ${kindOf(log)}`),
      ),
    ),
  );
  const fields = [
    found,
    offers,
    h("p.quiet", null, "Backups, exports and published pages that were made before now still hold the name."),
    agreement("This cannot be undone"),
  ];
  const purged = new Set();
  const asking = form(fields, "Forget them", async (ticked) => {
    // Once the person is forgotten, nothing would say which games to purge.
    for (const log of purgeable.filter((one) => ticked[one] && !purged.has(one))) {
      await purge(client.token, log);
      purged.add(log);
    }
    // A purge has taken some of the texts with it.
    const left = purged.size ? await client.delete("/members/{id}", { path, query: { dry_run: true } }) : preview;
    const listed = new Set([...(left.texts ?? []), ...(left.others ?? [])].map((one) => one.id));
    /** @type {(shown: Schemas["Mention"][], wanted: boolean) => string[]} */
    const ids = (shown, wanted) =>
      shown.map((one) => one.id).filter((one) => listed.has(one) && Boolean(ticked[one]) === wanted);
    await client.delete("/members/{id}", { path, query: { keep: ids(texts, false), erase: ids(others, true) } });
    dropCopies([id, ...games, ...tournaments]);
    location.hash = "#/members?forgotten";
  });
  openDialog(`Forget ${name}`, about, asking, "Keep them");
}
