// Which members the names on a player list are. Only the very same name is chosen beforehand, and that in plain view.
/** @import { Option } from "../../lib/elements.js" */
/** @import { ApiClient, Schemas } from "../../lib/types.js" */
import { h } from "../../lib/dom.js";
import { choice } from "../forms.js";

export class Matches {
  /** A member's id, or nothing, by a row and its name. @type {Map<string, string>} */
  #chosen = new Map();
  /** Those who were made for this list, and must not be made again by a second try. @type {Map<string, string>} */
  #made = new Map();
  #making = false;

  /** @type {(roster: Schemas["Roster"], place: number) => string} */
  #key = ({ rows, names }, place) => `${rows[place]} ${names[place]}`;

  /** @type {(roster: Schemas["Roster"], place: number) => string} */
  #member(roster, place) {
    const exact = (roster.matches?.[place] ?? []).filter(({ exact }) => exact);
    const alone = exact.length === 1 && roster.names.indexOf(roster.names[place]) === place;
    return this.#chosen.get(this.#key(roster, place)) ?? (alone ? exact[0].member : "");
  }

  /** @type {(roster: Schemas["Roster"], place: number) => HTMLElement | null} */
  draw(roster, place) {
    const [matches, key] = [roster.matches?.[place] ?? [], this.#key(roster, place)];
    if (!matches.length) return null;
    /** @type {Option<string>[]} */
    const options = matches.map(({ member, name }) => [member, `The member ${name}`]);
    options.unshift(["", matches.length > 1 ? "None of these members" : `Not the member ${matches[0].name}`]);
    const box = choice(`Who is ${roster.names[place]}?`, key, options, this.#member(roster, place), (member) =>
      this.#chosen.set(key, member),
    );
    box.classList.add("match");
    return box;
  }

  drawMaking() {
    const input = h("input", { type: "checkbox", name: "making", checked: this.#making });
    input.addEventListener("change", () => (this.#making = input.checked));
    return h("label.tick", null, input, "Add new players to the club's members, so that they count in the league");
  }

  /**
   * The players to enter, or nothing if no member is among them.
   * @param {ApiClient} client
   * @param {Schemas["Roster"]} roster
   * @param {Set<number>} unticked
   */
  async players(client, roster, unticked) {
    const players = [];
    for (const [place, name] of roster.names.entries()) {
      if (unticked.has(roster.rows[place])) continue;
      const [key, chosen] = [this.#key(roster, place), this.#member(roster, place)];
      if (!chosen && this.#making && !this.#made.has(key))
        this.#made.set(key, (await client.post("/members", { name })).id);
      const member = chosen || this.#made.get(key);
      players.push(member ? { member } : { name });
    }
    return players.some(({ member }) => member) ? players : undefined;
  }
}
