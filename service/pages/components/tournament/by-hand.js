// The byes and tables that the organiser fixes before the rest are paired.
/** @import { Option } from "../../lib/elements.js" */
/** @import { Office } from "./rounds.js" */
import { h, show } from "../../lib/dom.js";
import { shownName } from "../../lib/move-words.js";
import { present } from "../../lib/values.js";
import { button, buttons } from "../basics.js";
import { choice } from "../forms.js";
import { playerName } from "./heading.js";

/**
 * @param {Office} office
 * @param {() => void} onchange
 */
export function byHand(office, onchange) {
  /** @type {{ byes: string[], tables: string[][] }} */
  const fixed = { byes: [], tables: [] };
  const body = h("div.by-hand");
  const element = h("details.wide", null, h("summary", null, "Byes and tables by hand"), body);

  /** @param {(id: string) => boolean} stays */
  function keep(stays) {
    fixed.byes = fixed.byes.filter(stays);
    fixed.tables = fixed.tables.map((seats) => seats.filter(stays)).filter((seats) => seats.length);
  }

  /** @type {(work: () => unknown) => () => void} */
  const changing = (work) => () => {
    work();
    draw();
    onchange();
  };

  /** @type {(title: string, ids: string[]) => HTMLElement} */
  function group(title, ids) {
    const chips = ids.map((id) => {
      const name = playerName(office.tournament, id);
      const remove = changing(() => keep((other) => other !== id));
      return button(`${name} ×`, remove, { "aria-label": `Remove ${name}` });
    });
    return buttons(h("b", null, title), chips);
  }

  function draw() {
    const active = office.tournament.players.filter(({ dropped }) => !dropped);
    keep((id) => active.some((player) => player.id === id));
    const taken = [...fixed.byes, ...fixed.tables.flat()];
    /** @type {Option<string>[]} */
    const free = active.filter(({ id }) => !taken.includes(id)).map(({ id, name }) => [id, shownName(id, name)]);
    const who = choice("Who", "who", free);
    /** @type {(label: string, place: (id: string) => unknown) => HTMLElement} */
    const placing = (label, place) =>
      button(
        label,
        changing(() => place(present(who.querySelector("select")).value)),
      );
    const places = buttons(
      placing("Give a bye", (id) => fixed.byes.push(id)),
      fixed.tables.map(
        (seats, index) =>
          seats.length < office.tournament.table_size && placing(`Seat at table ${index + 1}`, (id) => seats.push(id)),
      ),
      placing("Seat at a new table", (id) => fixed.tables.push([id])),
    );
    show(
      body,
      free.length > 0 && [who, places],
      fixed.byes.length > 0 && group("Bye", fixed.byes),
      fixed.tables.map((seats, index) => group(`Table ${index + 1}`, seats)),
      h("p.quiet", null, "Everyone else is paired as usual. If you give a bye, nobody else gets one."),
    );
  }

  return { element, fixed, draw, clear: () => keep(() => false) };
}
