// The form for a game of which only the result is known. It stays open, with its game and date, for the next one.
/** @import { Option } from "../../lib/elements.js" */
/** @import { ApiClient, Schemas } from "../../lib/types.js" */
/** @import { Values } from "../forms.js" */
/** @import { Person } from "./people.js" */
import { dayInWords, today } from "../../lib/days.js";
import { h, show } from "../../lib/dom.js";
import { present } from "../../lib/values.js";
import { form } from "../forms.js";
import { notify } from "../notice.js";
import { rulesetOptions } from "../ruleset-fields.js";
import { gameTitle, outcome } from "../summary.js";
import { latestGame, peoplePicker, seatAt, seating } from "./people.js";
import { dayField } from "./words.js";

/** @type {Option<string>[]} */
const OUTCOMES = [
  ["won", "Won"],
  ["lost", "Lost"],
];

/** One tap, where a list takes two. @type {(title: string, name: string, options: Option<string>[], chosen?: string) => HTMLFieldSetElement} */
const radios = (title, name, options, chosen) =>
  h(
    "fieldset.radios.wide",
    null,
    h("legend", null, title),
    options.map(([value, text]) =>
      h("label.tick", null, h("input", { type: "radio", name, value, checked: value === chosen }), text),
    ),
  );

/** @param {Person} person */
const scoreField = ({ key, name }) =>
  h("input", {
    type: "number",
    name: `score ${key}`,
    min: -100_000,
    max: 100_000,
    placeholder: "Score",
    "aria-label": `${name}'s score`,
  });

/**
 * @param {ApiClient} client
 * @param {Schemas["RulesetSummary"][]} known
 * @param {() => Promise<void>} saved
 */
export async function newResult(client, known, saved) {
  const latest = await latestGame(client);
  const picker = await peoplePicker(client, latest?.id, { beside: scoreField });
  /** @param {string | undefined} id */
  const rulesetOf = (id) => known.find((one) => one.id === id) ?? known[0];
  const games = radios("Game", "ruleset", rulesetOptions(known), rulesetOf(latest?.ruleset).id);
  const [table, told] = [radios("The table", "outcome", OUTCOMES), h("p.wide", { role: "status" })];
  const offer = () => (table.hidden = !rulesetOf(new FormData(asking).get("ruleset")?.toString()).cooperative);
  games.addEventListener("change", offer);

  /** @param {Values} values */
  async function save(values) {
    const [ruleset, people] = [rulesetOf(values.ruleset), picker.people()];
    const scores = people.map(({ key }) => values[`score ${key}`]);
    const blank = (!ruleset.cooperative || scores.some(Boolean)) && people.find((_, place) => !scores[place]);
    const lacking =
      picker.lacking(ruleset) ||
      (blank && `What did ${blank.name} score? Type 0 if it was nothing.`) ||
      (ruleset.cooperative && !values.outcome && "Did the table win or lose?");
    if (lacking) return notify(lacking);
    const { id } = await client.post("/games", {
      ruleset: ruleset.id,
      mode: "table",
      played_on: values.day,
      ...seating(people),
      result: {
        reason: "reported",
        scores: Object.fromEntries(scores.flatMap((score, place) => (score ? [[seatAt(place), Number(score)]] : []))),
        won: ruleset.cooperative ? values.outcome === "won" : undefined,
      },
    });
    // Emptied first, so that a failure from here on cannot lead to saving it twice.
    picker.startOver(id);
    for (const radio of table.querySelectorAll("input")) radio.checked = false;
    show(told, "Saved.");
    const [game] = await Promise.all([client.get("/games/{id}", { path: { id } }), saved()]);
    const link = h("a", { href: `#/games/${id}` }, gameTitle(game));
    show(told, "Saved: ", link, `, ${dayInWords(present(game.played_on))}. ${outcome(game, game)}.`);
  }

  const asking = form(
    [games, dayField("Date", "day", today(), true), picker.element, table, told],
    "Save the result",
    save,
  );
  offer();
  return asking;
}
