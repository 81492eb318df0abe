// Who plays a game: picked by taps, in playing order, and given seats that say nothing about them.
/** @import { Child } from "../../lib/elements.js" */
/** @import { ApiClient, Schemas } from "../../lib/types.js" */
import { h, show } from "../../lib/dom.js";
import { nameOf } from "../../lib/move-words.js";
import { newId } from "../../lib/retry-keys.js";
import { badge, button } from "../basics.js";
import { levelPicker } from "../bot-level.js";
import { memberFinder } from "./member-finder.js";

/** @typedef {{ key: string, name: string, member?: string, bot?: boolean }} Person `key` stays when others leave */

/** @param {number} place from 0 */
export const seatAt = (place) => `p${place + 1}`;

/** @param {number} count of the bots before it */
export const botName = (count) => (count ? `Robot ${count + 1}` : "Robot");

/**
 * The part of a new game that says who plays.
 * @param {Omit<Person, "key">[]} people
 * @returns {Pick<Schemas["NewGame"], "names" | "members" | "bots"> & { seats: string[] }}
 */
export function seating(people) {
  const seated = people.map((person, place) => ({ ...person, seat: seatAt(place) }));
  const bots = seated.filter(({ bot }) => bot).map(({ seat }) => seat);
  return {
    seats: seated.map(({ seat }) => seat),
    names: Object.fromEntries(seated.flatMap(({ seat, name, member }) => (member ? [] : [[seat, name]]))),
    members: Object.fromEntries(seated.flatMap(({ seat, member }) => (member ? [[seat, member]] : []))),
    bots: bots.length ? bots : undefined,
  };
}

/** The latest game that people opened for themselves. @param {ApiClient} client */
export async function latestGame(client) {
  const { games } = await client.get("/games", { query: { app: "server", limit: 50 } });
  return games.find(({ fork, seating, bots }) => !fork && !seating && !bots?.length);
}

/**
 * @param {ApiClient} client
 * @param {string | undefined} latest the game whose players can be had again
 * @param {{ beside?: (person: Person) => Child, onbot?: () => void, onchange?: (people: Person[]) => void }} how bots
 *   are offered only with `onbot`
 */
export async function peoplePicker(client, latest, { beside, onbot, onchange }) {
  /** @type {Person[]} */
  let people = [];
  const rows = h("ol.picked", { "aria-label": "Who plays" });
  const again = button("The same players again", sameAgain);
  const bots = levelPicker();
  const finder = await memberFinder(client, {
    pick: ({ id, name }) => add({ name, member: id }),
    taken: (id) => people.some(({ member }) => member === id),
    more: (typed, clear) => [
      typed && button("Add as a guest", () => (add({ name: finder.input.value.trim() || typed }), clear())),
      onbot && button("Add a bot", () => (add({ name: freeBotName(), bot: true }), onbot())),
    ],
  });

  /** @param {Omit<Person, "key">} person */
  const add = (person) => set([...people, { ...person, key: newId() }]);

  function freeBotName(count = 0) {
    while (people.some(({ name }) => name === botName(count))) count += 1;
    return botName(count);
  }

  async function sameAgain() {
    if (!latest) return;
    const game = await client.get("/games/{id}", { path: { id: latest } });
    // A seat that the pages made, and that has no name, is of somebody who was forgotten.
    const seats = game.seats.filter((seat) => Object.hasOwn(game.names ?? {}, seat) || nameOf(game, seat) === seat);
    const members = new Map(Object.entries(game.members ?? {}));
    set(seats.map((seat) => ({ key: newId(), name: nameOf(game, seat), member: members.get(seat) })));
  }

  /** @param {Person} person */
  const drawRow = (person) =>
    h(
      "li",
      { "data-key": person.key },
      h("span.name", null, person.name, " ", !person.member && badge(person.bot ? "bot" : "guest")),
      beside?.(person),
      button("×", () => set(people.filter((other) => other !== person)), {
        class: "quiet",
        "aria-label": `Take ${person.name} out`,
      }),
    );

  /** @param {Person[]} now */
  function set(now) {
    people = now;
    show(rows, people.map(drawRow));
    again.hidden = !latest || people.length > 0;
    bots.element.hidden = !people.some(({ bot }) => bot);
    finder.draw();
    onchange?.(people);
  }

  set([]);
  const title = h("legend", null, "Who plays, in playing order");
  return {
    element: h("fieldset.people.wide", null, title, again, finder.element, rows, onbot && bots.element),
    people: () => people,
    botLevel: () => (bots.element.hidden ? undefined : bots.level()),

    /** What keeps these people from a game, if anything. @param {Schemas["RulesetSummary"]} ruleset */
    lacking({ name, min_seats, max_seats }) {
      const typed = finder.input.value.trim();
      if (typed) return `“${typed}” is not among the players yet. Tap the member, add them, or empty that field.`;
      if (min_seats <= people.length && people.length <= max_seats) return "";
      return `${name} takes ${min_seats} to ${max_seats} players, and you have picked ${people.length}.`;
    },

    /** Begin again after a game. @param {string} game its id */
    startOver(game) {
      latest = game;
      set([]);
    },
  };
}
