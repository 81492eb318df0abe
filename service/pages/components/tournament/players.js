// A tournament's players: listing, adding, dropping and renaming them.
/** @import { Schemas } from "../../lib/types.js" */
/** @import { Office } from "./rounds.js" */
import { h } from "../../lib/dom.js";
import { shownName } from "../../lib/move-words.js";
import { organises } from "../../lib/roles.js";
import { badge, button, grid } from "../basics.js";
import { ask, field, form } from "../forms.js";
import { linkButton, pickingMembers } from "./members.js";
import { addingList } from "./player-list.js";

/** @param {Office} office */
export function drawPlayers(office) {
  const organiser = organises(office.tournament.you);
  const rows = office.tournament.players.map((player) => {
    const status = player.dropped ? "out" : "in";
    const name = [
      player.name ?? `${shownName(player.id)} (name erased)`,
      " ",
      player.member && badge("member"),
      player.dropped && badge("dropped"),
    ];
    return [name, organiser ? playerButtons(office, player) : status];
  });
  return h("div.entrants", null, grid("Players", ["Name", organiser ? "Change" : "Status"], rows));
}

/**
 * @param {Office} office
 * @param {Schemas["Player"]} player
 */
function playerButtons(office, player) {
  const { client, refresh } = office;
  /** @param {Schemas["PlayerChange"]} body */
  const change = (body) => client.patch("/players/{player}", body, { path: { player: player.id } }).then(refresh);
  async function rename() {
    const name = await ask("The name; empty erases it. The record will show that it was changed.", player.name ?? "");
    if (name !== null) await change({ name });
  }
  // Rows move when the page refreshes, so the question names whoever was hit.
  const question = `Drop ${player.name ?? "this player"}? They are left out of the rounds to come.`;
  const drop = player.dropped
    ? button("Bring back", () => change({ dropped: false }))
    : button("Drop", () => confirm(question) && change({ dropped: true }));
  // The second half of a double click can land on the button that the first half drew.
  drop.addEventListener("click", (event) => event.detail > 1 && event.stopImmediatePropagation(), { capture: true });
  const link = office.tournament.you.role === "admin" && linkButton(office, player, change);
  return h("div.buttons.small", { "data-key": player.id }, drop, button("Rename", rename), link);
}

/** @param {Office} office */
export function addingPlayers(office) {
  const { client, refresh } = office;
  const one = form(field("Player's name", "name", { required: true }), "Add", async ({ name }, _, filled) => {
    await client.post("/players", { name });
    await refresh();
    filled.reset();
  });
  return [office.tournament.you.role === "admin" && pickingMembers(office), one, addingList(office)];
}
