// The form that opens a game.
/** @import { ApiClient, Schemas } from "../lib/types.js" */
import { today } from "../lib/days.js";
import { h } from "../lib/dom.js";
import { ApiError, expected } from "../lib/errors.js";
import { present } from "../lib/values.js";
import { latestGame, peoplePicker, seatAt, seating } from "./club/people.js";
import { field, form, tick } from "./forms.js";
import { notify } from "./notice.js";
import { chooseDealing, cutTick, rulesetFields } from "./ruleset-fields.js";

/**
 * @param {ApiClient} client
 * @param {Schemas["RulesetSummary"][]} known
 */
export async function newGame(client, known) {
  const [{ fields, read, seat }, latest] = await Promise.all([rulesetFields(client, known), latestGame(client)]);
  const picker = await peoplePicker(client, latest?.id, {
    onbot: () => chooseDealing(asking),
    onchange: (people) => seat(people.map(({ key, name }, place) => ({ key, name, seat: seatAt(place) }))),
  });
  const more = [
    field("Title", "title"),
    tick("Anyone may watch", "public"),
    h("details.wide", null, h("summary", null, "More options"), field("Seed (optional)", "seed"), cutTick()),
  ];
  const asking = form([picker.element, fields, more], "Open the game", async (values) => {
    const lacking = picker.lacking(present(known.find(({ id }) => id === values.ruleset)));
    if (lacking) return notify(lacking);
    const people = picker.people();
    const opening = client.post("/games", {
      ...(await read(values)),
      ...seating(people),
      bot_level: picker.botLevel(),
      played_on: today(),
      title: values.title,
      seed: values.seed || null,
      cut: values.cut ? true : undefined,
      public: Boolean(values.public),
    });
    const { id } = await opening.catch((error) => refuse(expected(error), people));
    // With only bots there is nothing to enter, and the replay follows them.
    location.hash = `#/games/${id}${people.every(({ bot }) => bot) ? "" : "/play"}`;
  });
  return asking;
}

/**
 * A refusal of the options speaks of seats, which nobody has seen yet.
 * @param {ApiError} error
 * @param {{ name: string }[]} people
 * @returns {never}
 */
function refuse(error, people) {
  const names = Object.fromEntries(people.map(({ name }, place) => [seatAt(place), name]));
  throw error.problem.field?.startsWith("options")
    ? new ApiError(error.problem, { seats: Object.keys(names), names })
    : error;
}
