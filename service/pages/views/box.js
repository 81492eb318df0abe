// One box: the faces that it has learnt, its name and pack, and exporting or deleting it.
/** @import { ApiClient, Schemas, Visit } from "../lib/types.js" */
import { button, buttons, folded, heading, panel } from "../components/basics.js";
import { askFace } from "../components/console/face-form.js";
import { area, field, form } from "../components/forms.js";
import { staleBanner } from "../components/unreachable.js";
import { api, rulesets } from "../lib/api.js";
import { h, show } from "../lib/dom.js";
import { Resource } from "../lib/resource.js";
import { adminKey } from "../lib/tokens.js";
import { present } from "../lib/values.js";

/** @typedef {Resource<Schemas["BoxDetail"]>} LiveBox */

const NO_FACES = "It has learnt nothing yet. Where a game's cards have to be described, they will be listed here.";

/** @param {Visit} visit */
export async function boxView({ page, id, signal }) {
  const client = api(adminKey());
  const path = { id };
  const read = () => client.get("/boxes/{id}", { path });
  const [live, known] = await Promise.all([Resource.open(signal, { read }), rulesets()]);
  const game = known.find((one) => one.id === live.value.ruleset)?.name;

  async function remove() {
    if (!confirm(`Delete ${live.value.name}, and all that it has learnt? Its games stay as they are.`)) return;
    await client.delete("/boxes/{id}", { path });
    location.hash = "#/boxes";
  }

  show(
    page,
    live.part(({ name }) => heading(name, h("p.quiet", null, `A box of ${game}`))),
    staleBanner(live),
    panel(
      "",
      buttons(
        button("Export as a pack file", () => client.download("/boxes/{id}/pack", { path })),
        button("Delete the box", remove),
      ),
    ),
    folded("Edit its name, cards and figures", editor(client, live)),
    live.part(({ decks }) =>
      decks.length ? decks.map((deck) => drawDeck(client, live, deck)) : h("p.quiet", null, NO_FACES),
    ),
  );
}

/**
 * @param {ApiClient} client
 * @param {LiveBox} live
 * @param {Schemas["BoxDeck"]} deck
 */
function drawDeck(client, live, { deck, label, forms }) {
  /** @type {(face: string, corrected: string | null) => Promise<void>} */
  async function correct(face, corrected) {
    await client.post("/boxes/{id}/corrections", { deck, face, corrected }, { path: { id: live.value.id } });
    await live.refresh();
  }

  /** @param {Schemas["LearntFace"]} learnt */
  function drawFace({ face, copies = 1, games = 1 }) {
    const words = face.replaceAll("-", " ");
    const ask = () => askFace({ title: "Correct this face", forms, face }, (right) => correct(face, right));
    const forget = () => confirm(`Take “${words}” out of the box?`) && correct(face, null);
    const count = `${copies} ${copies === 1 ? "copy" : "copies"}, seen in ${games} ${games === 1 ? "game" : "games"}`;
    return h(
      "li",
      null,
      h("div", null, words, h("p.quiet", null, count)),
      buttons(
        button("Correct", ask, { "aria-label": `Correct ${words}` }),
        button("Take out", forget, { "aria-label": `Take out ${words}` }),
      ),
    );
  }

  const faces = live.value.faces.filter((one) => one.deck === deck);
  return panel(`${label} (${faces.length})`, h("ul.learnt", null, faces.map(drawFace)));
}

/**
 * The form follows the server until it is typed in. After that, it warns before it would undo another's edit.
 * @param {ApiClient} client
 * @param {LiveBox} live
 */
function editor(client, live) {
  const fields = [
    field("Name", "name", { required: true, maxlength: 200 }),
    area("Its pack", "pack", { rows: 18, required: true, class: "pack-text", spellcheck: "false", wrap: "off" }),
  ];
  const [name, pack] = [present(fields[0].querySelector("input")), present(fields[1].querySelector("textarea"))];
  const status = h("p.quiet.wide", { role: "status" });
  let [base, typed] = [live.value, false];
  void live.draws((box) => typed || ([base, name.value, pack.value] = [box, box.name, box.pack]));
  const about =
    "Change a figure, or leave out a card that your box lacks. Games that are open keep the pack they have.";
  const editing = form([h("p.quiet.wide", null, about), fields, status], "Save", async () => {
    await live.refresh();
    const { id, version } = live.value;
    if (version !== base.version && !confirm("Someone else has just edited this box. Save over that?")) return;
    const changes = {
      name: name.value === base.name ? null : name.value,
      pack: pack.value === base.pack.replaceAll("\r\n", "\n") ? null : pack.value,
    };
    await client.patch("/boxes/{id}", { ...changes, expected_version: version }, { path: { id } });
    [typed, status.textContent] = [false, "Saved."];
    await live.refresh();
  });
  editing.addEventListener("input", () => ([typed, status.textContent] = [true, ""]));
  return editing;
}
