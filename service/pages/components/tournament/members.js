// Entering members in a tournament by taps, and linking a player to one. It takes the admin key.
/** @import { Schemas } from "../../lib/types.js" */
/** @import { Office } from "./rounds.js" */
import { api } from "../../lib/api.js";
import { h, show } from "../../lib/dom.js";
import { button } from "../basics.js";
import { askForMember, memberFinder } from "../club/member-finder.js";
import { notify } from "../notice.js";

/** @type {(office: Office) => (id: string) => boolean} */
const entered = (office) => (id) => office.tournament.players.some(({ member }) => member === id);

/** @param {Office} office */
export function pickingMembers(office) {
  const [admin, body] = [api(office.client.token), h("div")];
  /** @type {Awaited<ReturnType<typeof memberFinder>> | undefined} */
  let finder;

  /** @param {Schemas["NewPlayer"][]} players */
  async function enter(players) {
    await office.client.post("/players", { players });
    await office.refresh();
    finder?.draw();
  }

  /** @param {string} id of the tournament before */
  async function sameAgain(id) {
    const { players } = await admin.get("/tournaments/{id}", { path: { id } });
    const names = office.tournament.players.map(({ name }) => name);
    const missing = players.filter(({ member, name }) =>
      member ? !entered(office)(member) : name && !names.includes(name),
    );
    if (!missing.length) return notify("They are all entered already.");
    await enter(missing.map(({ member, name }) => (member ? { member } : { name: name ?? "" })));
  }

  async function open() {
    if (!element.open) return;
    const { app } = office.tournament;
    const { tournaments } = await admin.get("/tournaments", { query: { app: app ?? "server", limit: 2 } });
    const before = tournaments.find(({ id }) => id !== office.tournament.id);
    finder = await memberFinder(admin, { app, pick: ({ id }) => enter([{ member: id }]), taken: entered(office) });
    const again = before && button(`The same players again (${before.name})`, () => sameAgain(before.id));
    show(body, again, finder.element);
  }

  /** @type {HTMLDetailsElement} */
  const element = h("details.pasting", { ontoggle: open }, h("summary", null, "Pick members"), body);
  element.open = !office.tournament.players.length;
  return element;
}

/**
 * @param {Office} office
 * @param {Schemas["Player"]} player
 * @param {(change: Schemas["PlayerChange"]) => Promise<void>} change
 */
export function linkButton(office, { name, member }, change) {
  const who = name ?? "this player";
  if (member) {
    const question = `Unlink ${who} from their member? These games will count in the league for nobody.`;
    return button("Unlink", () => confirm(question) && change({ member: null }));
  }
  return button("Link", () =>
    askForMember(api(office.client.token), `Who is ${who}?`, "Their games will count for the member whom you tap.", {
      app: office.tournament.app,
      pick: ({ id }) => change({ member: id }),
      taken: entered(office),
    }),
  );
}
