// The fields that choose a game, its options, and a box or a pack.
/** @import { Option } from "../lib/elements.js" */
/** @import { ApiClient, Schemas } from "../lib/types.js" */
/** @import { Values } from "./forms.js" */
/** @import { Player } from "./option-fields.js" */
import { rulesetDetail } from "../lib/api.js";
import { h, show } from "../lib/dom.js";
import { store, stored } from "../lib/storage.js";
import { choice, field, picked, tick } from "./forms.js";
import { optionFields } from "./option-fields.js";

/** @type {Option<Schemas["Summary"]["mode"]>[]} */
const MODES = [
  ["table", "Real cards, with a scribe"],
  ["seeded", "Dealt by the server"],
];

/** @type {(known: Schemas["RulesetSummary"][]) => Option<string>[]} */
export const rulesetOptions = (known) => known.map((one) => [one.id, one.name]);

/**
 * Gives the fields, a function that reads their values, and one that is told who plays.
 * @param {ApiClient} client
 * @param {Schemas["RulesetSummary"][]} known
 */
export async function rulesetFields(client, known) {
  const boxes = (await client.get("/boxes")).boxes.filter(({ app }) => !app);
  const lastBoxes = () => (stored("last boxes") ?? []).flatMap((id) => boxes.filter((box) => box.id === id));
  const [own, options] = [h("div.fields"), h("div.fields")];
  const pack = field("Your own pack (optional)", "pack", { type: "file" });
  let wanted = lastBoxes()[0]?.ruleset ?? known[0].id;
  let ruleset = await rulesetDetail(wanted);
  /** @type {(values: Values) => Record<string, unknown>} */
  let readOptions;
  /** @type {Player[]} */
  let players = [];

  /** A box has its own pack. @param {string | undefined} id */
  const chooseBox = (id) => (pack.hidden = Boolean(id));

  /** @param {string} ruleset */
  function boxField(ruleset) {
    const ofGame = boxes.filter((box) => box.ruleset === ruleset);
    /** @type {Option<string>[]} */
    const fitting = ofGame.map(({ id, name, created }) => {
      const shared = ofGame.some((other) => other.name === name && other.id !== id);
      return [id, shared ? `${name} (added ${new Date(created).toLocaleString()})` : name];
    });
    const last = lastBoxes().find((box) => box.ruleset === ruleset)?.id;
    chooseBox(last);
    return fitting.length > 0 && choice("Box", "box", [["", "None"], ...fitting], last, chooseBox);
  }

  function drawOptions() {
    const { element, read } = optionFields(ruleset, players);
    readOptions = read;
    show(options, element);
  }

  function draw() {
    const about = h("p.quiet.wide", null, `${ruleset.min_seats} to ${ruleset.max_seats} players. ${ruleset.notice}`);
    show(own, boxField(ruleset.id), about);
    drawOptions();
  }

  /** @param {string} id */
  async function choose(id) {
    wanted = id;
    const detail = await rulesetDetail(id);
    if (wanted !== id) return;
    ruleset = detail;
    draw();
  }

  /**
   * @param {Values} values
   * @returns {Promise<Pick<Schemas["NewGame"], "ruleset" | "mode" | "options" | "pack" | "box">>}
   */
  async function read(values) {
    const file = pack.querySelector("input")?.files?.[0];
    const others = lastBoxes().filter((box) => box.ruleset !== values.ruleset);
    store("last boxes", [values.box, ...others.map(({ id }) => id)].filter(Boolean));
    return {
      ruleset: values.ruleset,
      mode: picked(MODES, values.mode),
      // The fields may still be those of the game that was chosen before.
      options: values.ruleset === ruleset.id ? readOptions(values) : {},
      pack: file?.size && !values.box ? await file.text() : null,
      box: values.box || undefined,
    };
  }

  draw();
  return {
    fields: [
      choice("Game", "ruleset", rulesetOptions(known), wanted, choose),
      choice("Cards", "mode", MODES),
      own,
      options,
      pack,
    ],
    read,
    /** @param {Player[]} now */
    seat(now) {
      players = now;
      drawOptions();
    },
  };
}

export function cutTick() {
  const box = tick("Players cut the deck, so that nobody can choose the deal", "cut");
  box.addEventListener("input", ({ target }) => {
    if (target instanceof HTMLInputElement && target.checked) chooseDealing(target.form);
  });
  return box;
}

/** For what needs the server to deal: choose that in the same form. @param {HTMLFormElement | null} form */
export function chooseDealing(form) {
  const mode = form?.elements.namedItem("mode");
  if (mode instanceof HTMLSelectElement) mode.value = "seeded";
}
