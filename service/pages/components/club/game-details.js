// Correcting a stored game's date, linking its seats to members, and deleting it.
/** @import { Game, GameClient } from "../../lib/types.js" */
import { api } from "../../lib/api.js";
import { h, show } from "../../lib/dom.js";
import { nameOf } from "../../lib/move-words.js";
import { officiates } from "../../lib/roles.js";
import { button, folded, list } from "../basics.js";
import { form } from "../forms.js";
import { notify } from "../notice.js";
import { gameTitle } from "../summary.js";
import { deleting } from "./deleting.js";
import { askForMember } from "./member-finder.js";
import { dayField } from "./words.js";

/**
 * A tournament's table has all of this from its tournament.
 * @param {GameClient} client
 * @param {Game} game
 * @param {() => Promise<void>} refresh brings `game` up to date
 */
export function gameDetails(client, game, refresh) {
  if (game.seating || !officiates(game.you)) return null;
  const admin = game.you.role === "admin";
  const [body, seats] = [h("div"), h("div")];

  /** @type {(seat: string, member: string | null) => Promise<void>} */
  async function link(seat, member) {
    await client.patch("/members", { members: { [seat]: member } });
    await refresh();
    drawSeats();
  }

  /** @param {string} seat */
  function drawSeat(seat) {
    const [name, members] = [nameOf(game, seat), new Map(Object.entries(game.members ?? {}))];
    if (members.has(seat))
      return [
        h("a", { href: `#/members/${members.get(seat)}` }, name),
        button("Unlink", () => link(seat, null), { "aria-label": `Unlink ${name}` }),
      ];
    const ask = () =>
      askForMember(api(client.token), `Who is ${name}?`, "The game will count for the member whom you tap.", {
        app: game.app,
        pick: ({ id }) => link(seat, id),
        taken: (id) => [...members.values()].includes(id),
      });
    return [h("span", null, name), button("Link to a member", ask, { "aria-label": `Link to a member: ${name}` })];
  }

  function drawSeats() {
    const people = game.seats.filter((seat) => !game.bots?.includes(seat));
    show(seats, h("h3", null, "Members"), list("ul.bare.with-buttons", people.map(drawSeat)));
  }

  function draw() {
    const dating = form(dayField("Played on", "day", game.played_on), "Save the date", async ({ day }) => {
      await client.patch("", { played_on: day || null });
      await refresh();
      notify("The date is saved.");
    });
    drawSeats();
    show(body, dating, admin && [seats, deleting(client.token, game.id, () => gameTitle(game))]);
  }

  const element = folded(admin ? "Date, members and deleting" : "Date", body);
  element.addEventListener("toggle", draw);
  return element;
}
