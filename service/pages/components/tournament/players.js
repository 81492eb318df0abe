// A tournament's players: listing, adding, dropping and renaming them.
/** @import { Schemas } from "../../lib/types.js" */
/** @import { Office } from "./rounds.js" */
import { h } from "../../lib/dom.js";
import { organises } from "../../lib/roles.js";
import { badge, button, grid } from "../basics.js";
import { ask, field, form } from "../forms.js";

/** @param {Office} office */
export function drawPlayers(office) {
  const organiser = organises(office.tournament.you);
  const rows = office.tournament.players.map((player) => {
    const status = player.dropped ? "out" : "in";
    const name = [player.name ?? "(erased)", " ", player.dropped && badge("dropped")];
    return [player.id, name, organiser ? playerButtons(office, player) : status];
  });
  return grid("Players", ["Id", "Name", organiser ? "Change" : "Status"], rows);
}

/**
 * @param {Office} office
 * @param {Schemas["Player"]} player
 */
function playerButtons({ client, refresh }, player) {
  /** @param {Schemas["PlayerChange"]} body */
  const change = (body) => client.patch("/players/{player}", body, { path: { player: player.id } }).then(refresh);
  async function rename() {
    const name = await ask("The name; empty erases it", player.name ?? "");
    if (name !== null) await change({ name });
  }
  const drop = button(player.dropped ? "Bring back" : "Drop", () => change({ dropped: !player.dropped }));
  return h("div.buttons.small", null, drop, button("Rename", rename));
}

/** @param {Office} office */
export function addingPlayers({ client, refresh }) {
  const one = form(field("Player's name", "name", { required: true }), "Add", async ({ name }, _, filled) => {
    await client.post("/players", { name });
    await refresh();
    filled.reset();
  });
  const many = field("Or a spreadsheet (CSV) with a Name column", "file", {
    type: "file",
    onchange: ({ currentTarget: input }) => {
      const file = input.files?.[0];
      return (
        file &&
        client
          .upload("/players", file)
          .then(refresh)
          .finally(() => (input.value = ""))
      );
    },
  });
  return [one, many];
}
